"""Weighs how much more often a reading stands beside a word than its frequency would have it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from afad.ragged import Ragged, joined
from afad.ranking import collocations
from afad.ranking.ngrams import Values
from afad.training.corpus import Form

_CELLS = 5_800_000  # of two bytes
_PRIOR = 0.7  # sightings
_SETTLED = 0.999  # the share of its word at which a reading needs no evidence


def collocation_table(
    forms: Sequence[Form], pairs: Sequence[NDArray[np.int64]], counts: Values, sightings: Values
) -> bytes:
    """`pairs` numbers the first and second form of each bigram. Form 0 is the edge of a line."""
    spellings = [letters for letters, _ in forms]
    letters = Ragged.of(spellings)
    words = collocations.word_keys("".join(spellings), letters)
    readings = collocations.row_keys(joined(x or b"\0" for _, x in forms), letters)
    # Modern text has the greater weights, but one sighting of it is not twelve.
    seen = np.sqrt(counts * sightings)
    totals = np.bincount(pairs[0], seen, len(forms))
    shares = _sum_by(words ^ readings, totals) / (_sum_by(words, totals) + 0.5)
    in_doubt = (shares > 0) & (shares < _SETTLED)

    parts = []
    for follows, (form, neighbour) in ((False, pairs[::-1]), (True, pairs)):
        # An edge is no evidence: users' lines break where the corpus's never do, as after في.
        kept = np.flatnonzero(in_doubt[form] & (neighbour > 0))
        form, neighbour = form[kept], neighbour[kept]
        keys = collocations.pair_keys(
            words[form], readings[form], words[neighbour], follows=follows
        )
        keys, places, numbers = np.unique(keys, return_index=True, return_inverse=True)
        share = shares[form[places]]
        strengths = np.log1p(np.bincount(numbers, seen[kept]) / (_PRIOR * share))
        parts.append((keys, strengths, np.bincount(numbers, counts[kept]) * (1 - share)))
    keys, strengths, worth = map(np.concatenate, zip(*parts, strict=True))
    return collocations.pack(keys, strengths, worth, _CELLS)


def _sum_by(keys: NDArray[np.uint64], values: NDArray[np.number]) -> Values:
    """For each value, the sum of all that have its key."""
    numbers = np.unique(keys, return_inverse=True)[1]
    return np.bincount(numbers, values).astype(float)[numbers]
