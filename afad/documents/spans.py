"""The one way in which every format is diacritized.

A format's reader only says which spans of the source are readable, and which of them form a
passage. Each passage is diacritized whole, and the result is shared out among its spans again.
The source is never serialized anew, so all that lies outside the spans stays as it was.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from afad.documents.alignment import divide
from afad.script.tokens import ANY_LETTER

Rewrite = Callable[[list[str]], Iterable[str]]
"""Gives a new text for each passage."""

_ARABIC = re.compile(f"[{ANY_LETTER}]")


class Span(NamedTuple):
    start: int
    end: int
    text: str
    """What a reader sees there: `ك` for `&#1603;`, a space for a wrapped line."""
    locked: bool = False
    """Whether it only gives context."""


class Readable:
    """The readable parts of a source, added in the order in which they stand."""

    def __init__(self, source: str) -> None:
        self.source = source
        self._passages: list[list[Span]] = [[]]

    def add(self, start: int, end: int, text: str | None = None, *, locked: bool = False) -> None:
        if text is None:
            text = self.source[start:end]
        if text:
            self._passages[-1].append(Span(start, end, text, locked))

    def add_foreign(self, position: int) -> None:
        """Code or a formula in a sentence counts as one foreign word."""
        self.add(position, position, "x", locked=True)

    def end_passage(self) -> None:
        if self._passages[-1]:
            self._passages.append([])

    def rewritten(self, rewrite: Rewrite) -> str:
        pieces: list[str] = []
        done = 0
        for span, text in self._changes(rewrite):
            pieces += self.source[done : span.start], self._written(span, text)
            done = span.end
        return "".join(pieces) + self.source[done:]

    def _changes(self, rewrite: Rewrite) -> Iterator[tuple[Span, str]]:
        arabic = [
            (spans, "".join(span.text for span in spans))
            for spans in self._passages
            if any(_ARABIC.search(span.text) for span in spans if not span.locked)
        ]
        results = rewrite([text for _, text in arabic])
        for (spans, old), new in zip(arabic, results, strict=True):
            if new != old:
                cuts = list(accumulate(len(span.text) for span in spans[:-1]))
                for span, text in zip(spans, divide(old, new, cuts), strict=True):
                    if text != span.text and not span.locked:
                        yield span, text

    def _written(self, span: Span, text: str) -> str:
        """A span keeps its own spelling, and what joins a reference is written as references."""
        spelling = self.source[span.start : span.end]
        if spelling == span.text:
            return text
        before, kept, after = text.partition(span.text)
        if spelling.startswith("&"):
            before, after = (
                x.encode("ascii", "xmlcharrefreplace").decode() for x in (before, after)
            )
        return before + (spelling if kept or span.text.isspace() else "") + after


class Positions:
    """Turns a parser's offsets in UTF-8 bytes into offsets in the text. Near ones cost little."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._byte = self._character = 0

    def __call__(self, byte: int) -> int:
        if byte >= self._byte:
            self._character += len(self._data[self._byte : byte].decode())
        else:
            self._character -= len(self._data[byte : self._byte].decode())
        self._byte = byte
        return self._character
