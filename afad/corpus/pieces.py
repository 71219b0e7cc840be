"""The unit of work, and what a format must offer to be cut into such units."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, BinaryIO, Protocol

PIECE = 1 << 17  # characters: enough to dwarf the cost of a task, and little to wait for at the end

DiacritizeMany = Callable[[Iterable[str]], Iterator[str]]


@dataclass(frozen=True)
class BadRecord:
    place: str
    """Such as `line 3` or `row 3`, counted from 1."""
    reason: str


@dataclass(frozen=True)
class Result:
    content: Any
    bad_records: list[BadRecord]


Task = Callable[[DiacritizeMany], Result]


@dataclass(frozen=True)
class Piece:
    task: Task
    """Goes to a worker."""
    progress: float
    """The share of its shard that has been read."""
    kept: Any = None
    """Stays behind until the result is written."""


class Shard(Protocol):
    def pieces(self) -> Iterator[Piece]:
        """At least one, even of an empty file."""

    def write(self, stream: BinaryIO, done: Iterable[tuple[Piece, Any]]) -> None:
        """Write the content of each piece's result."""
