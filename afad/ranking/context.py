"""Ranks readings by the context network's log probabilities plus their counts in the corpus.

The lexicon's readings are preferred, but the network's own guess wins if it leads by enough.
"""

import math
from collections.abc import Sequence
from functools import cached_property
from operator import itemgetter
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from afad.morphology import tags
from afad.ranking.batch import Batch
from afad.ranking.collocations import Collocations
from afad.ranking.network import ContextNetwork
from afad.ranking.ngrams import Values
from afad.ranking.ranker import NEGLIGIBLE
from afad.ranking.scores import Options
from afad.script.codec import allowed_labels
from afad.word_types import Line, WordType

# Tuned on the development sets.
NEW_ENDING_LEAD = 3.0
NEW_STEM_LEAD = 4.5
UNKNOWN_WORD_LEAD = 1.0
# These calibrate the probabilities of `alternatives`.
TEMPERATURE = 1.2
DISTRUST = 0.15


class ContextRanker:
    def __init__(self, model: Path, collocations: Collocations) -> None:
        self._network = ContextNetwork(model)
        self._collocations = collocations

    def rank(self, lines: Sequence[Line]) -> "ContextRanking":
        batch = Batch.of(lines)
        return ContextRanking(batch, self._network.log_probabilities(batch), self._collocations)


class ContextRanking:
    def __init__(
        self, batch: Batch, log_probabilities: NDArray[np.float32], collocations: Collocations
    ) -> None:
        self._batch = batch
        self._log_probabilities = log_probabilities
        self._options = options = Options(batch, log_probabilities, collocations)
        starts = options.winners * batch.letters.sizes
        spans = zip(
            options.readings, starts.tolist(), (starts + batch.letters.sizes).tolist(), strict=True
        )
        self.readings = [packed[start:end] for packed, start, end in spans]

        likeliest = np.ascontiguousarray(log_probabilities.T).max(0)
        self._guess_scores = np.add.reduceat(likeliest.astype(float), batch.letters.starts)
        unknown = options.chosen_tags() & tags.BY_ATTENTION
        needed = np.where(unknown | (options.rows.sizes == 0), UNKNOWN_WORD_LEAD, NEW_ENDING_LEAD)
        for token in np.flatnonzero(self._guess_scores - options.best > needed).tolist():
            if batch.words[token].token.is_word:
                reading, score = self._guess(token)
                if score > options.best[token]:
                    self.readings[token] = reading

    def alternatives(self, token: int) -> list[tuple[bytes, float]]:
        found = self._likely[token]
        if token not in self._has_new_guess:
            return found
        reading, score = self._guess(token)
        if not found:
            return [(reading, self._trust[token].item())]
        trust, lead = self._trust[token].item(), score - self._options.best[token]
        rest = 1 / (1 + found[0][1] / trust * math.exp(min(lead / TEMPERATURE, 50)))
        found = [*((x, share * rest) for x, share in found), (reading, trust * (1 - rest))]
        return sorted((x for x in found if x[1] >= NEGLIGIBLE), key=itemgetter(1), reverse=True)

    @cached_property
    def _trust(self) -> Values:
        """The chance that the right reading is listed at all. The network's doubt lowers it."""
        taught = self._options.chosen_tags() & tags.BY_USER
        return np.exp(-DISTRUST * np.sqrt(np.where(taught, 0, np.abs(self._guess_scores))))

    @cached_property
    def _likely(self) -> list[list[tuple[bytes, float]]]:
        """Each token's candidates with their probabilities, the best first."""
        options, rows = self._options, self._options.rows
        weights = np.exp((options.scores - options.best[rows.row]) / TEMPERATURE)
        shares = weights / np.bincount(rows.row, weights)[rows.row] * self._trust[rows.row]
        kept = np.flatnonzero(shares >= NEGLIGIBLE)
        kept = kept[np.argsort(-options.scores[kept], kind="stable")]
        sizes = self._batch.letters.sizes[rows.row[kept]]
        starts = rows.column[kept] * sizes
        likely: list[list[tuple[bytes, float]]] = [[] for _ in self.readings]
        columns = rows.row[kept], starts, starts + sizes, shares[kept]
        for token, start, end, share in zip(*(x.tolist() for x in columns), strict=True):
            likely[token].append((options.readings[token][start:end], share))
        return likely

    @cached_property
    def _has_new_guess(self) -> set[int]:
        """The tokens whose likeliest labels are no candidate."""
        options = self._options
        return set(np.flatnonzero(self._guess_scores > options.maxima(options.by_network)).tolist())

    def _guess(self, token: int) -> tuple[bytes, float]:
        """The network's own reading, and its score less the lead that it needs."""
        word, start = self._batch.words[token], self._batch.letters.starts[token]
        size, packed = len(word.token.letters), word.candidates.readings
        readings = [packed[i : i + size] for i in range(0, len(packed), size)]
        own = self._log_probabilities[start : start + size]
        own = np.where(allowed_labels(word.token.letters, word.token.hints), own, -np.inf)
        guess = bytes(own.argmax(1).tolist())
        return guess, sum(own.max(1).tolist()) - _lead_needed(word, guess, readings)


def _lead_needed(word: WordType, guess: bytes, readings: list[bytes]) -> float:
    stages = int.from_bytes(word.candidates.facts[:4], "little")
    if stages & tags.BY_USER or guess in readings:
        return math.inf
    if not readings or stages & tags.BY_ATTENTION:
        return UNKNOWN_WORD_LEAD
    known_stem = any(reading[:-1] == guess[:-1] for reading in readings)
    return NEW_ENDING_LEAD if known_stem else NEW_STEM_LEAD
