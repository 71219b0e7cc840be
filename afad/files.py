"""Reading and writing users' files. A file is replaced in one step, or not at all."""

import codecs
import io
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from afad.errors import InputError

_CHUNK = 1 << 16


def decoded(stream: io.BufferedIOBase, name: str, encoding: str = "utf-8") -> Iterator[str]:
    """The stream's text as it arrives, with its line ends and byte order mark untouched."""
    chunks = iter(lambda: stream.read1(_CHUNK), b"")
    try:
        for text in codecs.iterdecode(chunks, encoding):
            if "\0" in text:
                raise InputError(f"{name} is a binary file, or text that is not in {encoding}.")
            yield text
    except UnicodeError as error:
        raise InputError(f"{name} is a binary file, or text that is not in {encoding}.") from error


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
