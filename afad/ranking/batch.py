"""The tokens of several lines, end to end."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from afad.ragged import Ragged
from afad.word_types import Line, WordType


class Batch(NamedTuple):
    words: list[WordType]
    spelling: str
    """All their letters."""
    tokens: Ragged
    """A row for each line."""
    letters: Ragged
    """A row for each token."""

    @classmethod
    def of(cls, lines: Sequence[Line]) -> "Batch":
        words = list(chain.from_iterable(lines))
        spellings = [word.token.letters for word in words]
        return cls(words, "".join(spellings), Ragged.of(lines), Ragged.of(spellings))
