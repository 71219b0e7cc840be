"""From a document's bytes to the diacritized document's bytes."""

import io
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Protocol, Unpack

from afad.documents.formats import ARCHIVES, Format
from afad.documents.spans import Readable
from afad.errors import InputError
from afad.files import Decoded, codec_name, opened, replacing
from afad.styles.options import Style, StyleOptions

LARGEST_DOCUMENT = 512 << 20
_LOSSY = ("discard_marks", "restore_hamzas", "spell_numbers")


class Diacritizing(Protocol):
    """A `Diacritizer`, or anything else that gives a new text for each passage."""

    def diacritize_many(
        self, texts: Iterable[str], /, **options: Unpack[StyleOptions]
    ) -> Iterable[str]: ...

    def diacritize_stream(
        self, chunks: Iterable[str], /, **options: Unpack[StyleOptions]
    ) -> Iterable[str]: ...


@dataclass(frozen=True)
class Converter:
    diacritizer: Diacritizing
    options: StyleOptions
    encoding: str | None = None

    def __post_init__(self) -> None:
        Style(**self.options)
        if self.encoding:
            codec_name(self.encoding)

    def convert(
        self, stream: io.BufferedIOBase, name: str, format: Format, *, as_utf8: bool = False
    ) -> Iterator[bytes]:
        """Plain text comes piece by piece as it is read, and the other formats come whole."""
        if format == "text":
            source = Decoded(stream, name, self.encoding)
            pieces = self.diacritizer.diacritize_stream(source, **self.options)
            yield from map(str.encode if as_utf8 else source.encode, pieces)
            return
        try:
            data = b"".join(_limited(stream))
            if format in ARCHIVES:
                yield self._archive(data, format)
            else:
                yield self._markup(data, "The file", format, self.encoding, as_utf8)
        except InputError as error:
            raise InputError(f"Cannot read {name} as {format}. {error}") from error

    def convert_file(self, source: Path, target: Path, format: Format) -> None:
        self.check_target(source, target)
        # The source closes first, for Windows does not replace an open file.
        with replacing(target) as output, opened(source) as stream:
            output.writelines(self.convert(stream, str(source), format))

    def check_target(self, source: Path, target: Path) -> None:
        """A file may gain marks in place, but nothing that it holds may be lost."""
        lossy = [option for option in _LOSSY if self.options.get(option)]
        if lossy and source.exists() and target.exists() and source.samefile(target):
            raise InputError(
                f"{target} is also the input, and the option to {lossy[0].replace('_', ' ')}"
                " would lose what it holds now. Write to another file."
            )

    def _archive(self, data: bytes, format: Format) -> bytes:
        from afad.documents.archives import Archive

        archive = Archive(data)
        parts = import_module(f"afad.documents.{format}").parts(archive)
        return archive.repacked(
            lambda name, part: self._markup(part, name, format) if name in parts else part
        )

    def _markup(
        self,
        data: bytes,
        name: str,
        format: Format,
        encoding: str | None = None,
        as_utf8: bool = False,
    ) -> bytes:
        source = Decoded(io.BytesIO(data), name, encoding)
        read: Callable[[str], Readable] = import_module(f"afad.documents.{format}").read
        text = read("".join(source)).rewritten(
            partial(self.diacritizer.diacritize_many, **self.options)
        )
        if as_utf8:
            return text.encode()
        return source.encode(text, "strict" if format == "srt" else "xmlcharrefreplace")


def _limited(stream: io.BufferedIOBase) -> Iterator[bytes]:
    """A file's size is known before it is read, and a pipe's as it is read."""
    size = 0
    if stream.seekable():
        start = stream.tell()
        _check_size(stream.seek(0, io.SEEK_END) - start)
        stream.seek(start)
    while chunk := stream.read(1 << 20):
        _check_size(size := size + len(chunk))
        yield chunk


def _check_size(size: int) -> None:
    if size > LARGEST_DOCUMENT:
        raise InputError(f"It is larger than the limit of {LARGEST_DOCUMENT >> 20} MB.")
