"""Draws lines, roughens them as real input is rough, and lays them out as the network's batch."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from afad.errors import InputError
from afad.morphology import tags
from afad.morphology.stems import without_hamza
from afad.ragged import Ragged, joined
from afad.ranking import features
from afad.ranking.features import WordInput
from afad.script.marks import (
    DAMMA,
    IS_DOUBLED,
    LABEL_COUNT,
    MADDA,
    TYPED_SHADDA,
    TYPED_SUKUN,
    UNKNOWN,
    VOWEL_OF,
)
from afad.stages.candidates import Candidates, Stage
from afad.training.corpus import Form, settle_helping_vowel
from afad.training.recipe import Source

_VOCABULARY = {"words": 32_000, "lemmas": 16_000}
_PUNCTUATION = frozenset('.,:;?!"()-')

# The share of lines that get each kind of roughness.
_WITHOUT_PUNCTUATION = 0.15
_WITHOUT_FULL_STOP = 0.25
_WITHOUT_HAMZAS = 0.08
_WITH_HINTS = 0.1
_WITH_LONE_WORD = 0.3  # these lend a word to a line of its own, as in a list or a heading
_PASSIVES_MARKED = 0.12  # writers who type no other mark type a passive's damma
# The share of word types that lose each kind of knowledge.
_WITHOUT_ENTRY = (0.2, 0.1)
_WITHOUT_MORPHOLOGY = 0.02

Arrays = dict[str, NDArray[Any]]
_ONE_HOT = np.eye(UNKNOWN + 1, LABEL_COUNT, dtype=np.float32)


class Example(NamedTuple):
    """One token, and what the network should say about it."""

    letters: str
    hints: bytes
    reading: bytes
    doubt: bytes = b""
    """For each letter, a teacher's second choice and that label's share of 255."""


class Words:
    """The candidates of every word met so far."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._known: dict[str, Candidates] = {}

    def lookup(self, spellings: Sequence[str]) -> list[Candidates]:
        new = {spelling for spelling in spellings if spelling not in self._known}
        self._known |= dict.fromkeys(new, Candidates()) | dict(self._stage.propose(new))
        return [self._known[spelling] for spelling in spellings]


def choose_vocabulary(sources: Sequence[Source], words: Words) -> list[str]:
    counts: Counter[str] = Counter()
    for source in sources:
        for (letters, _), count in source.text.counts():
            counts[letters] += count * source.weight  # type: ignore[assignment]
    common = [word for word, _ in counts.most_common(5 * _VOCABULARY["words"])]
    lemmas: Counter[str] = Counter()
    for word, candidates in zip(common, words.lookup(common), strict=True):
        if candidates.lemma:
            lemmas[features.LEMMA_SIGN + candidates.lemma] += counts[word]
    return ["", *common[: _VOCABULARY["words"]], *dict(lemmas.most_common(_VOCABULARY["lemmas"]))]


class Sampler:
    """Random lines of the sources. A draw depends on its generator alone, so runs can resume."""

    def __init__(self, sources: Sequence[Source], words: Words) -> None:
        self._words = words
        self._texts = [source.text for source in sources]
        self._lines = [np.flatnonzero(text.vocalized_lines()) for text in self._texts]
        weights = np.array([x.weight * len(y) for x, y in zip(sources, self._lines, strict=True)])
        if not weights.sum():
            raise InputError("There is no vocalized Arabic in these files to learn from.")
        self._shares = weights / weights.sum()
        self._examples: dict[Form, Example] = {}
        self._tags: dict[Form, int] = {}

    def draw(self, size: int, random: np.random.Generator) -> list[list[Example]]:
        """Lines with `size` tokens in all. The last is cut short."""
        drawn: list[tuple[list[Form], list[bytes] | None]] = []
        total = 0
        for source in self._sources(random):
            text, lines = self._texts[source], self._lines[source]
            forms, doubts = text.line(lines[random.integers(len(lines))])
            kept = _punctuation_kept(forms, random)
            drawn.append(([forms[i] for i in kept], doubts and [doubts[i] for i in kept]))
            total += len(kept)
            if total >= size:
                break
        self._study({form for forms, _ in drawn for form in forms})
        lone = [
            ([form], None)
            for form in (forms[random.integers(len(forms))] for forms, _ in drawn)
            if random.random() < _WITH_LONE_WORD and _stands_alone(self._tags[form])
        ]
        drawn += lone
        lines_drawn = []
        for number in random.permutation(len(drawn)):
            if size > 0:
                forms, doubts = drawn[number]
                lines_drawn.append(self._roughen(forms, doubts, random)[:size])
                size -= len(lines_drawn[-1])
        return lines_drawn

    def _study(self, forms: set[Form]) -> None:
        new = [form for form in forms if form not in self._examples]
        for form, found in zip(new, self._words.lookup([x for x, _ in new]), strict=True):
            letters, reading = form
            reading = settle_helping_vowel(reading, found) if reading else bytes([UNKNOWN])
            self._examples[form] = Example(letters, bytes(len(letters)), reading)
            self._tags[form] = found.tags_of(reading)

    def _sources(self, random: np.random.Generator) -> Iterator[int]:
        while True:
            yield from random.choice(len(self._shares), 256, p=self._shares).tolist()

    def _roughen(
        self, forms: list[Form], doubts: list[bytes] | None, random: np.random.Generator
    ) -> list[Example]:
        line = [self._examples[form] for form in forms]
        for i, form in enumerate(forms):
            passive = self._tags[form] & tags.PASSIVE and DAMMA in line[i].reading
            if passive and random.random() < _PASSIVES_MARKED:
                hints = bytearray(line[i].hints)
                hints[line[i].reading.index(DAMMA)] = DAMMA
                line[i] = line[i]._replace(hints=bytes(hints))
        if doubts:
            line = [x._replace(doubt=doubt) for x, doubt in zip(line, doubts, strict=True)]
        if random.random() < _WITHOUT_HAMZAS:
            line = [
                x._replace(letters=without_hamza(x.letters)) if chance < 0.8 else x
                for x, chance in zip(line, random.random(len(line)), strict=True)
            ]
        if random.random() < _WITH_HINTS:
            share = random.random() ** 2
            line = [_hinted(x, random) if random.random() < share else x for x in line]
        return line


