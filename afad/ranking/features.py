"""What the context network is told about each word. Training and inference both call this."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from afad.morphology.tags import GRAMMAR_BITS
from afad.ragged import Indices, Ragged, joined
from afad.script.marks import HINT_COUNT, LABEL_COUNT, LETTERS
from afad.script.tokens import SYMBOLS
from afad.stages.candidates import PROBABILITIES, Candidates, fact_table

_ALPHABET = LETTERS + SYMBOLS
_LETTER_CODES = np.zeros(ord(max(_ALPHABET)) + 1, np.intp)
_LETTER_CODES[list(map(ord, _ALPHABET))] = range(len(_ALPHABET))

_PLACES = 10
_WIDTHS = (len(_ALPHABET), HINT_COUNT, _PLACES, _PLACES, LABEL_COUNT, LABEL_COUNT, GRAMMAR_BITS, 2)
_HINT, _FROM_START, _FROM_END, _ALLOWED, _SHARES, _TAGS, _FREQUENCY, FEATURE_COUNT = np.cumsum(
    _WIDTHS
).tolist()
MORPHOLOGY_FEATURES = slice(_ALLOWED, FEATURE_COUNT)
FULL = 255  # features are bytes, and this one stands for 1
NEIGHBOURS = (-1, 1, -2, 2)
LEMMA_SIGN = "="  # sets a lemma apart from a word in the vocabulary

# The network sees shares of this root of the probabilities, which keeps rare readings visible.
_WEIGHTS = np.sqrt(PROBABILITIES).astype(np.float32)


class WordInput(NamedTuple):
    letters: str
    hints: bytes
    candidates: Candidates


class EncoderInput(NamedTuple):
    features: NDArray[np.uint8]
    """A row for each letter of each word."""
    neighbours: NDArray[np.bool_]
    """For each letter, which of its NEIGHBOURS are in the same word."""
    word_of_letter: Indices
    landmarks: Indices
    """The first, middle and last letter of each word."""
    entries: Indices
    """The vocabulary numbers of each word and of its lemma; 0 is unknown."""


def encoder_input(words: Sequence[WordInput], vocabulary: Mapping[str, int]) -> EncoderInput:
    spellings, hints, candidates = zip(*words, strict=True)
    letters = Ragged.of(spellings)
    from_start = letters.column
    from_end = letters.sizes[letters.row] - 1 - from_start
    features = np.zeros((len(from_start), FEATURE_COUNT), np.uint8)
    columns = [
        _LETTER_CODES[np.frombuffer("".join(spellings).encode("utf-16-le"), "<u2")],
        _HINT + joined(hints),
        _FROM_START + np.minimum(from_start, _PLACES - 1),
        _FROM_END + np.minimum(from_end, _PLACES - 1),
    ]
    features[np.arange(len(features)), columns] = FULL
    _add_morphology(features, letters, candidates)
    number = vocabulary.get
    entries = [
        [number(spelling, 0) for spelling in spellings],
        [number(LEMMA_SIGN + x.lemma, 0) for x in candidates],
    ]
    return EncoderInput(
        features,
        np.array([(from_start if x < 0 else from_end) >= abs(x) for x in NEIGHBOURS]).T,
        letters.row,
        np.array([letters.starts, letters.starts + letters.sizes // 2, letters.lasts]).T,
        np.array(entries, np.intp).T,
    )


def _add_morphology(
    features: NDArray[np.uint8], letters: Ragged, candidates: Sequence[Candidates]
) -> None:
    _, readings, packed_facts = zip(*candidates, strict=True)
    facts, by_word = fact_table(packed_facts)
    if not len(facts):
        return
    weights = _WEIGHTS[facts["probability"]]
    totals = np.bincount(by_word.row, weights, len(candidates))
    shares = FULL * weights / np.maximum(totals, 1e-30)[by_word.row]

    labels = Ragged.sized(letters.sizes[by_word.row])
    cells = (letters.starts[by_word.row][labels.row] + labels.column) * LABEL_COUNT
    by_label = np.bincount(
        cells + joined(readings), shares[labels.row], len(features) * LABEL_COUNT
    )
    by_label = by_label.reshape(-1, LABEL_COUNT)
    features[:, _ALLOWED:_SHARES] = (by_label > 0) * np.uint8(FULL)
    features[:, _SHARES:_TAGS] = by_label + 0.5

    known = np.flatnonzero(by_word.sizes)
    firsts = by_word.starts[known]
    tag_bytes = np.ascontiguousarray(facts["tags"]).view(np.uint8).reshape(-1, 4)
    bits = np.unpackbits(tag_bytes, axis=1, count=GRAMMAR_BITS, bitorder="little")
    whole = np.zeros((len(candidates), FEATURE_COUNT - _TAGS), np.uint8)
    # Shares round down, so that their sum fits a byte.
    whole[known, :-2] = np.add.reduceat(
        bits * shares.astype(np.uint8)[:, None], firsts, dtype=np.uint8
    )
    whole[known, -2] = np.maximum.reduceat(facts["probability"], firsts)
    whole[:, -1] = FULL * (totals > 0)
    features[:, _TAGS:] = whole[letters.row]


def edges(lines: Ragged) -> Indices:
    """For each token: 1 if it opens its line, plus 2 if it closes it."""
    flags = np.zeros(len(lines.row), np.intp)
    flags[lines.starts] = 1
    flags[lines.lasts] += 2
    return flags


def context_slots(letters: Ragged, places: Indices) -> Indices:
    """Which output of the context layers each letter reads. A word's last letter has its own."""
    slots = 2 * places[letters.row]
    slots[letters.lasts] += 1
    return slots
