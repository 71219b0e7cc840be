"""Declines a name or a noun that is given in its dictionary form."""

from collections.abc import Iterator
from enum import StrEnum

from afad.morphology import tags as t
from afad.morphology.stems import Stem, pack_endings
from afad.script.codec import read
from afad.script.marks import (
    DAMMA,
    DAMMATAN,
    DOUBLED,
    FATHA,
    FATHATAN,
    KASRA,
    KASRATAN,
    NONE,
    TYPED_SHADDA,
    UNKNOWN,
    VOWEL_OF,
    with_vowel,
)
from afad.script.tokens import parse


class Declension(StrEnum):
    FOREIGN = "foreign"  # وِيلْسُونْ: never changes
    DIPTOTE = "diptote"  # دِمَشْقُ, دِمَشْقَ
    TRIPTOTE = "triptote"  # خَالِدٌ, خَالِدًا, خَالِدٍ
    WITH_ARTICLE = "with_article"  # الْبَرَازِيلُ, given without its article
    NOUN = "noun"  # also its dual and its plural in ات
    ADJECTIVE = "adjective"  # also its feminine, duals and sound plurals


_Endings = list[tuple[int, int]]
_OBLIQUE = t.ACCUSATIVE | t.GENITIVE
_CASES = [(DAMMA, t.NOMINATIVE), (FATHA, t.ACCUSATIVE), (KASRA, t.GENITIVE)]
_BOUND = [(vowel, case | t.CONSTRUCT | t.DEFINITE) for vowel, case in _CASES]
_DIPTOTE = [(DAMMA, t.NOMINATIVE | t.INDEFINITE), (FATHA, _OBLIQUE | t.INDEFINITE)]
_TANWIN = [(DAMMATAN, t.NOMINATIVE | t.INDEFINITE), (KASRATAN, t.GENITIVE | t.INDEFINITE)]
_FATHATAN = [(FATHATAN, t.ACCUSATIVE | t.INDEFINITE)]
_FREE = t.INDEFINITE | t.DEFINITE
_PLURAL_IN_AT = [
    (DAMMA, t.NOMINATIVE | t.CONSTRUCT | t.DEFINITE),
    (KASRA, _OBLIQUE | t.CONSTRUCT | t.DEFINITE),
    (DAMMATAN, t.NOMINATIVE | t.INDEFINITE),
    (KASRATAN, _OBLIQUE | t.INDEFINITE),
]
_KIND = {
    Declension.FOREIGN: t.NAME | t.FOREIGN,
    Declension.NOUN: t.NOUN,
    Declension.ADJECTIVE: t.ADJECTIVE,
}
_RARER = 0.1  # a derived form's probability beside the dictionary form's


def decline(lemma: str, declension: Declension, probability: float) -> list[Stem]:
    """The stems of a vocalized word, or none if a mark inside it is missing."""
    token = parse(lemma)
    reading = read(token)
    if len(reading) < 2 or UNKNOWN in reading[:-1]:
        return []
    if declension != Declension.FOREIGN or reading[-1] == UNKNOWN:
        # The last label only carries the shadda until an ending replaces its vowel.
        doubled = token.hints[-1] & TYPED_SHADDA
        long_vowel = reading[-1] == NONE and token.letters[-1] in "اىوي"
        invariable = long_vowel or declension == Declension.FOREIGN
        last = FATHA + DOUBLED if doubled else NONE if invariable else FATHA
        reading = reading[:-1] + bytes([last])
    kind = t.NOMINAL | _KIND.get(declension, t.NAME)
    return [
        Stem(
            letters,
            labels[:-1],
            pack_endings((with_vowel(labels[-1], vowel), tags | kind) for vowel, tags in endings),
            probability * (1 if letters == token.letters else _RARER),
            lemma,
        )
        for letters, labels, endings in _forms(token.letters, reading, declension)
    ]


def _forms(
    letters: str, reading: bytes, declension: Declension
) -> Iterator[tuple[str, bytes, _Endings]]:
    def extended(
        base: str, vowel: int, more: str, labels: list[int], endings: _Endings, tags: int
    ) -> tuple[str, bytes, _Endings]:
        joint = with_vowel(reading[len(base) - 1], vowel)
        whole = reading[: len(base) - 1] + bytes([joint, *labels, NONE])
        return base + more, whole, [(last, case | tags) for last, case in endings]

    if declension == Declension.FOREIGN or reading[-1] == NONE:
        states = _FREE if declension == Declension.FOREIGN else t.ANY_STATE
        yield letters, reading, [(VOWEL_OF[reading[-1]], t.ANY_CASE | states)]
        return
    if declension in (Declension.DIPTOTE, Declension.WITH_ARTICLE):
        bound = [(vowel, case | t.DEFINITE) for vowel, case in _CASES]
        yield letters, reading, _DIPTOTE + bound * (declension == Declension.WITH_ARTICLE)
        return
    if declension == Declension.NOUN and letters.endswith("ات") and len(letters) > 4:
        yield letters, reading, [(x, tags | t.PLURAL | t.FEMININE) for x, tags in _PLURAL_IN_AT]
        return
    feminine = letters[-1] == "ة"
    without_alef = feminine or letters.endswith(("اء", "أ"))
    endings = _BOUND + _TANWIN + _FATHATAN * without_alef
    yield letters, reading, [(vowel, tags | t.FEMININE * feminine) for vowel, tags in endings]
    if not without_alef:
        yield extended(letters, FATHATAN, "ا", [], [(NONE, t.ACCUSATIVE | t.INDEFINITE)], 0)
    if declension == Declension.TRIPTOTE:
        return
    base = letters.removesuffix("ة")
    yield extended(base, FATHA, "ات", [NONE], _PLURAL_IN_AT, t.PLURAL | t.FEMININE)
    for long, case in (("ا", t.NOMINATIVE), ("ي", _OBLIQUE)):
        dual = [(KASRA, case | _FREE)]
        if not feminine:
            yield extended(base, FATHA, f"{long}ن", [NONE], dual, t.DUAL)
        if feminine or declension == Declension.ADJECTIVE:
            yield extended(base, FATHA, f"ت{long}ن", [FATHA, NONE], dual, t.DUAL | t.FEMININE)
    if declension == Declension.ADJECTIVE and not feminine:
        yield extended(base, FATHA, "ة", [], _BOUND + _TANWIN + _FATHATAN, t.FEMININE)
        yield extended(base, DAMMA, "ون", [NONE], [(FATHA, t.NOMINATIVE | _FREE)], t.PLURAL)
        yield extended(base, KASRA, "ين", [NONE], [(FATHA, _OBLIQUE | _FREE)], t.PLURAL)
