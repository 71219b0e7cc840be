"""How a batch of passages is read: the stages propose readings and a ranker picks."""

from collections.abc import Sequence
from typing import NamedTuple

from afad.ranking.ranker import Ranker, Ranking
from afad.script.passages import Passage
from afad.stages.candidates import Stage
from afad.word_types import Line, WordTypes


class ReadPassage(NamedTuple):
    pieces: Passage
    words: Line
    """A type for each token."""
    readings: list[bytes]
    ranking: Ranking | None = None
    first: int = 0
    """The number of its first token in the ranking."""

    def alternatives(self, token: int) -> list[tuple[bytes, float]]:
        """A word's readings with their probabilities, the chosen one first."""
        return self.ranking.alternatives(self.first + token) if self.ranking else []

    def joined(self, texts: list[str]) -> str:
        """The passage with these texts in the place of its tokens."""
        pieces = self.pieces.copy()
        pieces[1::2] = texts
        return "".join(pieces)


class Pipeline:
    def __init__(self, stages: Sequence[Stage], ranker: Ranker) -> None:
        self.types = WordTypes(stages)
        self._ranker = ranker

    def read(self, batch: Sequence[Passage]) -> list[ReadPassage]:
        lines = self.types.lines([passage[1::2] for passage in batch])
        if not any(lines):
            return [ReadPassage(passage, [], []) for passage in batch]
        ranking = self._ranker.rank(list(filter(None, lines)))
        read, first = [], 0
        for passage, line in zip(batch, lines, strict=True):
            readings = ranking.readings[first : first + len(line)]
            read.append(ReadPassage(passage, line, readings, ranking, first))
            first += len(line)
        return read
