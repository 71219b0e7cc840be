"""Counts bigrams: smoothed ones and common phrases for the cascade, and the collocations."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from afad.ranking.hmm import PHRASE_LENGTH
from afad.ranking.ngrams import BOUNDARY, NOTHING, Keys, Values, pack, pair, state
from afad.script.marks import UNKNOWN
from afad.stages.candidates import Candidates
from afad.stages.statistical import Statistical
from afad.training.corpus import Form, settle_helping_vowel
from afad.training.lexicon.collocations import collocation_table
from afad.training.recipe import Source
from lexicon_db import ngrams as schema
from lexicon_db.lexicon import Lexicon
from lexicon_db.shipped import writing

_KEPT = {"word_word": 900_000, "word_class": 350_000, "class_class": 150_000}
_DISCOUNT = 0.75  # of one sighting, whatever its source's weight
_PHRASE_COUNT = 25
_PHRASE_AGREEMENT = 0.97

_Numbers = NDArray[np.int64]


def build_ngrams(folder: Path, sources: Sequence[Source], lexicon: Lexicon) -> None:
    forms, keys, streams = _states(sources, lexicon)
    weights = [source.weight for source in sources]
    (first, second), counts, sightings = _count(streams, weights, 2)
    words, classes = keys.T
    tables = {}
    for kind, left, right in (
        ("word_word", words, words),
        ("word_class", words, classes),
        ("class_class", classes, classes),
    ):
        tables[kind] = _smooth(left[first], right[second], counts, sightings, _KEPT[kind])
    names, numbers = np.unique(classes[second], return_inverse=True)
    unigrams = pair(NOTHING, names), np.bincount(numbers, counts) / counts.sum()
    tables["class_class"].append(unigrams)

    path = folder / schema.FILE_NAME
    partial = path.with_suffix(".partial")
    partial.unlink(missing_ok=True)
    with writing(partial, schema.metadata, schema.FORMAT_VERSION) as connection:
        for kind, parts in tables.items():
            packed = pack(*map(np.concatenate, zip(*parts, strict=True)))
            connection.execute(schema.ngrams.insert(), {"kind": kind, "packed": packed})
        packed = collocation_table(forms, (first, second), counts, sightings)
        connection.execute(schema.ngrams.insert(), {"kind": schema.COLLOCATIONS, "packed": packed})
        if phrases := list(_phrases(forms, streams, weights)):
            connection.execute(schema.phrases.insert(), phrases)
    partial.replace(path)


def _states(sources: Sequence[Source], lexicon: Lexicon) -> tuple[list[Form], Keys, list[_Numbers]]:
    """Every state with its two keys, and each source as state numbers.

    State 0 is the boundary between lines, and -1 stands for a word whose reading is unknown.
    """
    spellings = {letters for source in sources for letters, _ in source.text.forms}
    stored = Statistical(lexicon).propose(spellings)
    numbers: dict[Form, int] = {("\n", b""): 0}
    forms, keys, streams = list(numbers), [(BOUNDARY, BOUNDARY)], []
    for source in sources:
        renumbered = []
        for letters, reading in source.text.forms:
            if UNKNOWN not in reading and (letters, reading) not in numbers:
                numbers[letters, reading] = len(numbers)
                known = stored.get(letters, Candidates())
                settled = reading and settle_helping_vowel(reading, known)
                forms.append((letters, settled))
                keys.append(state(letters, settled, known.tags_of(settled)))
            renumbered.append(numbers.get((letters, reading), -1))
        streams.append(
            np.insert(np.array(renumbered)[source.text.tokens], source.text.line_starts, 0)
        )
    return forms, np.array(keys, np.uint64), streams


def _count(
    streams: list[_Numbers], weights: list[float], length: int
) -> tuple[tuple[_Numbers, ...], Values, Values]:
    """The distinct n-grams, their weighted counts and their plain counts."""
    shape = (max(int(stream.max()) for stream in streams) + 1,) * length
    codes, plain, weighted = [], [], []
    for stream, weight in zip(streams, weights, strict=True):
        columns = np.array([stream[i : len(stream) - length + 1 + i] for i in range(length)])
        known = columns[:, columns.min(0) >= 0]
        distinct, counts = np.unique(np.ravel_multi_index(tuple(known), shape), return_counts=True)
        codes.append(distinct)
        plain.append(counts)
        weighted.append(counts * weight)
    distinct, numbers = np.unique(np.concatenate(codes), return_inverse=True)
    totals = (np.bincount(numbers, np.concatenate(x)).astype(float) for x in (weighted, plain))
    return np.unravel_index(distinct, shape), next(totals), next(totals)


def _smooth(
    first: Keys, second: Keys, counts: Values, sightings: Values, kept: int
) -> list[tuple[Keys, Values]]:
    """Absolute discounting: the commonest pairs' probabilities, and what each history has left."""
    pairs, places, numbers = np.unique(pair(first, second), return_index=True, return_inverse=True)
    counts, sightings = (np.bincount(numbers, x).astype(float) for x in (counts, sightings))
    histories, history = np.unique(first[places], return_inverse=True)
    discounted = counts * (1 - _DISCOUNT / sightings)
    shares = discounted / np.bincount(history, counts)[history]
    best = np.argsort(-discounted, kind="stable")[:kept]
    used = np.bincount(history[best], shares[best], len(histories)).astype(float)
    return [(pairs[best], shares[best]), (pair(histories[used > 0], NOTHING), 1.0 - used[used > 0])]


def _phrases(
    forms: list[Form], streams: list[_Numbers], weights: list[float]
) -> Iterator[dict[str, object]]:
    columns, _, sightings = _count(streams, weights, PHRASE_LENGTH)
    common = sightings > 1
    found: dict[str, dict[bytes, float]] = defaultdict(dict)
    for *numbers, count in zip(*(x[common].tolist() for x in (*columns, sightings)), strict=True):
        letters, readings = zip(*(forms[number] for number in numbers), strict=True)
        if all(readings):
            found[" ".join(letters)][b"".join(readings)] = count
    for words, counts in found.items():
        usual = max(counts, key=counts.__getitem__)
        if counts[usual] >= max(_PHRASE_COUNT, _PHRASE_AGREEMENT * sum(counts.values())):
            yield {"words": words, "readings": usual}
