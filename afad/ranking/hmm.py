"""AFAD's ranker: Viterbi over a hidden Markov model whose states are the words' readings."""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, chain, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from afad.ragged import Ragged
from afad.ranking import viterbi
from afad.ranking.ngrams import BOUNDARY, BigramModel, States, state
from afad.word_types import Line, WordType
from lexicon_db.ngrams import Ngrams

PHRASE_LENGTH = 3
_MOST_STATES = 12
_UNSEEN = 2.5e-10  # added to every reading's frequency
_OUTSIDE_PHRASE = 1e-6


class _Options(NamedTuple):
    readings: list[bytes]
    keys: list[tuple[int, int]]
    shares: list[float]


_EDGE = _Options([b""], [(BOUNDARY, BOUNDARY)], [0.05])


class HmmRanker:
    def __init__(self, folder: Path) -> None:
        self._ngrams = Ngrams(folder)
        self._model = BigramModel(self._ngrams.tables(BigramModel.KINDS))

    def rank(self, lines: Sequence[Line]) -> "HmmRanking":
        for word in chain.from_iterable(lines):
            word.encoded = word.encoded or _options(word)
        lattices = [[_EDGE, *(word.encoded for word in line), _EDGE] for line in lines]
        steps = self._steps([step for lattice in lattices for step in pairwise(lattice)])
        bounds = accumulate((len(line) + 1 for line in lines), initial=0)
        by_line = [steps[start:end] for start, end in pairwise(bounds)]
        self._hold_phrases(lines, by_line)
        return HmmRanking(lines, by_line)

    def _steps(self, neighbours: list[tuple[_Options, _Options]]) -> list[viterbi.Matrix]:
        """The transition matrix of each pair of neighbours, all computed at once."""
        sides = []
        for options in zip(*neighbours, strict=True):
            keys = np.array([key for x in options for key in x.keys], np.uint64)
            sides.append((Ragged.of(x.keys for x in options), keys))
        (left, left_keys), (right, right_keys) = sides
        cells = Ragged.sized(left.sizes * right.sizes)
        rows, columns = np.divmod(cells.column, right.sizes[cells.row])
        rows, columns = rows + left.starts[cells.row], columns + right.starts[cells.row]
        shares = np.array([share for _, x in neighbours for share in x.shares])
        flat = self._model.probability(
            States(*left_keys[rows].T), States(*right_keys[columns].T), shares[columns]
        )
        return [
            flat[start : start + size].reshape(height, -1)
            for start, size, height in zip(cells.starts, cells.sizes, left.sizes, strict=True)
        ]

    def _hold_phrases(self, lines: Sequence[Line], steps: list[list[viterbi.Matrix]]) -> None:
        places = [
            (" ".join(word.token.letters for word in line[i : i + PHRASE_LENGTH]), number, i)
            for number, line in enumerate(lines)
            for i in range(len(line) - PHRASE_LENGTH + 1)
        ]
        known = dict(self._ngrams.phrases({phrase for phrase, _, _ in places}))
        for phrase, number, first in places:
            rest = known.get(phrase, b"")
            for i in range(first, first + PHRASE_LENGTH * bool(rest)):
                word = lines[number][i]
                reading, rest = rest[: len(word.token.letters)], rest[len(word.token.letters) :]
                steps[number][i][:, [x != reading for x in word.encoded.readings]] *= (
                    _OUTSIDE_PHRASE
                )


def _options(word: WordType) -> _Options:
    letters = word.token.letters
    if not word.token.is_word:
        return _Options([b"\0"], [state(letters, b"", 0)], [0.01])
    proposals = word.candidates.unpack()
    shares = [x.frequency + _UNSEEN for x in proposals]
    kept = sorted(range(len(shares)), key=lambda i: -shares[i])[:_MOST_STATES]
    return _Options(
        [proposals[i].reading for i in kept],
        [state(letters, proposals[i].reading, proposals[i].tags) for i in kept],
        [shares[i] for i in kept],
    )


class HmmRanking:
    def __init__(self, lines: Sequence[Line], steps: list[list[viterbi.Matrix]]) -> None:
        self._words = list(chain.from_iterable(lines))
        self._steps = steps
        path = [number for line in steps for number in viterbi.best_path(line)[:-1]]
        self.readings = [x.encoded.readings[i] for x, i in zip(self._words, path, strict=True)]

    @cached_property
    def _posteriors(self) -> list[viterbi.Matrix]:
        return [shares for line in self._steps for shares in viterbi.posteriors(line)[:-1]]

    def alternatives(self, token: int) -> list[tuple[bytes, float]]:
        found = zip(
            self._words[token].encoded.readings, self._posteriors[token].tolist(), strict=True
        )
        return sorted(found, key=lambda x: (x[0] != self.readings[token], -x[1]))
