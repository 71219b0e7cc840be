"""Takes clitics off a word, and puts them back on a stem with the changes that they cause."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from afad.morphology import hamza, tags
from afad.morphology.stems import Analysis, Stem, unpack_endings, without_hamza
from afad.script.marks import (
    DAMMA,
    DOUBLED,
    FATHA,
    KASRA,
    NONE,
    SUN_LETTERS,
    VOWEL_OF,
    with_vowel,
)
from lexicon_db.lexicon import Lexicon

_SLIP = 0.02  # how likely a stem is to be misspelt in one of the usual ways
# What a stem's last letter may be in its own spelling, before a pronoun and without one.
_BEFORE_SUFFIX = {"ت": "تة", "ا": "اى", "ئ": "ئءأ", "ؤ": "ؤءأ"}
_SLIPS_AT_END = {"ى": "ي", "ي": "ى", "ه": "ة"}


class Clitic(NamedTuple):
    spelling: str
    reading: bytes
    needs: int
    adds: int
    probability: float


class Split(NamedTuple):
    prefix: str
    stem: str
    """As it would be typed alone: مدرسة for the مدرست of مدرستها."""
    suffix: str
    key: str
    """The stem without its hamzas."""
    slip: bool


class Clitics:
    def __init__(self, lexicon: Lexicon) -> None:
        self._prefixes: dict[str, list[Clitic]] = defaultdict(list)
        self._suffixes: dict[str, list[Clitic]] = defaultdict(list)
        for side, *fields in lexicon.clitics():
            clitic = Clitic(*fields)
            (self._prefixes if side == "prefix" else self._suffixes)[clitic.spelling].append(clitic)

    def splits(self, word: str) -> list[Split]:
        """Every way to cut the word into a prefix, a stem of two letters or more and a suffix."""
        size = len(word)
        starts = [i for i in range(min(5, size - 1)) if word[:i] in self._prefixes]
        ends = [i for i in range(size, max(size - 4, 1), -1) if word[i:] in self._suffixes]
        plain = without_hamza(word)
        return [
            Split(word[:i], word[i : end - 1] + tail, word[end:], plain[i : end - 1] + key, slip)
            for i in starts
            for end in ends
            if end - i > 1
            for tail, key, slip in _tails(word[end - 1], end < size)
        ]

    def attach(self, word: str, split: Split, stem: Stem) -> Iterator[Analysis]:
        """The readings of the word if its stem is this one."""
        start, end = len(split.prefix), len(word) - len(split.suffix)
        slips = _slips(split.stem, stem.spelling)
        if slips is None:
            return
        slips += split.slip
        body = stem.reading
        if slips and split.stem[0] == "إ":
            body = bytes([KASRA]) + body[1:]
        for prefix in self._prefixes[split.prefix]:
            head = _join_prefix(prefix, stem.spelling, body)
            if head is None:
                continue
            for suffix in self._suffixes[split.suffix]:
                endings = _endings(stem.endings, prefix.needs, suffix.needs)
                if not endings:
                    continue
                added = (
                    prefix.adds | suffix.adds | tags.BY_MORPHOLOGY | tags.RESPELLED * (slips > 0)
                )
                probability = stem.probability * prefix.probability * suffix.probability
                probability *= _SLIP**slips / len(endings)
                for last, features in endings:
                    reading = head + bytes([last])
                    if suffix.spelling:
                        reading = join_suffix(word[:end], reading[:end], suffix)
                        if word[end - 1] in hamza.HAMZAS and (
                            word[end - 1] not in hamza.seats(word, reading, end - 1)
                        ):
                            continue
                    yield Analysis(
                        reading, features | added, probability, start, len(word) - end, *stem[4:]
                    )


@cache
def _tails(last: str, suffixed: bool) -> list[tuple[str, str, bool]]:
    """How a stem may end whose last letter is typed so: as is, as a key, and if by a slip."""
    if suffixed:
        tails = [*_BEFORE_SUFFIX.get(last, last), *["وا"] * (last == "و")]
        return [(x, without_hamza(x), False) for x in tails]
    return [(x, without_hamza(x), x != last) for x in last + _SLIPS_AT_END.get(last, "")]


def _slips(typed: str, spelling: str) -> int | None:
    """How many hamzas are missing, or None if the typed ones belong to another word."""
    if typed == spelling:
        return 0
    pairs = [pair for pair in zip(typed, spelling, strict=True) if pair[0] != pair[1]]
    hamza_on_wasl = typed[0] + spelling[0] == "إا"
    return len(pairs) if all(x == "ا" for x, _ in pairs[hamza_on_wasl:]) else None


@cache
def _endings(packed: bytes, prefix_needs: int, suffix_needs: int) -> list[tuple[int, int]]:
    """The endings that suit both clitics, left with the case and state that those select."""
    needs = prefix_needs | suffix_needs
    if needs & tags.DEFINITE and suffix_needs:
        return []
    selected = needs & tags.ANY_STATE or tags.INDEFINITE | tags.CONSTRUCT
    dropped = tags.ANY_STATE & ~selected
    if needs & tags.ANY_CASE:
        dropped |= tags.ANY_CASE & ~needs
    return [
        (last, features & ~dropped)
        for last, features in unpack_endings(packed)
        if features & needs == needs and (features & selected or not features & tags.NOMINAL)
    ]


def _join_prefix(prefix: Clitic, spelling: str, body: bytes) -> bytes | None:
    if not prefix.needs & tags.DEFINITE:
        return prefix.reading + body
    if prefix.reading[-1] != NONE and spelling[0] != "ل":
        return None  # only before a lam does the article vanish: لِلَّيْلِ
    if body[0] == NONE:
        if spelling[0] == "ا":
            return prefix.reading[:-1] + bytes([KASRA]) + body
        body = bytes([KASRA]) + body[1:]  # a loan that opens with two consonants
    if spelling[0] in SUN_LETTERS and body[0] <= DOUBLED:
        return prefix.reading + bytes([body[0] + DOUBLED]) + body[1:]
    return prefix.reading + body


def join_suffix(letters: str, reading: bytes, suffix: Clitic) -> bytes:
    """The reading with a pronoun after it: كِتَابِي, عَصَايَ, بِهِ, عَلَيْهِمْ."""
    last = reading[-1]
    if suffix.spelling == "ي":
        if last == NONE and letters[-1] in "اوي":
            return reading + bytes([FATHA])
        return reading[:-1] + bytes([with_vowel(last, KASRA), NONE])
    after_i = VOWEL_OF[last] == KASRA or (last == NONE and letters[-1] == "ي")
    if after_i and suffix.spelling[0] == "ه" and suffix.reading[0] == DAMMA:
        return reading + bytes([KASRA]) + suffix.reading[1:]
    return reading + suffix.reading
