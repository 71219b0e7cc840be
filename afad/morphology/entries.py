"""Turns a user's entry into stems. Its last mark and its part of speech say how it declines."""

from collections.abc import Iterable
from typing import NamedTuple

from afad.morphology import tags as t
from afad.morphology.inflection import Declension, decline
from afad.morphology.stems import Stem, pack_endings, unpack_endings
from afad.script.codec import read
from afad.script.marks import (
    DAMMA,
    DOUBLED,
    FATHA,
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
    """One word of an entry, with its article and its ending set apart."""

    letters: str
    inside: bytes
    """The labels of all letters but the last."""
    doubled: bool
    ending: int
    """The vowel typed on the last letter, TYPED_SUKUN, or 0."""
    article: bool

    @classmethod
    def of(cls, word: str) -> "Headword":
        token = parse(word)
        letters, reading, last = token.letters, completed(token), token.hints[-1]
        if article := _opens_with_article(letters, reading):
            letters, reading = letters[2:], bytes([VOWEL_OF[reading[2]]]) + reading[3:]
        return cls(letters, reading[:-1], last >= TYPED_SHADDA, last & TYPED_VOWEL, article)

    @property
    def text(self) -> str:
        return spelled(self.letters, self.inside, self.doubled, self.ending)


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


def spelled(letters: str, inside: bytes, doubled: bool, ending: int) -> str:
    """A word in afad's style, with just the given marks on its last letter."""
    marks = full_marks(letters, inside + bytes([NONE]))
    if marks[-1] == SUKUN or ending != TYPED_SUKUN:
        marks[-1] = SHADDA * doubled + VOWEL_MARKS[ending]
    return "".join(map(str.__add__, letters, marks))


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
    if word.ending == TYPED_SUKUN and pos != "verb":
        return []
    kind = KINDS[pos] if pos else -1
    alike = []
    for stem in listed:
        if (stem.spelling, stem.reading) != (word.letters, word.inside):
            continue
        endings = [
            (last, tags)
            for last, tags in unpack_endings(stem.endings)
            if tags & kind and IS_DOUBLED[last] == word.doubled and not tags & t.FOREIGN
        ]
        vowels = {VOWEL_OF[last] for last, _ in endings}
        is_lemma = bare(stem.lemma) == word.letters
        if endings and (word.ending % TYPED_SUKUN in vowels if word.ending else is_lemma):
            alike.append(stem._replace(endings=pack_endings(endings), probability=PROBABILITY))
    if not alike:
        return []
    takes_tanwin = any(VOWEL_OF[x] in TANWIN for y in alike for x, _ in unpack_endings(y.endings))
    if takes_tanwin and word.ending == DAMMA and not word.article and pos == "proper_noun":
        return []
    forms = _declined(word._replace(ending=TANWIN[1]), pos) if takes_tanwin else []
    return alike + [stem for stem in forms if stem.spelling != word.letters]


def _declined(word: Headword, pos: str | None) -> list[Stem]:
    if pos in _UNDECLINED:
        return _undeclined(word, pos)
    return decline(word.text, _declension(word, pos), PROBABILITY)


def _declension(word: Headword, pos: str | None) -> Declension:
    if word.ending == TYPED_SUKUN:
        return Declension.FOREIGN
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
