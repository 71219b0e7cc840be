"""The best path through a lattice, and each state's probability given all of it.

Step t is a matrix of probabilities from the states of position t - 1 to those of position t.
The first step has one row.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float64]


def best_path(steps: Sequence[Matrix]) -> list[int]:
    scores, parents = np.zeros(1), []
    for step in steps:
        extended = scores[:, None] + np.log(step)
        parents.append(extended.argmax(0))
        scores = extended.max(0)
    path = [int(scores.argmax())]
    for parent in reversed(parents[1:]):
        path.append(int(parent[path[-1]]))
    return path[::-1]


def posteriors(steps: Sequence[Matrix]) -> list[Matrix]:
    forward = [np.ones(1)]
    for step in steps:
        forward.append(_normalized(forward[-1] @ step))
    backward, found = np.ones(len(forward[-1])), []
    for step, before in zip(reversed(steps), reversed(forward), strict=False):
        found.append(_normalized(before * backward))
        backward = _normalized(step @ backward)
    return found[::-1]


def _normalized(weights: Matrix) -> Matrix:
    return weights / float(weights.sum())
