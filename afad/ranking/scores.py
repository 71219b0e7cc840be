"""Scores every candidate of every token of a batch at once."""

import numpy as np
from numpy.typing import NDArray

from afad.morphology import tags
from afad.ragged import Indices, Ragged, joined
from afad.ranking.agreement import Tags, clash
from afad.ranking.batch import Batch
from afad.ranking.collocations import Collocations, row_keys, word_keys
from afad.ranking.ngrams import Values
from afad.script.marks import LABEL_COUNT
from afad.stages.candidates import COUNTS, PROBABILITIES, fact_table

# Tuned on the development sets.
COUNT_WEIGHT = 0.2
ANALYSIS_COUNT = 3.0  # how many sightings a word's analyses are worth together
SMOOTHING = 0.02
COLLOCATION_WEIGHT = 0.37
CONTENDING = 6.0  # a reading further than this behind the best is not looked up
CLASH_PENALTY = 2.5
INNER_HAMZA_PENALTY = 2.5


class Options:
    """`rows` has a row for each token, and `scores` and `by_network` a value for each option."""

    def __init__(
        self, batch: Batch, log_probabilities: NDArray[np.float32], collocations: Collocations
    ) -> None:
        candidates = [word.candidates for word in batch.words]
        self.readings = [x.readings for x in candidates]
        facts, self.rows = fact_table([x.facts for x in candidates])
        self._batch, self._labels = batch, joined(self.readings)
        self._tags: Tags = facts["tags"].copy()
        self._sizes = batch.letters.sizes[self.rows.row]
        self._starts = self._sizes.cumsum() - self._sizes

        self.by_network = self._summed(log_probabilities)
        self.scores = self.by_network + _priors(facts, self.rows)
        self._doubt_inner_hamzas()
        self._favour_collocations(collocations)
        self._choose()
        if self._settle_clashes():
            self._choose()

    def maxima(self, values: Values) -> Values:
        """Each token's greatest value; minus infinity if it has no option."""
        found = np.maximum.reduceat(np.append(values, -np.inf), self.rows.starts)
        return np.where(self.rows.sizes, found, -np.inf)

    def chosen_tags(self) -> Tags:
        chosen = np.where(self.rows.sizes, self.rows.starts + self.winners, -1)
        found: Tags = np.append(self._tags, np.uint32(0))[chosen]
        return found

    def _choose(self) -> None:
        """Each token's best score, and which of its readings has it. The first wins a tie."""
        self.best = self.maxima(self.scores)
        self.winners: Indices = np.zeros(len(self.best), np.intp)
        leading = np.flatnonzero(self.scores == self.best[self.rows.row])[::-1]
        self.winners[self.rows.row[leading]] = self.rows.column[leading]

    def _summed(self, log_probabilities: NDArray[np.float32]) -> Values:
        shifts = (self._batch.letters.starts[self.rows.row] - self._starts) * LABEL_COUNT
        cells = shifts.repeat(self._sizes)
        cells += np.arange(0, len(cells) * LABEL_COUNT, LABEL_COUNT)
        cells += self._labels
        return np.add.reduceat(log_probabilities.take(cells).astype(float), self._starts)

    def _doubt_inner_hamzas(self) -> None:
        """People often leave out a word's first hamza and seldom a later one: سال is not سأل."""
        prefixed = tags.CONJUNCTION | tags.PREPOSITION | tags.DEFINITE
        respelled = np.flatnonzero(self._tags & (tags.RESPELLED | prefixed) == tags.RESPELLED)
        words = self._batch.words
        inner = [words[i].token.letters.find("ا") > 0 for i in self.rows.row[respelled].tolist()]
        self.scores[respelled[inner]] -= INNER_HAMZA_PENALTY

    def _favour_collocations(self, collocations: Collocations) -> None:
        batch, rows = self._batch, self.rows
        close = np.flatnonzero(self.scores > self.maxima(self.scores)[rows.row] - CONTENDING)
        letters = Ragged.sized(self._sizes[close])
        readings = row_keys(
            self._labels[self._starts[close][letters.row] + letters.column], letters
        )
        # The words in order, with a gap before and after each line.
        places = np.arange(1, len(batch.words) + 1) + batch.tokens.row
        words = np.zeros(places[-1] + 2, np.uint64)
        words[places] = word_keys(batch.spelling, batch.letters)
        at = places[rows.row[close]]
        found = collocations.strength(words[at], readings, words[at - 1], words[at + 1])
        self.scores[close] += COLLOCATION_WEIGHT * found

    def _settle_clashes(self) -> bool:
        """Where two winners clash, score each reading by the best pair that it is part of."""
        chosen, rows, found = self.chosen_tags(), self.rows, self._tags
        in_one_line = self._batch.tokens.column[1:] > 0
        pairs = np.flatnonzero(clash(chosen[:-1], chosen[1:]) & in_one_line).tolist()
        for token in pairs:
            left, right = (
                slice(rows.starts[i], rows.starts[i] + rows.sizes[i]) for i in (token, token + 1)
            )
            first, second = self.scores[left], self.scores[right]
            both = first[:, None] + second - CLASH_PENALTY * clash(found[left, None], found[right])
            first[:], second[:] = (
                both.max(axis) - both.max() + x.max() for axis, x in ((1, first), (0, second))
            )
        return bool(pairs)


def _priors(facts: NDArray[np.void], options: Ragged) -> Values:
    """The weighted log of each reading's share of its word."""

    def shares(values: Values) -> Values:
        return values / np.maximum(np.bincount(options.row, values), 1e-30)[options.row]

    analysed = shares(PROBABILITIES.take(facts["probability"]))
    counts = COUNTS.take(facts["count"]) + ANALYSIS_COUNT * analysed + SMOOTHING
    return COUNT_WEIGHT * np.log(shares(counts))
