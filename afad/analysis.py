"""`Word`: everything that afad knows about one word of a text."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from afad.morphology import tags
from afad.morphology.stems import Analysis
from afad.pipeline import ReadPassage
from afad.script.writer import write
from afad.stages.grammar import Grammar
from afad.styles.full import render
from afad.word_types import WordType

_MOST_ALTERNATIVES = 8
_STAGES = {
    tags.BY_USER: "user",
    tags.BY_CLOSED_LIST: "closed_list",
    tags.BY_MORPHOLOGY: "morphology",
    tags.BY_ATTENTION: "attention",
}


class Alternative(NamedTuple):
    diacritized: str
    confidence: float


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    start: int
    end: int
    diacritized: str
    stage: str
    confidence: float
    alternatives: tuple[Alternative, ...]
    prefix: str | None
    stem: str | None
    suffix: str | None
    root: str | None
    pattern: str | None
    lemma: str | None
    pos: str | None


class Describer:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar

    def words(self, batches: Iterable[list[ReadPassage]]) -> Iterator[Word]:
        start = 0
        for batch in batches:
            tokens = {word.token for passage in batch for word in passage.words}
            analyses = self._grammar.analyze({token.letters for token in tokens if token.is_word})
            for passage in batch:
                *offsets, start = accumulate(map(len, passage.pieces), initial=start)
                texts = render(passage.words, passage.readings)
                for i, word in enumerate(passage.words):
                    if word.token.is_word:
                        found = analyses.get(word.token.letters, ())
                        yield _describe(
                            word, offsets[2 * i + 1], texts[i], passage.alternatives(i), found
                        )


def _describe(
    word: WordType,
    start: int,
    diacritized: str,
    ranked: Sequence[tuple[bytes, float]],
    analyses: Sequence[Analysis],
) -> Word:
    text, letters, *_ = token = word.token
    reading, confidence = ranked[0]
    best = max(
        analyses,
        key=lambda x: (x.reading == reading, x.reading[:-1] == reading[:-1], x.probability),
        default=None,
    )
    if best is None or best.reading[:-1] != reading[:-1]:
        best = Analysis(reading, 0, 0, 0, 0, "")
    stem_end = len(letters) - best.suffix_length
    others = [(write(token, x), share) for x, share in ranked[1 : _MOST_ALTERNATIVES + 1]]
    return Word(
        text=text,
        start=start,
        end=start + len(text),
        diacritized=diacritized,
        stage=_stage(word, reading),
        confidence=confidence,
        alternatives=tuple(Alternative(*x) for x in others if x[0] != diacritized),
        prefix=letters[: best.prefix_length] or None,
        stem=letters[best.prefix_length : stem_end],
        suffix=letters[stem_end:] or None,
        root=best.root,
        pattern=best.pattern,
        lemma=best.lemma or None,
        pos=best.pos or tags.part_of_speech(best.tags),
    )


def _stage(word: WordType, reading: bytes) -> str:
    for proposal in word.candidates.unpack():
        if proposal.reading == reading:
            return next((x for bit, x in _STAGES.items() if proposal.tags & bit), "statistical")
    return "context"
