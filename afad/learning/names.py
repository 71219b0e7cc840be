"""Finds in a corrected word the stem of a name or of an unknown word, which holds everywhere."""

from collections.abc import Iterator

from afad.morphology import tags
from afad.morphology.entries import Entry, Headword, completed, spelled, stems
from afad.script.marks import (
    DAMMATAN,
    FATHATAN,
    IS_DOUBLED,
    KASRA,
    NONE,
    TANWIN,
    TYPED_SHADDA,
    TYPED_SUKUN,
    TYPED_VOWEL,
    UNKNOWN,
    VOWEL_OF,
)
from afad.script.tokens import Token
from afad.stages.lexical import Lexical

_SHORTEST_STEM = 3
_CORPUS_SIZE = 4e7  # weighted tokens
_COMMON = 5e-6  # an ordinary word as frequent as this is not given up for a name


class Names:
    def __init__(self, lexical: Lexical) -> None:
        self._lexical = lexical

    def taught_by(self, word: Token, chosen: bytes) -> list[Entry]:
        """The entries that follow from correcting the chosen reading to this word."""
        reading = completed(word)
        if UNKNOWN in reading[:-1]:
            return []
        ending, doubled = word.hints[-1] & TYPED_VOWEL, word.hints[-1] >= TYPED_SHADDA
        if ending != TYPED_SUKUN and (reading[:-1], doubled) == (
            chosen[:-1],
            IS_DOUBLED[chosen[-1]],
        ):
            return []
        if self._is_ordinary(word.letters, reading):
            return []
        return [
            entry
            for entry in self._entries(word, reading)
            if not self._is_ordinary_entry(entry, word)
        ]

    def _is_ordinary_entry(self, entry: Entry, word: Token) -> bool:
        from afad.script.tokens import parse

        token = parse(entry.diacritized)
        return token.letters != word.letters and self._is_ordinary(token.letters, completed(token))

    def _is_ordinary(self, letters: str, reading: bytes) -> bool:
        found = self._lexical.propose([letters]).get(letters)
        others = [x for x in found.unpack() if not x.tags & tags.NAME] if found else []
        return sum(max(x.probability, x.seen / _CORPUS_SIZE) for x in others) > _COMMON

    def _entries(self, word: Token, reading: bytes) -> Iterator[Entry]:
        """An entry for each way in which the word's marks can be clitics and a stem."""
        letters = word.letters
        clitics = self._lexical.grammar.morphology.clitics
        ending, doubled = word.hints[-1] & TYPED_VOWEL, word.hints[-1] >= TYPED_SHADDA
        if letters[-1] == "ا" and VOWEL_OF[reading[-2]] == FATHATAN:
            letters, reading = letters[:-1], reading[:-1]
            ending, doubled = FATHATAN, IS_DOUBLED[reading[-1]]
        for split in clitics.splits(letters):
            start = len(split.prefix)
            if split.suffix or split.slip or (start and len(split.stem) < _SHORTEST_STEM):
                continue
            article = split.prefix.endswith(("ال", "لل"))
            if start and not article and reading[start] == NONE and split.stem[0] != "ا":
                continue
            inside = bytes([VOWEL_OF[reading[start]] if article else reading[start]])
            inside += reading[start + 1 : -1]
            last, pos = _citation(ending, article)
            entry = Entry(spelled(split.stem, inside, doubled, last), pos)
            attached = (
                x.reading[:-1]
                for stem in stems(Headword.of(entry.diacritized), "noun")
                if stem.spelling == split.stem
                for x in clitics.attach(letters, split, stem)
            )
            if reading[:-1] in attached:
                yield entry


def _citation(ending: int, article: bool) -> tuple[int, str | None]:
    """The last mark and the part of speech of an entry that can take this ending."""
    if ending == TYPED_SUKUN:
        return ending, None
    if ending in TANWIN:
        return DAMMATAN, None
    return 0, "noun" if article or ending == KASRA else None
