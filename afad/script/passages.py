"""Cuts text into passages: the runs of tokens that are read together.

A passage is a line, or part of a long one. The cuts depend neither on marks nor on how the
text arrives, so a stream, a string and a second pass all see the same passages.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from afad.script.tokens import ANY_LETTER, ANY_MARK, INVISIBLE, TATWEEL

Passage = list[str]
"""Gaps and tokens in turn, with a gap at each end. Joined, they are the text."""

LONGEST_PASSAGE = 200  # tokens
BATCH = 1 << 16  # characters
_HELD_BACK = 4  # passages at the end of an unfinished line, which more text could still change
_SENTENCE_ENDS = frozenset(".!?؟…")
_PAUSES = frozenset("،,؛;:")

# Every repeat is bounded, so that no input makes the search quadratic or a token huge.
_IN_WORD = f"{ANY_LETTER}{ANY_MARK}{TATWEEL}"
_TOKENS = (
    f"[{ANY_LETTER}][{_IN_WORD}]{{0,999}}(?:[{INVISIBLE}]{{1,3}}[{_IN_WORD}]{{1,99}}){{0,30}}"
    r"|\d{1,99}(?:[.,:٫٬]\d{1,99}){0,9}"
    rf"|[^\W\d_{_IN_WORD}]{{1,999}}"
    rf"|\.{{1,99}}|[^\s{INVISIBLE}]|[\s{INVISIBLE}]{{99}}"
)
_NAME = rf"[\w{ANY_MARK}]"
_ADDRESSES = (
    r"(?:[A-Za-z][A-Za-z0-9+.-]{0,15}://|[Ww]{3}\.|[A-Za-z]:\\"
    r"|[A-Za-z0-9-]{1,63}\.[A-Za-z]{2,24}/)[^\s<>\"«»]{1,4000}"
    rf"|[\w.+-]{{1,64}}@{_NAME}[\w.{ANY_MARK}-]{{0,254}}"
    rf"|[#@]{_NAME}{{1,254}}"
)
_TOKEN = re.compile(f"({_TOKENS})")
_TOKEN_OR_ADDRESS = re.compile(f"({_ADDRESSES}|{_TOKENS})")
_MAY_HOLD_ADDRESS = re.compile(r"[@#/\\]|[Ww]\.")
_LINE_BREAKS = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"  # those of str.splitlines


def split(line: str) -> Passage:
    """The gaps and tokens of one line, however long."""
    return (_TOKEN_OR_ADDRESS if _MAY_HOLD_ADDRESS.search(line) else _TOKEN).split(line)


class _Cutter:
    """Cuts one text that arrives in pieces of any size. It holds back what is not yet whole."""

    def __init__(self) -> None:
        self._unfinished = ""

    def feed(self, chunk: str) -> Iterator[list[Passage]]:
        for start in range(0, len(chunk), BATCH):
            lines = (self._unfinished + chunk[start : start + BATCH]).splitlines(keepends=True)
            self._unfinished = "" if lines[-1][-1] in _LINE_BREAKS else lines.pop()
            batch = [passage for line in lines for passage in _cut(split(line))]
            if len(self._unfinished) > BATCH:
                parts = _cut(split(self._unfinished))
                batch += parts[:-_HELD_BACK]
                self._unfinished = "".join(chain.from_iterable(parts[-_HELD_BACK:]))
            if batch:
                yield batch

    def finish(self) -> Iterator[list[Passage]]:
        if self._unfinished:
            yield _cut(split(self._unfinished))


def batches_by_chunk(chunks: Iterable[str]) -> Iterator[Iterator[list[Passage]]]:
    """The batches that each chunk completes. Use them up before asking for the next chunk's."""
    cutter = _Cutter()
    yield from map(cutter.feed, chunks)
    yield cutter.finish()


def batches(chunks: Iterable[str]) -> Iterator[list[Passage]]:
    """The passages of a text that arrives in pieces of any size, as soon as they are whole."""
    return chain.from_iterable(batches_by_chunk(chunks))


def with_offsets(batches: Iterable[list[Passage]]) -> Iterator[tuple[list[Passage], int]]:
    """Each batch of a text, and where in the text it starts."""
    start = 0
    for batch in batches:
        yield batch, start
        start += sum(map(len, chain.from_iterable(batch)))


def passages(text: str) -> list[Passage]:
    return list(chain.from_iterable(batches([text])))


def grouped(texts: Iterable[str]) -> Iterator[list[str]]:
    """Runs of separate texts that fill one batch. A longer text goes alone."""
    group: list[str] = []
    size = 0
    for text in texts:
        if group and size + len(text) > BATCH:
            yield group
            group, size = [], 0
        group.append(text)
        size += len(text) + 1
    if group:
        yield group


def _cut(pieces: Passage) -> list[Passage]:
    """Divide a long line after a sentence if possible, else after a pause, else anywhere."""
    parts, start = [], 0
    while len(pieces) - start > 2 * LONGEST_PASSAGE + 1:
        ends = range(start + 2 * LONGEST_PASSAGE - 1, start + LONGEST_PASSAGE // 2, -2)
        stops = (i for kind in (_SENTENCE_ENDS, _PAUSES) for i in ends if pieces[i] in kind)
        end = next(stops, ends[0]) + 1
        parts.append([*pieces[start:end], ""])
        start = end
    return [*parts, pieces[start:]]
