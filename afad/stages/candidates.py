"""The readings proposed for one word, packed so that whole batches join into arrays."""

import math
import struct
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from afad.morphology.stems import Analysis
from afad.ragged import Ragged
from afad.script.codec import fits, nearest_fit
from afad.script.marks import bare

_FACTS = np.dtype([("tags", "<u4"), ("probability", "u1"), ("count", "u1")])
_FACT = struct.Struct("<IBB")

# Both numbers are stored as one byte on a logarithmic scale, where 0 is zero.
_PROBABILITY_STEPS, _COUNT_STEPS = 6, 12
PROBABILITIES = np.exp((np.arange(256) - 255) / _PROBABILITY_STEPS) * (np.arange(256) > 0)
COUNTS = np.expm1(np.arange(256) / _COUNT_STEPS)
_PROBABILITIES, _COUNTS = PROBABILITIES.tolist(), COUNTS.tolist()

_CORPUS_SIZE = 4e7  # weighted tokens
_ANALYSIS_WEIGHT = 0.05  # of the lexicon's probability, beside the corpus's


class Proposal(NamedTuple):
    reading: bytes
    tags: int
    probability: float = 0.0
    """By the lexicon's frequencies. Only readings that have one feed the context network."""
    seen: float = 0.0
    """Its weighted count in vocalized text."""

    @property
    def frequency(self) -> float:
        """Its share of running text, mostly by the corpus."""
        return self.seen / _CORPUS_SIZE + _ANALYSIS_WEIGHT * self.probability


class Candidates(NamedTuple):
    lemma: str = ""
    """The letters of the likeliest lemma."""
    readings: bytes = b""
    facts: bytes = b""

    @classmethod
    def pack(cls, proposals: Iterable[Proposal], lemma: str = "") -> "Candidates":
        readings, facts = [], []
        for reading, tags, probability, seen in proposals:
            level = probability and 255 + round(_PROBABILITY_STEPS * math.log(probability))
            count = min(round(_COUNT_STEPS * math.log1p(seen)), 255)
            readings.append(reading)
            facts.append(_FACT.pack(tags, min(max(int(level), probability > 0), 255), count))
        return cls(lemma, b"".join(readings), b"".join(facts))

    @classmethod
    def of(cls, analyses: Collection[Analysis]) -> "Candidates":
        """One candidate for each distinct reading, the likeliest first."""
        tags: dict[bytes, int] = {}
        total: dict[bytes, float] = {}
        by_lemma: dict[str, float] = {}
        for reading, features, probability, _, _, lemma, _, _, _ in analyses:
            tags[reading] = tags.get(reading, 0) | features
            total[reading] = total.get(reading, 0) + probability
            by_lemma[lemma] = by_lemma.get(lemma, 0) + probability
        ranked = sorted(total, key=total.__getitem__, reverse=True)
        lemma = bare(max(by_lemma, key=by_lemma.__getitem__))
        return cls.pack([Proposal(x, tags[x], total[x]) for x in ranked], lemma)

    @property
    def size(self) -> int:
        return len(self.facts) // _FACT.size

    def unpack(self) -> list[Proposal]:
        length = len(self.readings) // (self.size or 1)
        return [
            Proposal(
                self.readings[i * length : (i + 1) * length], tags, _PROBABILITIES[p], _COUNTS[n]
            )
            for i, (tags, p, n) in enumerate(_FACT.iter_unpack(self.facts))
        ]

    def tags_of(self, reading: bytes) -> int:
        """The tags of a reading; none if it is no candidate."""
        for i, (tags, _, _) in enumerate(_FACT.iter_unpack(self.facts)):
            if self.readings.startswith(reading, i * len(reading)):
                return int(tags)
        return 0

    def any_tagged(self, wanted: int) -> bool:
        return any(tags & wanted for tags, _, _ in _FACT.iter_unpack(self.facts))

    def fitting(self, letters: str, hints: bytes) -> "Candidates":
        """Those that agree with the typed marks, or else with all but a typed ending.

        A pausal or mistaken ending does not make a known word unknown.
        """
        parts = self._parts(len(letters))
        kept = {x: facts for x, facts in parts if fits(letters, hints, x)}
        if not kept and hints[-1]:
            stems = [(x, facts) for x, facts in parts if fits(letters, hints[:-1] + b"\0", x)]
            for reading, facts in stems:
                kept.setdefault(nearest_fit(letters, hints, reading), facts)
        return Candidates(self.lemma, b"".join(kept), b"".join(kept.values()))

    def bent(self, letters: str, hints: bytes) -> "Candidates":
        """The first of them, changed just enough to agree with the typed marks."""
        reading, facts = self._parts(len(letters))[0]
        return Candidates(self.lemma, nearest_fit(letters, hints, reading), facts)

    def _parts(self, length: int) -> list[tuple[bytes, bytes]]:
        width = _FACT.size
        return [
            (self.readings[i * length : (i + 1) * length], self.facts[i * width : (i + 1) * width])
            for i in range(self.size)
        ]


def fact_table(packed: Sequence[bytes]) -> tuple[NDArray[np.void], Ragged]:
    """The facts of several words' candidates as one array, and which word each belongs to."""
    sizes = np.fromiter(map(len, packed), np.intp) // _FACT.size
    return np.frombuffer(b"".join(packed), _FACTS), Ragged.sized(sizes)


class Stage(Protocol):
    def propose(self, words: Collection[str]) -> Mapping[str, Candidates]:
        """Candidates for those of the words that this stage knows."""
