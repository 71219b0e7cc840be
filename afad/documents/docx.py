"""The readable text of a Word document: its body, tables, notes, headers and text boxes."""

import re

from afad.documents.archives import Archive, xml_parser
from afad.documents.references import add_running_text
from afad.documents.spans import Positions, Readable
from afad.errors import InputError

_TEXT_PART = re.compile(
    r"application/vnd\.(openxmlformats-officedocument\.wordprocessingml|ms-word)\."
    r"(.*\.main|header|footer|footnotes|endnotes|comments)\+xml"
)
_NAMESPACES = (
    "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
    "http://purl.oclc.org/ooxml/wordprocessingml/main",
)
_PASSAGE_ENDS = frozenset(["p", "br", "cr", "moveFrom"])
_CHARACTERS = {"tab": "\t", "ptab": "\t", "noBreakHyphen": "-"}
_STYLES = ("pStyle", "rStyle")
_CODE_STYLES = frozenset(["Code", "HTMLCode", "HTMLPreformatted", "SourceCode", "VerbatimChar"])
# The elements that matter, by the parser's name for them. Most of a document is others.
_NAMES = {
    f"{namespace} {name}": name
    for namespace in _NAMESPACES
    for name in ("t", "r", *_PASSAGE_ENDS, *_CHARACTERS, *_STYLES)
}


def parts(archive: Archive) -> set[str]:
    listed = archive.elements("[Content_Types].xml", "Override")
    names = {
        part.get("PartName", "").lstrip("/").lower()
        for part in listed
        if _TEXT_PART.fullmatch(part.get("ContentType", ""))
    }
    names.add("word/document.xml")  # some programs give its type by extension, not by name
    if found := {name for name in archive.names if name.lower() in names}:
        return found
    raise InputError("The archive holds no Word document.")


def read(source: str) -> Readable:
    readable = Readable(source)
    data = source.encode()
    position = Positions(data)
    text_start: int | None = None
    in_code: set[str] = set()  # the kinds of style, of paragraph or run, that now make text code

    def start(element: str, attributes: dict[str, str]) -> None:
        nonlocal text_start
        if element not in _NAMES:
            return
        namespace, name = element.split(" ")
        if name == "t":
            text_start = source.index(">", position(parser.CurrentByteIndex)) + 1
        elif name == "r":
            in_code.discard(name)  # the paragraph's own mark may have had a run's style
        elif name in _PASSAGE_ENDS:
            readable.end_passage()
        elif name in _CHARACTERS and not (name == "tab" and attributes):  # else a tab stop
            here = position(parser.CurrentByteIndex)
            readable.add(here, here, _CHARACTERS[name], locked=True)
        elif name in _STYLES and attributes.get(f"{namespace} val") in _CODE_STYLES:
            in_code.add(name[0])
            readable.add_foreign(position(parser.CurrentByteIndex))

    def end(element: str) -> None:
        nonlocal text_start
        if text_start is not None:
            if not in_code:
                add_running_text(readable, text_start, position(parser.CurrentByteIndex))
            text_start = None
        elif element in _NAMES:
            in_code.discard(name := _NAMES[element])
            if name in _PASSAGE_ENDS:
                readable.end_passage()

    with xml_parser("utf-8") as parser:
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.Parse(data, True)
    return readable
