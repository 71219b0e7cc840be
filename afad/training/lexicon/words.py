"""Counts the corpus's readings, and merges them with the analyses of the same words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from afad.morphology.stems import without_hamza
from afad.script.marks import UNKNOWN
from afad.stages.candidates import Candidates, Proposal
from afad.stages.grammar import Grammar
from afad.training import corpus
from afad.training.recipe import Source

_STORED_WORDS = 240_000
_PLAIN_WEIGHT = 0.4
_WITHOUT_HAMZA = 0.03
_NOISE = 0.002  # the share of a word's count below which a reading without an analysis is a typo
_BATCH = 20_000

Seen = dict[str, dict[bytes, float]]
"""The weighted count of each reading of each word."""


def count_words(texts: Iterable[corpus.Text]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for text in texts:
        for (letters, reading), count in text.counts():
            if reading:
                counts[letters] += count
    return counts


def count_readings(sources: Sequence[Source]) -> Seen:
    seen: Seen = defaultdict(lambda: defaultdict(float))
    for source in sources:
        for (letters, reading), count in source.text.counts():
            if count and reading and UNKNOWN not in reading:
                seen[letters][reading] += count * source.weight
    return dict(seen)


def word_rows(grammar: Grammar, seen: Seen, in_plain: Counter[str]) -> Iterator[dict[str, Any]]:
    """The most frequent words, in vocalized and in plain text."""
    seen = _with_missing_hamzas(seen, in_plain)
    worth = Counter({word: _PLAIN_WEIGHT * count for word, count in in_plain.items()})
    worth.update({word: sum(readings.values()) for word, readings in seen.items()})
    words = [word for word, _ in worth.most_common(_STORED_WORDS)]
    for start in range(0, len(words), _BATCH):
        batch = words[start : start + _BATCH]
        analysed = grammar.propose(batch)
        for word in batch:
            merged = _merge(analysed.get(word, Candidates()), seen.get(word, {}))
            yield merged._asdict() | {"spelling": word}


def _with_missing_hamzas(seen: Seen, in_plain: Counter[str]) -> Seen:
    """A word that people type without its hamza was seen whenever its proper spelling was."""
    extended = seen.copy()
    for letters, readings in seen.items():
        if (typed := without_hamza(letters)) != letters and typed in in_plain:
            own = extended.get(typed, {})
            extended[typed] = own | {
                x: own.get(x, 0) + _WITHOUT_HAMZA * n for x, n in readings.items()
            }
    return extended


def _merge(analysed: Candidates, seen: Mapping[bytes, float]) -> Candidates:
    proposals = {proposal.reading: proposal for proposal in analysed.unpack()}
    floor = _NOISE * sum(seen.values())
    for written, count in sorted(seen.items(), key=lambda item: -item[1]):
        reading = (
            written if written in proposals else corpus.settle_helping_vowel(written, analysed)
        )
        if known := proposals.get(reading):
            proposals[reading] = known._replace(seen=known.seen + count)
        elif count > floor:
            proposals[reading] = Proposal(reading, 0, 0, count)
    return Candidates.pack(proposals.values(), analysed.lemma)