def _stands_alone(found: int) -> bool:
    """Whether a reading with these tags is one that a word on its own could have."""
    if found & tags.NOMINAL:
        ungoverned = found & (tags.NOMINATIVE | tags.PREPOSITION)
        return bool(ungoverned and found & (tags.INDEFINITE | tags.DEFINITE | tags.SUFFIXED))
    return bool(found & (tags.PERFECT | tags.NOMINATIVE))


def _punctuation_kept(forms: list[Form], random: np.random.Generator) -> list[int]:
    chance = random.random()
    kept = list(range(len(forms)))
    if chance < _WITHOUT_PUNCTUATION:
        return [i for i in kept if forms[i][0] not in _PUNCTUATION]
    if chance < _WITHOUT_PUNCTUATION + _WITHOUT_FULL_STOP and forms[-1][0] in _PUNCTUATION:
        return kept[:-1]
    return kept


def _hinted(example: Example, random: np.random.Generator) -> Example:
    """The example with some of its marks typed: a few letters, or nearly all."""
    share = 0.95 if random.random() < 0.25 else 0.3
    hints = bytearray(len(example.letters))
    for i, (letter, label) in enumerate(zip(example.letters, example.reading, strict=True)):
        chance = random.random() / share
        if label in (MADDA, UNKNOWN) or (not label and letter in "اىوي"):
            continue
        if chance < 1:
            hints[i] = VOWEL_OF[label] or TYPED_SUKUN
        if IS_DOUBLED[label] and 0.07 < chance < 2:
            hints[i] += TYPED_SHADDA
    return example._replace(hints=bytes(hints))


def lay_out(
    lines: Sequence[Sequence[Example]], rows: int, words: Words, vocabulary: Mapping[str, int]
) -> Arrays:
    """The lines end to end, folded into `rows` equal rows: no padding to pay for."""
    tokens = [token for line in lines for token in line]
    numbers: dict[tuple[str, bytes], int] = {}
    types = np.array([numbers.setdefault(token[:2], len(numbers)) for token in tokens])
    inputs = [
        WordInput(letters, hints, found.fitting(letters, hints) if any(hints) else found)
        for (letters, hints), found in zip(
            numbers, words.lookup([x for x, _ in numbers]), strict=True
        )
    ]
    type_letters = Ragged.of(x.letters for x in inputs)
    letters = Ragged.sized(type_letters.sizes[types])
    places = np.arange(len(tokens)).reshape(-1, rows).T.flatten()
    flat = features.encoder_input(inputs, vocabulary)._asdict() | {
        "letters": type_letters.starts[types][letters.row] + letters.column,
        "slots": features.context_slots(letters, places),
        "targets": _targets(tokens),
    }
    return {name: _rounded_up(array) for name, array in flat.items()} | {
        "layout": types.reshape(rows, -1).T,
        "edges": features.edges(Ragged.of(lines)).reshape(rows, -1).T,
    }


def _rounded_up(array: NDArray[Any]) -> NDArray[Any]:
    """Zeros at the end, up to one of a few sizes: the CPU kernels compile anew for each size."""
    step = 1 << max(len(array).bit_length() - 5, 0)
    return np.pad(array, [(0, -len(array) % step)] + [(0, 0)] * (array.ndim - 1))


def _targets(tokens: Sequence[Example]) -> NDArray[np.float32]:
    """A distribution over the labels for each letter; zeros where the label is unknown."""
    doubts = joined(x.doubt or bytes(2 * len(x.letters)) for x in tokens).reshape(-1, 2)
    first, share = _ONE_HOT[joined(x.reading for x in tokens)], doubts[:, 1:] / np.float32(255)
    return np.asarray(first * (1 - share) + _ONE_HOT[doubts[:, 0]] * share, np.float32)


def forget(batch: Arrays, random: np.random.Generator) -> None:
    """Hide some words' identity and analyses, so that the network copes with unknown words."""
    batch["entries"][random.random(batch["entries"].shape) < _WITHOUT_ENTRY] = 0
    hidden = random.random(len(batch["entries"])) < _WITHOUT_MORPHOLOGY
    batch["features"][hidden[batch["word_of_letter"]], features.MORPHOLOGY_FEATURES] = 0
    batch["entries"][hidden] = 0
