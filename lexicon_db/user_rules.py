"""What an entry or a correction teaches, as the store takes and returns it."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple


class Rule(NamedTuple):
    is_phrase: bool
    key: str
    diacritized: str
    pos: str | None = None
    cues: str | None = None
    """Words of which a sentence must have some for the rule to hold there."""


class StoredRule(NamedTuple):
    key: str
    diacritized: str
    pos: str | None
    cues: str | None
    correction: int | None
    """None if an entry taught it."""
    root: str | None
    pattern: str | None


Teaching = tuple[Sequence[Any], Iterable[Rule]]
"""The fields of an entry or a correction, and the rules that it teaches."""
