"""Turns a user's entry into stems. Its last mark and its part of speech say how it declines."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from afad.morphology import tags as t
from afad.morphology.inflection import Declension, decline
from afad.morphology.stems import Stem, pack_endings, unpack_endings
from afad.script.codec import read
from afad.script.marks import (
    DAMMA,
    DOUBLED,
    FATHA,
    FATHATAN,
    IS_DOUBLED,
    KASRA,
    NONE,
    SHADDA,
    SUKUN,
    SUN_LETTERS,
    TANWIN,
    TYPED_SHADDA,
    TYPED_SUKUN,
    TYPED_VOWEL,
    UNKNOWN,
    VOWEL_MARKS,
    VOWEL_OF,
    bare,
    with_vowel,
)
from afad.script.tokens import Token, parse
from afad.script.writer import full_marks

PROBABILITY = 2e-5  # that of a fairly common word
KINDS = {
    "proper_noun": t.NAME,
    "noun": t.NOUN | t.VERBAL_NOUN,
    "adjective": t.ADJECTIVE,
    "verb": t.VERB,
    "pronoun": t.PRONOUN,
    "particle": t.PARTICLE,
}
_UNDECLINED = {
    "verb": t.PERFECT | t.TRANSITIVE,
    "pronoun": t.PRONOUN | t.ANY_CASE,
    "particle": t.PARTICLE,
}
_IMPERFECT = t.IMPERFECT | t.TRANSITIVE
_MOODS = [(DAMMA, t.NOMINATIVE), (FATHA, t.ACCUSATIVE), (NONE, t.JUSSIVE)]


class Entry(NamedTuple):
    diacritized: str
    pos: str | None = None
    root: str | None = None
    pattern: str | None = None


class Headword(NamedTuple):
    """A word with its last letter's marks set apart, because those may be left open."""

    letters: str
    inside: bytes
    """The labels of all letters but the last."""
    doubled: bool
    ending: int
    """The vowel typed on the last letter, TYPED_SUKUN, or 0."""
    article: bool = False

    @classmethod
    def whole(cls, token: Token) -> "Headword":
        last = token.hints[-1]
        return cls(token.letters, completed(token)[:-1], last >= TYPED_SHADDA, last & TYPED_VOWEL)

    @classmethod
    def of(cls, word: str) -> "Headword":
        return cls.whole(parse(word)).without_article()

    def without_article(self) -> "Headword":
        if not _opens_with_article(self.letters, self.inside):
            return self
        inside = bytes([VOWEL_OF[self.inside[2]]]) + self.inside[3:]
        return self._replace(letters=self.letters[2:], inside=inside, article=True)

    def with_article(self) -> "Headword":
        first = self.inside[:1]
        if first and self.letters[0] in SUN_LETTERS and NONE < first[0] <= DOUBLED:
            first = bytes([first[0] + DOUBLED])
        lam = KASRA if self.letters[0] == "ا" else NONE
        inside = bytes([NONE, lam]) + first + self.inside[1:]
        return self._replace(letters="ال" + self.letters, inside=inside)

    def is_stem_of(self, reading: bytes) -> bool:
        """Whether the reading is this word in any case. One that ends in a sukun has no cases."""
        if self.ending == TYPED_SUKUN and reading[-1] != NONE:
            return False
        return reading[:-1] == self.inside and IS_DOUBLED[reading[-1]] == self.doubled

    @property
    def ends_in_i(self) -> bool:
        """Whether it ends in a kasra and ي, with or without a shadda."""
        return self.letters[-1] == "ي" and any(VOWEL_OF[x] == KASRA for x in self.inside[-1:])

    @property
    def text(self) -> str:
        """In afad's style, with just the typed marks on its last letter."""
        marks = full_marks(self.letters, self.inside + bytes([NONE]))
        if marks[-1] == SUKUN or self.ending != TYPED_SUKUN:
            marks[-1] = SHADDA * self.doubled + VOWEL_MARKS[self.ending]
        return "".join(map(str.__add__, self.letters, marks))


def completed(token: Token) -> bytes:
    """The word's reading, with the marks that a dictionary leaves out because they are certain."""
    reading = read(token)
    if UNKNOWN not in reading[:-1]:
        return reading
    labels = bytearray(reading)
    for i, letter in enumerate(token.letters[1:]):
        before_fatha = letter == "ة" or (letter == "ا" and token.letters[i:] != "وا")
        if labels[i] == UNKNOWN and not token.hints[i] & TYPED_VOWEL and before_fatha:
            labels[i] = FATHA + DOUBLED * (token.hints[i] >= TYPED_SHADDA)
    return bytes(labels)


def _opens_with_article(letters: str, reading: bytes) -> bool:
    if not letters.startswith("ال") or len(letters) < 4 or reading[0] != NONE:
        return False
    if letters[2] == "ا":
        return reading[1] == KASRA
    return reading[1] == NONE and (letters[2] in SUN_LETTERS) == IS_DOUBLED[reading[2]]


