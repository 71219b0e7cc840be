"""`Word`: everything that afad knows about one word of a text."""

from dataclasses import dataclass
from typing import NamedTuple


class Alternative(NamedTuple):
    diacritized: str
    confidence: float


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    start: int
    end: int
    diacritized: str
    stage: str
    confidence: float
    alternatives: tuple[Alternative, ...]
    prefix: str | None
    stem: str | None
    suffix: str | None
    root: str | None
    pattern: str | None
    lemma: str | None
    pos: str | None
