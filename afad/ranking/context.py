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
from afad.ragged import Indices, Ragged, joined
from afad.ranking.agreement import Tags, clash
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
CLASH_PENALTY = 4.0
INNER_HAMZA_PENALTY = 2.5
TEMPERATURE = 1.5  # calibrates the probabilities of `alternatives`


class ContextRanker:
    def __init__(self, model: Path, threads: int) -> None:
        self._network = ContextNetwork(model, threads)

    def rank(self, lines: Sequence[Line]) -> "ContextRanking":
        return ContextRanking(lines, self._network.log_probabilities(lines))


class ContextRanking:
    def __init__(self, lines: Sequence[Line], log_probabilities: NDArray[np.float32]) -> None:
        self._words = words = list(chain.from_iterable(lines))
        self._log_probabilities = log_probabilities
        self._letters = letters = Ragged.of([word.token.letters for word in words])
        _, readings, packed_facts = zip(*[word.candidates for word in words], strict=True)
        facts, options = fact_table(packed_facts)
        self._firsts = options.starts
        self._scores = _priors(facts, options) + self._summed(joined(readings), options)
        self._doubt_inner_hamzas(facts["tags"], options)

        best, winners = self._winners(options)
        if self._settle_clashes(facts["tags"], options, winners, Ragged.of(lines)):
            best, winners = self._winners(options)
        starts = winners * letters.sizes
        spans = zip(readings, starts.tolist(), (starts + letters.sizes).tolist(), strict=True)
        self.readings = [packed[start:end] for packed, start, end in spans]

        needed = np.full(len(words), min(NEW_ENDING_LEAD, NEW_STEM_LEAD))
        needed[options.row[facts["tags"] & tags.BY_ATTENTION > 0]] = UNKNOWN_WORD_LEAD
        own = np.add.reduceat(log_probabilities.max(1), letters.starts, dtype=float)
        for token in np.flatnonzero(own - best > needed).tolist():
            if words[token].token.is_word:
                self.readings[token] = self._scored(token)[0][1]

    def _winners(self, options: Ragged) -> tuple[NDArray[np.float64], Indices]:
        """Each token's best score, and which of its readings has it. The first wins a tie."""
        known = np.flatnonzero(options.sizes)
        best, winners = np.full(len(self._words), -np.inf), np.zeros(len(self._words), np.intp)
        best[known] = np.maximum.reduceat(self._scores, options.starts[known])
        leading = np.flatnonzero(self._scores == best[options.row])[::-1]
        winners[options.row[leading]] = options.column[leading]
        return best, winners

    def _doubt_inner_hamzas(self, found: Tags, options: Ragged) -> None:
        """People often leave out a word's first hamza and seldom a later one: سال is not سأل."""
        prefixed = tags.CONJUNCTION | tags.PREPOSITION | tags.DEFINITE
        respelled = np.flatnonzero(found & (tags.RESPELLED | prefixed) == tags.RESPELLED)
        inner = [
            self._words[i].token.letters.find("ا") > 0 for i in options.row[respelled].tolist()
        ]
        self._scores[respelled[inner]] -= INNER_HAMZA_PENALTY

    def _settle_clashes(
        self, found: Tags, options: Ragged, winners: Indices, lines: Ragged
    ) -> bool:
        """Where two winners clash, score each reading by the best pair that it is part of."""
        chosen = np.append(found, 0)[np.where(options.sizes, options.starts + winners, -1)]
        pairs = np.flatnonzero(clash(chosen[:-1], chosen[1:]) & (lines.column[1:] > 0)).tolist()
        for token in pairs:
            left, right = (
                slice(options.starts[i], options.starts[i] + options.sizes[i])
                for i in (token, token + 1)
            )
            first, second = self._scores[left], self._scores[right]
            both = first[:, None] + second - CLASH_PENALTY * clash(found[left, None], found[right])
            first[:], second[:] = (
                both.max(axis) - both.max() + x.max() for axis, x in ((1, first), (0, second))
            )
        return bool(pairs)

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