def stems(word: Headword, pos: str | None, listed: Iterable[Stem] = ()) -> list[Stem]:
    """The word's stems. Where the entry leaves its declension open, the `listed` stems tell it."""
    found = _like_listed(word, pos, listed) or _declined(word, pos)
    if word.article:
        return restricted(found, t.DEFINITE)
    return restricted(found, t.INDEFINITE | t.CONSTRUCT) if pos == "proper_noun" else found


def spare_stems(word: Headword, pos: str | None) -> list[Stem]:
    """With no part of speech, a word is a name unless its article or suffix makes it a noun."""
    declines = pos is None and word.ending in (0, DAMMA) and not word.article
    return stems(word, "noun") if declines else []


def restricted(found: Iterable[Stem], states: int) -> list[Stem]:
    """The stems in these states only."""
    kept = []
    for stem in found:
        endings = [
            (last, tags & ~(t.ANY_STATE & ~states))
            for last, tags in unpack_endings(stem.endings)
            if tags & states
        ]
        kept.append(stem._replace(endings=pack_endings(endings)))
    return kept


def _like_listed(word: Headword, pos: str | None, listed: Iterable[Stem]) -> list[Stem]:
    """The shipped stems of this very word: of its part of speech, or with none given, a name."""
    if word.ending == TYPED_SUKUN and pos != "verb":
        return []
    listed = [
        stem
        for stem in listed
        if (stem.spelling, _without_tanwin(stem.reading))
        == (word.letters, _without_tanwin(word.inside))
    ]
    kinds = [KINDS[pos]] if pos else [-1] if word.article or word.ending else [t.NAME, -1]
    alike = next(filter(None, (list(_alike(word, kind, listed)) for kind in kinds)), [])
    if any(VOWEL_OF[x] in TANWIN for stem in alike for x, _ in unpack_endings(stem.endings)):
        forms = _declined(word._replace(ending=TANWIN[1]), pos)
        alike += [stem for stem in forms if stem.spelling != word.letters]
    return alike


def _alike(word: Headword, kind: int, listed: list[Stem]) -> Iterator[Stem]:
    for stem in listed:
        endings = [
            (last, tags)
            for last, tags in unpack_endings(stem.endings)
            if tags & kind and IS_DOUBLED[last] == word.doubled and not tags & t.FOREIGN
        ]
        vowels = {VOWEL_OF[last] for last, _ in endings}
        is_lemma = bare(stem.lemma) == word.letters
        if endings and (word.ending % TYPED_SUKUN in vowels if word.ending else is_lemma):
            yield stem._replace(endings=pack_endings(endings), probability=PROBABILITY)


def _without_tanwin(inside: bytes) -> bytes:
    if inside and VOWEL_OF[inside[-1]] == FATHATAN:
        return inside[:-1] + bytes([with_vowel(inside[-1], FATHA)])
    return inside


def _declined(word: Headword, pos: str | None) -> list[Stem]:
    if pos in _UNDECLINED:
        return _undeclined(word, pos)
    declension = _declension(word, pos)
    found = decline(word.text, declension, PROBABILITY)
    bound = t.CONSTRUCT | t.DEFINITE
    if (plain := _without_tanwin(word.inside)) != word.inside:  # مُسْتَشْفًى, الْمُسْتَشْفَى; شُكْرًا
        others = _declined(word._replace(inside=plain), pos) if word.letters[-1] == "ى" else []
        return restricted(found, t.INDEFINITE) + restricted(others, bound)
    if word.ending == DAMMA and declension in (Declension.NOUN, Declension.ADJECTIVE):
        return restricted(found, bound) + decline(word.text, Declension.DIPTOTE, PROBABILITY)
    return found


def _declension(word: Headword, pos: str | None) -> Declension:
    if word.ending == TYPED_SUKUN:
        return Declension.FOREIGN
    if (
        word.letters.endswith(("ون", "ين"))
        and word.ending in (FATHA, KASRA)
        and pos != "proper_noun"
    ):
        return Declension.FOREIGN  # a plural or a dual, whose letters show its case
    if pos in ("noun", "adjective"):
        return Declension(pos)
    if word.article:
        return Declension.WITH_ARTICLE
    if word.ending == KASRA or (word.ending == FATHA and pos is None):
        return Declension.FOREIGN  # سِيبَوَيْهِ: a dictionary would give a damma if it changed
    return Declension.TRIPTOTE if word.ending in TANWIN else Declension.DIPTOTE


def _undeclined(word: Headword, pos: str) -> list[Stem]:
    if pos == "verb" and word.letters[0] in "أنيت" and word.ending == DAMMA:
        endings = [(vowel, mood | _IMPERFECT) for vowel, mood in _MOODS]
    else:
        usual = FATHA if pos == "verb" and word.letters[-1] not in "اىوي" else NONE
        endings = [(word.ending % TYPED_SUKUN if word.ending else usual, _UNDECLINED[pos])]
    packed = pack_endings(
        ((vowel or FATHA) + DOUBLED if word.doubled else vowel, tags) for vowel, tags in endings
    )
    return [Stem(word.letters, word.inside, packed, PROBABILITY, word.text)]
