"""Ranks readings by the context network's log probabilities plus their counts in the corpus.

The lexicon's readings are preferred, but the network's own guess wins if it leads by enough.
"""

import math
from collections.abc import Sequence
from itertools import chain
from operator import itemgetter
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from afad.morphology import tags
from afad.ragged import Ragged, joined
from afad.ranking.network import ContextNetwork
from afad.script.codec import allowed_labels
from afad.stages.candidates import COUNTS, PROBABILITIES, fact_table
from afad.word_types import Line, WordType

# Tuned on the development sets.
COUNT_WEIGHT = 0.2
ANALYSIS_COUNT = 3.0  # how many sightings a word's analyses are worth together
SMOOTHING = 0.02
NEW_ENDING_LEAD = 3.0
NEW_STEM_LEAD = 6.0
UNKNOWN_WORD_LEAD = 1.0
TEMPERATURE = 1.0


class ContextRanker:
    def __init__(self, model: Path, threads: int) -> None:
        self._network = ContextNetwork(model, threads)

    def rank(self, lines: Sequence[Line]) -> "ContextRanking":
        words = list(chain.from_iterable(lines))
        return ContextRanking(words, self._network.log_probabilities(lines))


class ContextRanking:
    def __init__(self, words: list[WordType], log_probabilities: NDArray[np.float32]) -> None:
        self._words = words
        self._log_probabilities = log_probabilities
        self._letters = letters = Ragged.of([word.token.letters for word in words])
        _, readings, packed_facts = zip(*[word.candidates for word in words], strict=True)
        facts, options = fact_table(packed_facts)
        self._firsts = options.starts
        self._scores = _priors(facts, options) + self._summed(joined(readings), options)

        known = np.flatnonzero(options.sizes)
        best, winners = np.full(len(words), -np.inf), np.zeros(len(words), np.intp)
        best[known] = np.maximum.reduceat(self._scores, options.starts[known])
        leading = np.flatnonzero(self._scores == best[options.row])[::-1]  # the first wins a tie
        winners[options.row[leading]] = options.column[leading]
        starts = winners * letters.sizes
        self.readings = [
            packed[start:end]
            for packed, start, end in zip(
                readings, starts.tolist(), (starts + letters.sizes).tolist(), strict=True
            )
        ]

        needed = np.full(len(words), min(NEW_ENDING_LEAD, NEW_STEM_LEAD))
        needed[options.row[facts["tags"] & tags.BY_ATTENTION > 0]] = UNKNOWN_WORD_LEAD
        own = np.add.reduceat(log_probabilities.max(1), letters.starts, dtype=float)
        for token in np.flatnonzero(own - best > needed).tolist():
            if words[token].token.is_word:
                self.readings[token] = self._scored(token)[0][1]

    def _summed(self, labels: NDArray[np.uint8], options: Ragged) -> NDArray[np.float64]:
        """The network's log probability of each reading, given all their labels end to end."""
        sizes = self._letters.sizes[options.row]
        starts = sizes.cumsum() - sizes
        rows = np.arange(len(labels)) + (self._letters.starts[options.row] - starts).repeat(sizes)
        return np.add.reduceat(self._log_probabilities[rows, labels], starts, dtype=float)

    def alternatives(self, token: int) -> list[tuple[bytes, float]]:
        scored = self._scored(token)
        weights = [math.exp((score - scored[0][0]) / TEMPERATURE) for score, _ in scored]
        total = sum(weights)
        return [(reading, x / total) for (_, reading), x in zip(scored, weights, strict=True)]

    def _scored(self, token: int) -> list[tuple[float, bytes]]:
        """Scores and readings, the best first, with the network's own guess among them."""
        word = self._words[token]
        first, start = self._firsts[token], self._letters.starts[token]
        size, packed = len(word.token.letters), word.candidates.readings
        readings = [packed[i : i + size] for i in range(0, len(packed), size)]
        scores = self._scores[first : first + len(readings)].tolist()
        own = self._log_probabilities[start : start + size]
        guess = bytes(own.argmax(1).tolist())
        if guess not in readings:
            own = np.where(allowed_labels(word.token.letters, word.token.hints), own, -np.inf)
            guess = bytes(own.argmax(1).tolist())
        if guess not in readings:
            scores.append(sum(own.max(1).tolist()) - _lead_needed(word, guess, readings))
            readings.append(guess)
        return sorted(zip(scores, readings, strict=True), key=itemgetter(0), reverse=True)


def _priors(facts: NDArray[np.void], options: Ragged) -> NDArray[np.float64]:
    """The weighted log of each reading's share of its word."""

    def shares(values: NDArray[np.float64]) -> NDArray[np.float64]:
        return values / np.maximum(np.bincount(options.row, values), 1e-30)[options.row]

    analysed = shares(PROBABILITIES[facts["probability"]])
    return COUNT_WEIGHT * np.log(
        shares(COUNTS[facts["count"]] + ANALYSIS_COUNT * analysed + SMOOTHING)
    )


def _lead_needed(word: WordType, guess: bytes, readings: list[bytes]) -> float:
    stages = int.from_bytes(word.candidates.facts[:4], "little")
    if stages & tags.BY_USER:
        return math.inf
    if not readings or stages & tags.BY_ATTENTION:
        return UNKNOWN_WORD_LEAD
    known_stem = any(reading[:-1] == guess[:-1] for reading in readings)
    return NEW_ENDING_LEAD if known_stem else NEW_STEM_LEAD
