"""Rows of unequal length, held end to end in one array."""

from collections.abc import Iterable, Sized
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.intp]


class Ragged(NamedTuple):
    sizes: Indices
    starts: Indices
    row: Indices
    """For each element, its row."""
    column: Indices
    """For each element, its place in its row."""

    @classmethod
    def of(cls, rows: Iterable[Sized]) -> "Ragged":
        return cls.sized(np.fromiter(map(len, rows), np.intp))

    @classmethod
    def sized(cls, sizes: Indices) -> "Ragged":
        starts = sizes.cumsum() - sizes
        row = np.arange(len(sizes)).repeat(sizes)
        return cls(sizes, starts, row, np.arange(len(row)) - starts[row])

    @property
    def lasts(self) -> Indices:
        return self.starts + self.sizes - 1


def joined(rows: Iterable[bytes]) -> NDArray[np.uint8]:
    return np.frombuffer(b"".join(rows), np.uint8)
