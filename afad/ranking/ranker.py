"""The interface of both rankers. Tokens are counted through all the lines of a batch."""

from collections.abc import Sequence
from typing import Protocol

from afad.word_types import Line

NEGLIGIBLE = 1e-3  # a ranking need not list a reading that is less probable


class Ranking(Protocol):
    readings: list[bytes]
    """The chosen reading of each token. A symbol's means nothing."""

    def alternatives(self, token: int) -> list[tuple[bytes, float]]:
        """A word's readings with their probabilities, the chosen one first."""


class Ranker(Protocol):
    def rank(self, lines: Sequence[Line]) -> Ranking:
        """No line may be empty. It is quickest with the longest lines first."""
