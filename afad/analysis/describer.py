"""Turns read passages into `Word`s. What context does not change is worked out once."""

from collections.abc import Iterator
from itertools import accumulate

from afad.analysis.structure import Structure, StructureFinder
from afad.analysis.word import Alternative, Word
from afad.morphology import tags
from afad.pipeline import ReadPassage
from afad.ranking.ranker import NEGLIGIBLE
from afad.stages.grammar import Grammar
from afad.styles.full import render, written
from afad.word_types import WordType

_MOST_ALTERNATIVES = 8
_MOST_KEPT = 50_000
_STAGES = {
    tags.BY_USER: "user",
    tags.BY_CLOSED_LIST: "closed_list",
    tags.BY_MORPHOLOGY: "morphology",
    tags.BY_ATTENTION: "attention",
}

# A change to the user lexicon makes new word types, so nothing kept under one goes stale.
_Known = dict[tuple[WordType, bytes], tuple[str, Structure]]


class Describer:
    def __init__(self, grammar: Grammar) -> None:
        self._finder = StructureFinder(grammar)
        self._known: _Known = {}

    def words(self, batch: list[ReadPassage], start: int) -> list[Word]:
        """`start` is the batch's offset in its text."""
        known = self._knowing(batch)
        found: list[Word] = []
        for passage in batch:
            *offsets, start = accumulate(map(len, passage.pieces), initial=start)
            found += _described(passage, offsets[1::2], known)
        return found

    def _knowing(self, batch: list[ReadPassage]) -> _Known:
        if len(known := self._known) > _MOST_KEPT:
            known = self._known = {}  # not cleared: another thread may be reading it
        chosen = {x for passage in batch for x in zip(passage.words, passage.readings, strict=True)}
        if new := [x for x in chosen.difference(known) if x[0].token.is_word]:
            structures = self._finder.find([(word.token, reading) for word, reading in new])
            for choice, structure in zip(new, structures, strict=True):
                known[choice] = _stage(*choice), structure
        return known


def _described(passage: ReadPassage, starts: list[int], known: _Known) -> Iterator[Word]:
    texts = render(passage.words, passage.readings)
    for i, (word, start, text) in enumerate(zip(passage.words, starts, texts, strict=True)):
        token = word.token
        if not token.is_word:
            continue
        likely = passage.alternatives(i)
        rivals = _rivals(word, text, likely) if len(likely) > 1 else ()
        stage, structure = known[word, passage.readings[i]]
        end = start + len(token.text)
        yield Word(token.text, start, end, text, stage, likely[0][1], rivals, *structure)


def _rivals(
    word: WordType, chosen: str, likely: list[tuple[bytes, float]]
) -> tuple[Alternative, ...]:
    return tuple(
        Alternative(text, share)
        for reading, share in likely[1 : _MOST_ALTERNATIVES + 1]
        if share >= NEGLIGIBLE and (text := written(word, reading)) != chosen
    )


def _stage(word: WordType, reading: bytes) -> str:
    found = word.candidates.tags_of(reading)
    for bit, name in _STAGES.items():
        if found & bit:
            return name
    return (
        "statistical" if any(x.reading == reading for x in word.candidates.unpack()) else "context"
    )
