"""How a batch of passages is read: the stages propose readings and a ranker picks."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from afad.ranking.ranker import Ranker, Ranking
from afad.script.passages import Passage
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


class Proposer(Protocol):
    @property
    def types(self) -> WordTypes:
        """Tokens with their candidates, out of context."""

    def lines(self, lines: Sequence[Sequence[str]]) -> list[Line]:
        """Tokens with the candidates that are open to them in their lines."""


class Pipeline:
    def __init__(self, proposer: Proposer, ranker: Ranker) -> None:
        self._proposer = proposer
        self._ranker = ranker

    @property
    def types(self) -> WordTypes:
        return self._proposer.types

    def read(self, batch: Sequence[Passage]) -> list[ReadPassage]:
        lines = self._proposer.lines([passage[1::2] for passage in batch])
        read = [ReadPassage(passage, [], []) for passage in batch]
        order = sorted((i for i, x in enumerate(lines) if x), key=lambda i: -len(lines[i]))
        if order:
            ranking, first = self._ranker.rank([lines[i] for i in order]), 0
            for i in order:
                readings = ranking.readings[first : first + len(lines[i])]
                read[i] = ReadPassage(batch[i], lines[i], readings, ranking, first)
                first += len(readings)
        return read
