"""Runs the context network: word types once each, then lines in groups of like length."""

from collections.abc import Iterator
from itertools import pairwise
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from afad.models import ModelFolder
from afad.ragged import Ragged, joined
from afad.ranking import features
from afad.ranking.batch import Batch
from afad.ranking.features import WordInput
from afad.word_types import WordType

# Sizes whose activations stay in the processor's cache.
_WORDS_AT_ONCE = 128
_TOKENS_AT_ONCE = 512


class ContextNetwork:
    def __init__(self, folder: Path) -> None:
        model = ModelFolder(folder, "context")
        self._encoder = model.network("encoder.onnx")
        self._sentence = model.network("sentence.onnx")
        entries = model.read("vocabulary.txt").decode().split("\n")
        self._vocabulary = dict(zip(entries, range(len(entries)), strict=True))

    def log_probabilities(self, batch: Batch) -> NDArray[np.float32]:
        """A row for each letter."""
        new = list({word for word in batch.words if word.encoded is None})
        for start in range(0, len(new), _WORDS_AT_ONCE):
            self._encode(new[start : start + _WORDS_AT_ONCE])
        return np.concatenate([self._sentence(inputs)[0] for inputs in _sentence_inputs(batch)])

    def _encode(self, words: list[WordType]) -> None:
        inputs = [WordInput(x.token.letters, x.token.hints, x.candidates) for x in words]
        batch = features.encoder_input(inputs, self._vocabulary)
        vectors, states = self._encoder(batch._asdict())
        for word, vector, (first, _, last) in zip(
            words, vectors, batch.landmarks.tolist(), strict=True
        ):
            word.encoded = vector.tobytes(), states[first : last + 1].tobytes()


def _sentence_inputs(batch: Batch) -> Iterator[dict[str, NDArray[Any]]]:
    """For each group of lines. Tokens are laid out by their position, then by their line."""
    tokens, letters = batch.tokens, batch.letters
    encoded = [word.encoded for word in batch.words]
    groups = Ragged.sized(np.array(list(_group_sizes(tokens.sizes.tolist()))))
    places = tokens.column * groups.sizes[groups.row][tokens.row] + groups.column[tokens.row]
    edges, slots = features.edges(tokens), features.context_slots(letters, places)
    # Where each group starts among the lines, the tokens and the letters.
    bounds = [(i, tokens.starts[i], letters.starts[tokens.starts[i]]) for i in groups.starts]
    bounds.append((len(tokens.sizes), len(encoded), len(slots)))
    for (top, start, first), (bottom, end, last) in pairwise(bounds):
        lengths = tokens.sizes[top:bottom].astype(np.int32)
        vectors, states = (
            joined(map(itemgetter(i), encoded[start:end])).view(np.int8) for i in (0, 1)
        )
        layout = np.zeros((lengths.max(), len(lengths)), np.intp)
        layout.put(places[start:end], np.arange(end - start))
        yield {
            "words": vectors.reshape(end - start, -1).take(layout, 0),
            "edges": edges[start:end].take(layout),
            "letters": states.reshape(last - first, -1),
            "slots": slots[first:last],
            "lengths": lengths,
        }


def _group_sizes(lengths: list[int]) -> Iterator[int]:
    """Runs of lines that need little padding."""
    size, width = 0, lengths[0]
    for length in lengths:
        if width * size >= _TOKENS_AT_ONCE or not width - width // 12 - 2 <= length <= width:
            yield size
            size, width = 0, length
        size += 1
    yield size
