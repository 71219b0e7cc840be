"""A smoothed bigram model over readings, which backs off to word classes and their endings.

    P(b | a) = p(a, b) + rest(a) * P(B | a) * P(b | B)
    P(B | a) = p(a, B) + rest'(a) * (p(A, B) + rest(A) * P(B))

Small letters are readings and capitals their classes. Each p is a discounted relative frequency
and each rest is the mass that discounting and pruning left over, so a pair that was never seen
still agrees in case.
"""

from collections.abc import Mapping
from hashlib import blake2b
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from afad.morphology import tags as t
from afad.script.codec import has_article
from afad.script.marks import VOWEL_OF

Keys = NDArray[np.uint64]
Values = NDArray[np.float64]

_STEPS = 8  # a value is one byte: its negated logarithm, in eighths
_KEY_BITS = np.uint64(0xFF_FFFF_FFFF)
_VALUE_BITS = np.uint64(8)
_CLASS_TAGS = t.VERB | t.PASSIVE | t.PREPOSITION | t.CONJUNCTION | t.SUFFIXED


def _hash(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=5).digest())


NOTHING = np.uint64(_hash(""))
"""Pairs with a history to key its leftover mass, and with a class to key its probability."""
BOUNDARY = _hash("\n")


class States(NamedTuple):
    words: Keys
    classes: Keys


def state(letters: str, reading: bytes, tags: int) -> tuple[int, int]:
    """The keys of a reading and of its class. Closed words and symbols are classes themselves."""
    word = _hash(letters + reading.hex())
    if not reading or (tags & t.BY_CLOSED_LIST and not tags & t.SUFFIXED):
        return word, word
    kind = next(
        (x for x in (t.BY_CLOSED_LIST, t.NOUN | t.VERBAL_NOUN, t.ADJECTIVE, t.NAME) if tags & x), 0
    )
    ending = tags & (t.ANY_CASE | t.JUSSIVE) or VOWEL_OF[reading[-1]]
    tanwin = max(VOWEL_OF[label] for label in reading[-2:]) > 3
    return word, _hash(
        str((kind, tags & _CLASS_TAGS, ending, tanwin, has_article(letters, reading)))
    )


def pair(first: Keys | np.uint64, second: Keys | np.uint64) -> Keys:
    keys: Keys = (np.multiply(first, np.uint64(0x9E3779B1)) + second) & _KEY_BITS
    return keys


def pack(keys: Keys, values: Values) -> bytes:
    levels = np.clip(np.round(-_STEPS * np.log(values)), 0, 255).astype(np.uint64)
    return np.sort(keys << _VALUE_BITS | levels).astype("<u8").tobytes()


class _Table:
    def __init__(self, packed: bytes) -> None:
        self._entries = np.frombuffer(packed, "<u8")

    def get(self, first: Keys | np.uint64, second: Keys | np.uint64, default: float) -> Values:
        keys = pair(first, second)
        found = self._entries.take(self._entries.searchsorted(keys << _VALUE_BITS), mode="clip")
        return np.where(
            found >> _VALUE_BITS == keys, np.exp(found.astype(np.uint8) / -_STEPS), default
        )


class BigramModel:
    KINDS = ("word_word", "word_class", "class_class")

    def __init__(self, tables: Mapping[str, bytes]) -> None:
        self._word_word, self._word_class, self._class_class = (
            _Table(tables[kind]) for kind in self.KINDS
        )

    def probability(self, before: States, after: States, shares: Values) -> Values:
        """P(after | before), given each later reading's share of all text."""
        class_share = np.maximum(self._class_class.get(NOTHING, after.classes, 1e-7), shares)
        of_class = class_share
        for table, history in (
            (self._class_class, before.classes),
            (self._word_class, before.words),
        ):
            of_class = (
                table.get(history, after.classes, 0) + table.get(history, NOTHING, 1) * of_class
            )
        rest = self._word_word.get(before.words, NOTHING, 1)
        return (
            self._word_word.get(before.words, after.words, 0)
            + rest * of_class * shares / class_share
        )
