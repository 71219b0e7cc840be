import itertools
import math

import numpy as np
import pytest
from nltk.probability import DictionaryConditionalProbDist, DictionaryProbDist
from nltk.tag.hmm import HiddenMarkovModelTagger

from afad.ranking.viterbi import best_path, posteriors


def every_path(steps):
    for path in itertools.product(*(range(step.shape[1]) for step in steps)):
        yield (
            path,
            math.prod(step[a, b] for step, a, b in zip(steps, (0, *path), path, strict=False)),
        )


@pytest.mark.parametrize("seed", range(20))
def test_agrees_with_brute_force(seed):
    random = np.random.default_rng(seed)
    sizes = [1, *random.integers(1, 5, random.integers(1, 6))]
    steps = [random.random(shape) for shape in itertools.pairwise(sizes)]
    weights = dict(every_path(steps))
    assert tuple(best_path(steps)) == max(weights, key=weights.get)
    for position, shares in enumerate(posteriors(steps)):
        totals = np.bincount([path[position] for path in weights], list(weights.values()))
        assert shares == pytest.approx(totals / totals.sum())


@pytest.mark.parametrize("seed", range(20))
def test_agrees_with_nltk(seed):
    random = np.random.default_rng(seed)
    start, moves, emits = (random.dirichlet(np.ones(4), rows) for rows in (1, 4, 4))
    observed = random.integers(4, size=9).tolist()

    def conditional(matrix):
        rows = {i: DictionaryProbDist(dict(enumerate(row))) for i, row in enumerate(matrix)}
        return DictionaryConditionalProbDist(rows)

    tagger = HiddenMarkovModelTagger(
        range(4), range(4), conditional(moves), conditional(emits), conditional(start)[0]
    )
    steps = [(moves if i else start) * emits[:, symbol] for i, symbol in enumerate(observed)]
    assert best_path(steps) == tagger.best_path(observed)
