"""How strongly the corpus ties a reading to the word before it, and to the word after it.

A network this small cannot remember millions of pairs, so they are counted. The table is a fixed
array of buckets, whose cells each hold a pair's fingerprint and its strength.
"""

import numpy as np
from numpy.typing import NDArray

from afad.ragged import Indices, Ragged
from afad.ranking.ngrams import Keys, Values

_BUCKET = 4  # cells
_LEVELS = 16  # the low bits of a cell; the others are the fingerprint
_STEP = 0.75  # of strength
_STEPS = np.full(_BUCKET, _STEP)
_MIX = np.uint64(0x9E3779B97F4A7C15)
_POWERS = np.full(64, _MIX).cumprod()


def row_keys(values: NDArray[np.integer], rows: Ragged) -> Keys:
    """A hash of each row: of a word's letters, or of a reading's labels."""
    return np.add.reduceat(values.astype(np.uint64) * _POWERS[rows.column], rows.starts)


def word_keys(spelling: str, letters: Ragged) -> Keys:
    return row_keys(np.frombuffer(spelling.encode("utf-16-le"), "<u2"), letters)


def pair_keys(word: Keys, reading: Keys, neighbour: Keys, *, follows: bool) -> Keys:
    key = word
    for part in (reading, neighbour + np.uint64(follows)):
        key = (key ^ (key >> 29)) * _MIX + part
    return (key ^ (key >> 29)) * _MIX


def pack(keys: Keys, strengths: Values, worth: Values, most: int) -> bytes:
    """A table of at most so many cells. A full bucket keeps the pairs that are worth most."""
    table = np.zeros((min(2 * len(keys), most) // _BUCKET + 1, _BUCKET), "<u2")
    buckets, fingerprints = _places(keys, len(table))
    order = np.lexsort((-worth, buckets))
    cells = Ragged.sized(np.bincount(buckets))
    kept = cells.column < _BUCKET
    levels = np.minimum(strengths / _STEP + 0.5, _LEVELS - 1).astype(np.uint16)
    table[cells.row[kept], cells.column[kept]] = (fingerprints | levels)[order[kept]]
    return table.tobytes()


class Collocations:
    def __init__(self, packed: bytes = b"") -> None:
        self._table = np.frombuffer(packed or bytes(2 * _BUCKET), "<u2").reshape(-1, _BUCKET)

    def strength(self, word: Keys, reading: Keys, before: Keys, after: Keys) -> Values:
        """Summed over both sides; 0 for a pair that the corpus does not show."""
        sides = (
            pair_keys(word, reading, before, follows=False),
            pair_keys(word, reading, after, follows=True),
        )
        buckets, fingerprints = _places(np.array(sides), len(self._table))
        levels = self._table.take(buckets, 0) ^ fingerprints[..., None]
        strengths: Values = (levels * (levels < _LEVELS)).sum(0).dot(_STEPS)
        return strengths


def _places(keys: Keys, size: int) -> tuple[Indices, NDArray[np.uint16]]:
    buckets = (keys >> 32) * np.uint64(size) >> 32
    return buckets.astype(np.intp), (keys >> 16).astype(np.uint16) * np.uint16(_LEVELS)
