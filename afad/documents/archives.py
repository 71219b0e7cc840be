"""The ZIP archives that DOCX and EPUB files are, and the XML in them."""

import io
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from afad.errors import InputError

LARGEST_UNPACKED = 512 << 20
MOST_MEMBERS = 20_000


class Archive:
    def __init__(self, data: bytes) -> None:
        with _unpacking():
            self._zip = ZipFile(io.BytesIO(data))
        members = self._zip.infolist()
        if len(members) > MOST_MEMBERS:
            raise InputError(f"The archive holds more than the limit of {MOST_MEMBERS:,} files.")
        if sum(member.file_size for member in members) > LARGEST_UNPACKED:
            raise InputError(
                f"The archive unpacks to more than the limit of {LARGEST_UNPACKED >> 20} MB."
            )
        if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
            raise InputError("The archive is packed by a method that its format does not allow.")
        self.names = dict.fromkeys(self._zip.namelist()).keys()

    def read(self, name: str) -> bytes:
        if name not in self.names:
            raise InputError(f"The archive has no {name}: it is damaged, or of another format.")
        return self._unpacked(self._zip.getinfo(name))

    def elements(self, name: str, tag: str) -> list[dict[str, str]]:
        """The attributes of each element with this local name in an XML member."""
        found = []

        def start(element: str, attributes: dict[str, str]) -> None:
            if element.rpartition(" ")[2] == tag:
                found.append(attributes)

        data = self.read(name)
        with xml_parser() as parser:
            parser.StartElementHandler = start
            parser.Parse(data, True)
        return found

    def repacked(self, changed: Callable[[str, bytes], bytes]) -> bytes:
        """The members keep their order, dates and compression, as EPUB requires of its first."""
        packed = io.BytesIO()
        with ZipFile(packed, "w") as archive:
            archive.comment = self._zip.comment
            for member in self._zip.infolist():
                archive.writestr(copy(member), changed(member.filename, self._unpacked(member)))
        return packed.getvalue()

    def _unpacked(self, member: ZipInfo) -> bytes:
        with _unpacking(), self._zip.open(member) as stream:
            return stream.read(member.file_size + 1)  # a member may understate its size


@contextmanager
def xml_parser(encoding: str | None = None) -> Iterator[expat.XMLParserType]:
    """A parser that names an element by its namespace, a space and its local name."""

    def refuse(*declaration: object) -> None:
        raise InputError("The XML defines entities of its own, which are not supported.")

    parser = expat.ParserCreate(encoding, " ")
    parser.EntityDeclHandler = refuse
    try:
        yield parser
    except (expat.ExpatError, LookupError) as error:
        raise InputError(f"The XML in the archive is damaged: {error}.") from error


@contextmanager
def _unpacking() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise InputError(
            "This is no readable ZIP archive: it is damaged, locked with a password, or of"
            " another format."
        ) from error
