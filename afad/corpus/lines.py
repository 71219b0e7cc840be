"""Shards that hold a record on each line: plain text and JSON Lines."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

from afad.corpus import json_lines
from afad.corpus.compression import COMPRESSIONS, DAMAGE, NONE
from afad.corpus.pieces import PIECE, DiacritizeMany, Piece, Result
from afad.corpus.records import BadRecordError, Opened, plain, rewritten
from afad.errors import InputError
from afad.files import Decoded, opened
from afad.script.passages import batches

_SAMPLE = 1 << 20
_ARABIC_IN_UTF8 = re.compile(rb"(?:[\xd8\xd9][\x80-\xbf]){2}[\xd8\xd9\s]|\\u06")

Numbered = tuple[int, str]


class LineShard:
    """With a `column`, each line is a JSON object."""

    def __init__(self, path: Path, column: str | None, encoding: str | None) -> None:
        self._path = path
        self._column = column
        self._given_encoding = encoding
        self._compression = COMPRESSIONS.get(path.suffix.lower(), NONE)

    def pieces(self) -> Iterator[Piece]:
        try:
            yield from self._pieces(self._encoding())
        except (*DAMAGE, UnicodeError) as error:
            raise InputError(f"Cannot read {self._path}: it is damaged ({error}).") from error

    def write(self, stream: BinaryIO, done: Iterable[tuple[Piece, Any]]) -> None:
        stream.writelines(content for _, content in done)

    def _pieces(self, encoding: str) -> Iterator[Piece]:
        column, size = self._column, self._path.stat().st_size
        open_record = _open_text if column is None else partial(json_lines.open_field, column)
        packing = _Packing(str(self._path), encoding, self._compression.compress)
        with (
            opened(self._path) as raw,
            io.TextIOWrapper(self._compression.open(raw), encoding, packing.errors, "") as text,
        ):
            records = _passages_of_long_lines(text) if column is None else enumerate(text, 1)
            for index, group in enumerate(_groups(records)):
                if column is not None and index == 0:
                    json_lines.check_start(column, (line for _, line in group), str(self._path))
                task = partial(_diacritize, group, open_record, packing)
                yield Piece(task, raw.tell() / size if size else 1)

    def _encoding(self) -> str:
        with opened(self._path) as raw, self._compression.open(raw) as stream:
            # Damage would mislead the detector, and must cost no more than its own line.
            evident = "utf-8" if _ARABIC_IN_UTF8.search(stream.read(_SAMPLE)) else None
            known = self._given_encoding or evident
            stream.seek(0)
            source = Decoded(stream, str(self._path), known)
            try:
                all(map(str.isascii, source))
            except InputError:
                if not known:
                    raise
        return source.encoding or "utf-8"


@dataclass(frozen=True)
class _Packing:
    name: str
    encoding: str
    compress: Callable[[bytes], bytes]

    @property
    def errors(self) -> str:
        """The handler by which what cannot be decoded comes back as it was."""
        wide = self.encoding.startswith(("utf-16", "utf-32"))
        return "surrogatepass" if wide else "surrogateescape"

    def pack(self, text: str) -> bytes:
        try:
            return self.compress(text.encode(self.encoding, self.errors))
        except UnicodeEncodeError as error:
            raise InputError(
                f"{self.name} is in {self.encoding}, which has no {text[error.start]!r}."
                " Save it as UTF-8."
            ) from error


def _diacritize(
    lines: list[Numbered],
    open_record: Callable[[str], Opened],
    packing: _Packing,
    diacritize_many: DiacritizeMany,
) -> Result:
    new_lines, bad = rewritten(lines, "line", open_record, diacritize_many)
    return Result(packing.pack("".join(new_lines)), bad)


def _open_text(line: str) -> Opened:
    if "\0" in line:
        raise BadRecordError("holds binary data")
    return plain(line)


def _passages_of_long_lines(text: io.TextIOBase) -> Iterator[Numbered]:
    """Lines. A long one comes as its passages, which are read apart in any case."""

    def rest_of(part: str) -> Iterator[str]:
        while not part.endswith(("\n", "\r")) and (part := text.readline(PIECE)):
            yield part

    for number, start in enumerate(iter(lambda: text.readline(PIECE), ""), 1):
        if len(start) < PIECE:
            yield number, start
        else:
            for passage in chain.from_iterable(batches(chain([start], rest_of(start)))):
                yield number, "".join(passage)


def _groups(lines: Iterable[Numbered]) -> Iterator[list[Numbered]]:
    group: list[Numbered] = []
    size = 0
    for line in lines:
        if size >= PIECE:
            yield group
            group, size = [], 0
        group.append(line)
        size += len(line[1])
    yield group
