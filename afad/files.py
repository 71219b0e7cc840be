"""Reading and writing users' files. A file is replaced in one step, or not at all."""

import codecs
import errno
import io
import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from afad.errors import InputError

_FIRST_CHUNK = 1 << 16
_CHUNK = 1 << 21  # enough batches to keep several threads busy
_ASCII = bytes(range(1, 128))
_SAMPLE = 1 << 12
_ORDINARY = ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1256")
_ONLY_IF_DECLARED = ("iso8859-6", "cp720", "cp1252", "iso8859-1", "cp1251", "gb18030")
_DECLARED = 0.95  # chardet's confidence in a declaration
# A declaration, and the words beyond ASCII. Shown a whole page, chardet judges by its markup.
_TELLING = re.compile(
    rb"(?i)<(?:meta[^>]{0,99}charset|\?xml)[^>]{0,99}>|[a-z]{0,9}[\0\x80-\xff][a-z\0\x80-\xff]*"
)
# Any bytes are valid Windows-1256, so only this shows that some of them were UTF-8.
_UTF8_READ_AS_CP1256 = re.compile(f"(?:[طظ][{bytes(range(0x80, 0xC0)).decode('cp1256')}]){{2}}")
_NO_CHARSETS = ("idna", "punycode", "unicode-escape", "raw-unicode-escape")  # they rewrite text
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class Decoded:
    """A stream's text as it arrives, with its line ends and byte order mark untouched."""

    def __init__(self, stream: io.BufferedIOBase, name: str, encoding: str | None = None) -> None:
        self._stream = stream
        self._name = name
        self._named = self.encoding = encoding and codec_name(encoding)

    def __iter__(self) -> Iterator[str]:
        chunks = self._chunks()
        for start in chunks:
            if self._named or start.lstrip(_ASCII):
                break
            yield start.decode()  # ASCII says nothing yet about the encoding
        else:
            return
        if b"\n" not in (start.lstrip(_ASCII) or start):  # one line: somebody may be waiting
            start += self._stream.readline(_SAMPLE)
        self.encoding = _keeping_bom(self._named or self._recognized(start), start)
        may_be_mixed = not self._named and self.encoding == "cp1256"
        try:
            for text in codecs.iterdecode(chain([start], chunks), self.encoding):
                if "\0" in text or (may_be_mixed and _UTF8_READ_AS_CP1256.search(text)):
                    raise UnicodeError
                yield text
        except UnicodeError as error:
            raise InputError(
                f"{self._name} is a binary file, or text that is damaged or not all in"
                f" {'UTF-8' if may_be_mixed else self.encoding.upper()}."
            ) from error

    def encode(self, text: str, errors: str = "strict") -> bytes:
        """Text in the stream's own encoding."""
        if not self.encoding and not text.isascii() and errors == "strict":
            self.encoding = "utf-8"  # ASCII so far, and no way to stay so
        try:
            return text.encode(self.encoding or "ascii", errors)
        except UnicodeEncodeError as error:
            raise InputError(
                f"{self._name} is in {self.encoding}, which has no {text[error.start]!r}."
                " Save it as UTF-8."
            ) from error

    def _chunks(self) -> Iterator[bytes]:
        """They grow, so that the first result comes early."""
        size = _FIRST_CHUNK
        while chunk := self._stream.read1(size):
            yield chunk
            size = min(2 * size, _CHUNK)

    def _recognized(self, start: bytes) -> str:
        import chardet

        found = chardet.detect(
            b" ".join(_TELLING.findall(start))[:_SAMPLE],
            include_encodings=_ORDINARY + _ONLY_IF_DECLARED,
            compat_names=False,
        )
        if (name := found["encoding"]) and (name in _ORDINARY or found["confidence"] >= _DECLARED):
            return name
        raise InputError(
            f"{self._name} is a binary file, or text that is not clearly UTF-8, UTF-16 or"
            " Windows-1256. Save text as UTF-8, or name its encoding with --encoding."
        )


def decoded(stream: io.BufferedIOBase, name: str, encoding: str | None = None) -> Iterator[str]:
    return iter(Decoded(stream, name, encoding))


def codec_name(encoding: str) -> str:
    try:
        "a".encode(encoding)
        if (name := codecs.lookup(encoding).name) in _NO_CHARSETS:
            raise LookupError(name)
    except (LookupError, ValueError) as error:
        raise InputError(f"{encoding!r} is not the name of a text encoding.") from error
    return name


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
    if path.exists() and not os.access(path, os.W_OK):
        raise InputError(f"Cannot write {path}: it is read-only.")
    target = Path(os.path.realpath(path))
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
    except OSError as error:
        if error.errno in _NO_ROOM:
            error.filename = str(path)
        raise
    finally:
        with suppress(OSError):  # a read-only disk refuses even where there is no such file
            partial.unlink()
