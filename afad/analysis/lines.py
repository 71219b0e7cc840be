"""Analyzes a text as it arrives, and places each word by its line."""

import io
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from typing import Any

from afad.analysis.word import Word
from afad.script.passages import batches

Record = dict[str, Any]
"""The fields of a `Word` after its `line`, from 1. `start` and `end` count within that line."""


def records(analyze: Callable[[str], list[Word]], chunks: Iterable[str]) -> Iterator[list[Record]]:
    """The records of the words, as soon as their passages are whole. Memory stays flat."""
    line, column = 1, 0
    for batch in batches(_plain(chunks)):
        texts = ["".join(passage) for passage in batch]
        places = []
        for text in texts:
            places.append((line, column))
            line, column = (line + 1, 0) if text.endswith("\n") else (line, column + len(text))
        # A line for each passage keeps the cuts that were made in a long line.
        starts = list(accumulate((len(text) + 1 for text in texts), initial=0))
        found = []
        for word in analyze("\n".join(texts)):
            i = bisect_right(starts, word.start) - 1
            found.append(_record(word, places[i][0], places[i][1] - starts[i]))
        yield found


def _plain(chunks: Iterable[str]) -> Iterator[str]:
    """Without a byte order mark, and with one kind of line end."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    for number, chunk in enumerate(chunks):
        yield newlines.decode(chunk if number else chunk.removeprefix("\ufeff"))


def _record(word: Word, line: int, shift: int) -> Record:
    return {
        "line": line,
        **{name: getattr(word, name) for name in Word.__slots__},
        "start": word.start + shift,
        "end": word.end + shift,
    }
