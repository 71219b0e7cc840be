"""Reading and writing users' files. A file is replaced in one step, or not at all."""

import codecs
import io
import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from afad.errors import InputError

_CHUNK = 1 << 16
_HEAD = 1 << 10  # where a byte order mark or a declared charset stands
_SAMPLE = 1 << 12
_ASCII_RUN = re.compile(rb"[\0-\x7f]{2,}")
_CERTAIN = 0.95  # the detector's confidence in a declaration
_ADVICE = "Save it as UTF-8, or name its encoding with --encoding."


class Decoded:
    """A stream's text as it arrives, with its line ends and byte order mark untouched."""

    def __init__(self, stream: io.BufferedIOBase, name: str, encoding: str | None = None) -> None:
        self._chunks = iter(lambda: stream.read1(_CHUNK), b"")
        self._name = name
        self._encoding = encoding and codec_name(encoding)

    def __iter__(self) -> Iterator[str]:
        for start in self._chunks:
            if self._encoding or not start.isascii() or b"\0" in start:
                break
            yield start.decode()  # ASCII says nothing yet about the encoding
        else:
            return
        while len(start) < _HEAD and b"\n" not in start and (more := next(self._chunks, b"")):
            start += more
        self._encoding = _keeping_bom(self._encoding or self._detected(start), start)
        try:
            for text in codecs.iterdecode(chain([start], self._chunks), self._encoding):
                if "\0" in text:
                    raise UnicodeError
                yield text
        except UnicodeError as error:
            raise InputError(
                f"{self._name} is a binary file, or text that is not all in {self._encoding}."
            ) from error

    def encode(self, text: str, errors: str = "strict") -> bytes:
        """Text in the stream's own encoding."""
        if not self._encoding and not text.isascii():
            self._encoding = "utf-8"
        try:
            return text.encode(self._encoding or "ascii", errors)
        except UnicodeEncodeError as error:
            raise InputError(
                f"{self._name} is in {self._encoding}, which has no {text[error.start]!r}."
                " Save it as UTF-8."
            ) from error

    def _detected(self, start: bytes) -> str:
        import chardet

        found = chardet.detect(start[:_HEAD] + _ASCII_RUN.sub(b" ", start[_HEAD:])[:_SAMPLE])
        if found["encoding"] is None:
            raise InputError(f"{self._name} is a binary file, not text.")
        encoding = codec_name(found["encoding"])
        if not encoding.startswith(("utf", "cp1256")) and found["confidence"] < _CERTAIN:
            raise InputError(
                f"{self._name} is a binary file, or text that is not clearly UTF-8, UTF-16 or"
                f" Windows-1256. {_ADVICE}"
            )
        return encoding


def decoded(stream: io.BufferedIOBase, name: str, encoding: str | None = None) -> Iterator[str]:
    return iter(Decoded(stream, name, encoding))


def codec_name(encoding: str) -> str:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError) as error:
        raise InputError(f"{encoding!r} is not the name of a text encoding.") from error
    return codecs.lookup(encoding).name


def _keeping_bom(encoding: str, start: bytes) -> str:
    """The codec for which a byte order mark is a character, so that it comes back as it was."""
    if encoding in ("utf-16", "utf-32"):
        big_endian = start.startswith("\ufeff".encode(f"{encoding}-be"))
        return f"{encoding}-be" if big_endian else f"{encoding}-le"
    return encoding.removesuffix("-sig")


def opened(path: Path) -> io.BufferedReader:
    try:
        return path.open("rb")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write beside the file, and take its place only when all went well."""
    if path.exists() and not path.is_file():
        with path.open("wb") as device:
            yield device
        return
    target = path.resolve()
    partial = target.with_name(f".afad-{secrets.token_hex(8)}.partial")
    try:
        try:
            stream = partial.open("xb")
        except OSError as error:
            raise InputError(f"Cannot write {path}: {error.strerror}.") from error
        with stream:
            if target.exists():
                shutil.copymode(target, partial)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
