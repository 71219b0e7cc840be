"""A stem is a word without its clitics. An analysis is one way to read a whole word."""

import struct
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

_ENDING = struct.Struct("<BI")
_WITHOUT_HAMZA = str.maketrans("أإآ", "ااا")


class Stem(NamedTuple):
    spelling: str
    reading: bytes
    """The labels of all letters but the last."""
    endings: bytes
    """The labels that the last letter can take, each with its tags: see `pack_endings`."""
    probability: float
    lemma: str
    root: str | None = None
    pattern: str | None = None


class Analysis(NamedTuple):
    reading: bytes
    tags: int
    probability: float
    prefix_length: int
    suffix_length: int
    lemma: str
    root: str | None = None
    pattern: str | None = None
    pos: str | None = None
    """Given where the tags do not tell it."""


def without_hamza(letters: str) -> str:
    """The key under which a stem is found, whether or not its hamzas are typed."""
    return letters.translate(_WITHOUT_HAMZA)


def pack_endings(endings: Iterable[tuple[int, int]]) -> bytes:
    return b"".join(_ENDING.pack(*ending) for ending in sorted(set(endings)))


@cache
def unpack_endings(packed: bytes) -> tuple[tuple[int, int], ...]:
    return tuple(_ENDING.iter_unpack(packed))
