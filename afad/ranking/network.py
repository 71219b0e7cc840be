"""Runs the context network: word types once each, then lines in groups of like length."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from afad.models import ModelFolder
from afad.ragged import Ragged, joined
from afad.ranking import features
from afad.ranking.features import WordInput
from afad.script.marks import LABEL_COUNT
from afad.word_types import Line, WordType

# Sizes whose activations stay in the processor's cache.
_WORDS_AT_ONCE = 128
_TOKENS_AT_ONCE = 512


class ContextNetwork:
    def __init__(self, folder: Path, threads: int) -> None:
        model = ModelFolder(folder, "context")
        self._encoder = model.network("encoder.onnx", threads)
        self._sentence = model.network("sentence.onnx", threads)
        entries = model.read("vocabulary.txt").decode().split("\n")
        self._vocabulary = dict(zip(entries, range(len(entries)), strict=True))

    def log_probabilities(self, lines: Sequence[Line]) -> NDArray[np.float32]:
        """A row for each letter of the lines, none of which may be empty."""
        new = list({word for line in lines for word in line if word.encoded is None})
        for start in range(0, len(new), _WORDS_AT_ONCE):
            self._encode(new[start : start + _WORDS_AT_ONCE])
        rows = [np.empty((0, LABEL_COUNT), np.float32)] * (len(lines) + 1)
        for group in _groups(lines):
            for number, result in zip(group, self._read([lines[i] for i in group]), strict=True):
                rows[number] = result
        return np.concatenate(rows)

    def _encode(self, words: list[WordType]) -> None:
        inputs = [WordInput(x.token.letters, x.token.hints, x.candidates) for x in words]
        batch = features.encoder_input(inputs, self._vocabulary)
        vectors, states = self._encoder(batch._asdict())
        for word, vector, (first, _, last) in zip(
            words, vectors, batch.landmarks.tolist(), strict=True
        ):
            word.encoded = vector.tobytes(), states[first : last + 1].tobytes()

    def _read(self, lines: list[Line]) -> list[NDArray[np.float32]]:
        """The first line is the longest."""
        words = list(chain.from_iterable(lines))
        vectors, states = zip(*[word.encoded for word in words], strict=True)
        tokens, letters = Ragged.of(lines), Ragged.of([word.token.letters for word in words])
        shape = len(lines[0]), len(lines)
        padded = np.zeros((*shape, len(vectors[0])), np.int8)
        padded[tokens.column, tokens.row] = joined(vectors).view(np.int8).reshape(len(words), -1)
        edges = np.zeros(shape, np.intp)
        edges[tokens.column, tokens.row] = features.edges(tokens)
        (result,) = self._sentence(
            {
                "words": padded,
                "edges": edges,
                "letters": joined(states).view(np.int8).reshape(len(letters.row), -1),
                "slots": features.context_slots(letters, tokens.column * len(lines) + tokens.row),
                "lengths": tokens.sizes.astype(np.int32),
            }
        )
        bounds = [*letters.starts[tokens.starts].tolist(), len(result)]
        return [result[start:end] for start, end in pairwise(bounds)]


def _groups(lines: Sequence[Line]) -> Iterator[list[int]]:
    """Line numbers, longest first, in groups that need little padding."""
    group: list[int] = []
    for number in sorted(range(len(lines)), key=lambda i: -len(lines[i])):
        width = len(lines[group[0]]) if group else 0
        if width * len(group) >= _TOKENS_AT_ONCE or 8 * len(lines[number]) < 7 * width - 8:
            yield group
            group = []
        group.append(number)
    if group:
        yield group
