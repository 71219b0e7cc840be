"""The readable text of HTML and XHTML."""

import re
from html.parser import HTMLParser

from afad.documents.references import add_running_text
from afad.documents.spans import Readable
from afad.errors import InputError

_INLINE_CODE = {"code", "kbd", "math", "samp", "tt", "var"}
_UNREAD = _INLINE_CODE | {"pre", "script", "style", "textarea", "xmp"}
_INLINE = _INLINE_CODE | {
    "a", "abbr", "acronym", "b", "bdi", "bdo", "big", "cite", "data", "del", "dfn", "em", "font",
    "i", "ins", "label", "mark", "nobr", "q", "s", "small", "span", "strike", "strong", "sub",
    "sup", "time", "tspan", "u", "wbr",
}  # fmt: skip


def read(source: str) -> Readable:
    readable = Readable(source)
    HtmlReader(readable).read(0, len(source))
    return readable


class HtmlReader(HTMLParser):
    """Reads a page, or one after another the pieces of HTML in a Markdown file."""

    def __init__(self, readable: Readable) -> None:
        super().__init__()
        self._readable = readable
        self._line_starts = [0]
        self._text_start: int | None = None
        self.unread: list[str] = []
        """The open elements whose text is code."""

    def read(self, start: int, end: int) -> None:
        piece = self._readable.source[start:end]
        self._line_starts = [start, *(start + x.end() for x in re.finditer("\n", piece))]
        self.reset()
        try:
            self.feed(piece)
            # What the parser still holds is text, or else a tag or comment that never closes.
            if not self.rawdata.startswith("<"):
                self.close()
        except AssertionError as error:  # how html.parser rejects a malformed <![ section
            raise InputError(f"Line {self.getpos()[0]} of the HTML is malformed.") from error
        self._end_text()

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._pass_tag(tag)
        if tag in _INLINE_CODE and not self.unread:
            self._readable.add_foreign(self._position())
        if tag in _UNREAD:
            self.unread.append(tag)

    def handle_endtag(self, tag: str) -> None:
        self._pass_tag(tag)
        while tag in _UNREAD and tag in self.unread and self.unread.pop() != tag:
            pass

    def handle_data(self, data: str) -> None:
        if self._text_start is None and not self.unread:
            self._text_start = self._position()

    def handle_comment(self, data: str) -> None:
        self._end_text()

    handle_decl = handle_pi = unknown_decl = handle_comment  # type: ignore[assignment]

    def _pass_tag(self, tag: str) -> None:
        self._end_text()
        if tag not in _INLINE:
            self._readable.end_passage()

    def _end_text(self) -> None:
        if self._text_start is not None:
            add_running_text(self._readable, self._text_start, self._position())
            self._text_start = None

    def _position(self) -> int:
        line, column = self.getpos()
        return self._line_starts[line - 1] + column
