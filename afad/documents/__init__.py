"""Diacritizes the readable text of a document, and leaves the rest of it as it was.

Each format is a module of its own name, imported when a document needs it. Its `read` finds the
readable spans of a source; an archive's module also has `parts`, which names the members to read.
"""

import io
from pathlib import Path
from typing import Unpack

from afad.api import default_diacritizer
from afad.diacritizer import StrPath
from afad.documents.conversion import Converter, Diacritizing
from afad.documents.formats import EXTENSIONS, Format, format_of
from afad.errors import InputError
from afad.styles.options import StyleOptions

__all__ = ["EXTENSIONS", "Diacritizing", "Format", "diacritize_bytes", "diacritize_file"]


def diacritize_bytes(
    data: bytes,
    *,
    name: str | None = None,
    format: Format | None = None,
    encoding: str | None = None,
    diacritizer: Diacritizing | None = None,
    **options: Unpack[StyleOptions],
) -> bytes:
    """The document with its marks, in its own encoding. `name`'s extension gives the format."""
    if not isinstance(data, bytes | bytearray | memoryview):
        raise InputError(f"Expected a document's bytes, not {type(data).__name__}.")
    converter = _converter(diacritizer, options, encoding)
    stream = io.BytesIO(data)
    return b"".join(converter.convert(stream, name or "The document", format_of(name, format)))


def diacritize_file(
    source: StrPath,
    target: StrPath,
    *,
    format: Format | None = None,
    encoding: str | None = None,
    diacritizer: Diacritizing | None = None,
    **options: Unpack[StyleOptions],
) -> None:
    """Write the diacritized document to `target`: all of it or, after an error, nothing."""
    converter = _converter(diacritizer, options, encoding)
    converter.convert_file(Path(source), Path(target), format_of(str(source), format))


def _converter(
    diacritizer: Diacritizing | None, options: StyleOptions, encoding: str | None
) -> Converter:
    chosen = default_diacritizer() if diacritizer is None else diacritizer
    return Converter(chosen, options, encoding)
