"""For a word that no earlier stage knows: the best few readings of a letter-level model."""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from afad.models import ModelFolder, Network
from afad.morphology import tags
from afad.ragged import Indices
from afad.script.codec import allowed_labels
from afad.script.marks import LABEL_COUNT, LETTERS, UNKNOWN
from afad.script.tokens import SYMBOLS
from afad.stages.candidates import Candidates, Proposal

ALPHABET = " 0" + LETTERS + re.sub(r"\d", "", SYMBOLS)
LONGEST_SEQUENCE = 100  # characters
_NUMBERS = {letter: number for number, letter in enumerate(ALPHABET)}
_IS_LETTER = np.array([letter in LETTERS for letter in ALPHABET])
_ONE_LABEL = np.eye(1, LABEL_COUNT, dtype=bool)
_PART = re.compile(f"[{LETTERS}]+|.")
_BEAM = 3
_LETTERS_AT_ONCE = 800
_SIGHTINGS = 10  # what a certain reading is worth to a ranker, as a count


class AttentionModel:
    """Decodes single words, or running text if the model was trained on that."""

    def __init__(self, folder: Path) -> None:
        self._folder = ModelFolder(folder, "attention")

    @cached_property
    def _networks(self) -> list[Network]:
        return [self._folder.network(x) for x in ("encoder.onnx", "step.onnx")]

    def decode(self, texts: Collection[str], beam: int) -> dict[str, list[tuple[bytes, float]]]:
        """Each text's likeliest labels, with their log probabilities. See `as_letters`."""
        by_length = defaultdict(list)
        for text in texts:
            by_length[len(text)].append(text)
        found = {}
        for length, alike in by_length.items():
            size = max(_LETTERS_AT_ONCE // length, 1)
            for start in range(0, len(alike), size):
                batch = alike[start : start + size]
                for text, labels, scores in zip(batch, *self._search(batch, beam), strict=True):
                    paths = zip(map(bytes, labels), scores.tolist(), strict=True)
                    found[text] = [path for path in paths if path[1] > -np.inf]
        return found

    def _search(
        self, texts: Sequence[str], beam: int
    ) -> tuple[NDArray[np.uint8], NDArray[np.float32]]:
        encoder, step = self._networks
        letters = letter_numbers(texts)
        memory, keys = encoder({"letters": letters})
        penalties = np.where([_allowed(text) for text in texts], np.float32(0), -np.inf)
        rows = np.arange(len(texts))[:, None]
        paths = np.full((len(texts), 1, letters.shape[1] + 1), UNKNOWN, np.uint8)
        scores = np.zeros((len(texts), 1), np.float32)
        states = np.zeros((len(texts), 1, memory.shape[2]), np.float32)
        for time, is_word in enumerate(_IS_LETTER[letters].T):
            inputs = {"memory": memory, "keys": keys, "time": np.array([time]), "states": states}
            following, states = step(inputs | {"previous": paths[..., time].astype(np.int64)})
            following = following * is_word[:, None, None] + penalties[:, time, None]
            extended = (scores[..., None] + following).reshape(len(texts), -1)
            best = np.argsort(-extended, axis=1, kind="stable")[:, :beam]
            scores, parents = extended[rows, best], best // LABEL_COUNT
            paths, states = paths[rows, parents], states[rows, parents]
            paths[..., time + 1] = np.where(is_word[:, None], best % LABEL_COUNT, UNKNOWN)
        return paths[..., 1:], scores


class Attention:
    def __init__(self, model: AttentionModel) -> None:
        self._model = model

    def propose(self, words: Collection[str]) -> dict[str, Candidates]:
        return {
            word: Candidates.pack(
                Proposal(
                    reading, tags.BY_ATTENTION, seen=_SIGHTINGS * math.exp(score - paths[0][1])
                )
                for reading, score in paths
            )
            for word, paths in self._model.decode(words, _BEAM).items()
        }


def as_letters(tokens: Iterable[str]) -> str:
    """Tokens' letters as one input: a space between them, and 0 for any number."""
    return re.sub(r"\d", "0", " ".join(tokens))


def runs(tokens: Sequence[str]) -> Iterator[slice]:
    """Divide a line's tokens into inputs of at most LONGEST_SEQUENCE characters."""
    start = size = 0
    for i, letters in enumerate(tokens):
        if size + len(letters) > LONGEST_SEQUENCE:
            yield slice(start, i)
            start, size = i, 0
        size += len(letters) + 1
    if tokens:
        yield slice(start, len(tokens))


def letter_numbers(texts: Sequence[str]) -> Indices:
    return np.array([[_NUMBERS[letter] for letter in text] for text in texts], np.int64)


def _allowed(text: str) -> NDArray[np.bool_]:
    """Anything but a letter gets one label, so that it adds no path."""
    return np.concatenate(
        [
            allowed_labels(part, bytes(len(part))) if part[0] in LETTERS else _ONE_LABEL
            for part in _PART.findall(text)
        ]
    )
