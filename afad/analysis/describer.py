"""Turns read passages into `Word`s. What context does not change is worked out once."""

from collections.abc import Iterable, Iterator
from itertools import accumulate

from afad.analysis.structure import Structure, StructureFinder
from afad.analysis.word import Alternative, Word
from afad.morphology import tags
from afad.pipeline import ReadPassage
from afad.script.writer import write
from afad.stages.grammar import Grammar
from afad.styles.full import render
from afad.word_types import WordType
from lexicon_db.lexicon import Lexicon

_MOST_ALTERNATIVES = 8
_NEGLIGIBLE = 1e-3  # an alternative's probability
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
    def __init__(self, grammar: Grammar, lexicon: Lexicon | None = None) -> None:
        self._finder = StructureFinder(grammar, lexicon)
        self._known: _Known = {}

    def words(self, batches: Iterable[list[ReadPassage]]) -> Iterator[Word]:
        end = 0
        for batch in batches:
            known = self._knowing(batch)
            for passage in batch:
                *offsets, end = accumulate(map(len, passage.pieces), initial=end)
                yield from _described(passage, offsets[1::2], known)

    def _knowing(self, batch: list[ReadPassage]) -> _Known:
        if len(known := self._known) > _MOST_KEPT:
            known = self._known = {}  # not cleared: another thread may be reading it
        chosen = {x for passage in batch for x in zip(passage.words, passage.readings, strict=True)}
        new = [x for x in chosen if x not in known and x[0].token.is_word]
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
        (_, confidence), *others = passage.alternatives(i)[: _MOST_ALTERNATIVES + 1]
        written = [
            Alternative(write(token, x), share) for x, share in others if share >= _NEGLIGIBLE
        ]
        rivals = tuple(x for x in written if x.diacritized != text)
        stage, structure = known[word, passage.readings[i]]
        end = start + len(token.text)
        yield Word(token.text, start, end, text, stage, confidence, rivals, *structure)


def _stage(word: WordType, reading: bytes) -> str:
    found = word.candidates.tags_of(reading)
    if stage := next((name for bit, name in _STAGES.items() if found & bit), None):
        return stage
    return (
        "statistical" if any(x.reading == reading for x in word.candidates.unpack()) else "context"
    )
