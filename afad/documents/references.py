"""Running text as HTML, XML and subtitles spell it: with character references and wrapped lines."""

import re
from html import unescape
from html.entities import html5

from afad.documents.spans import Readable

_SPELLED = re.compile(
    r"&(?:#\d{1,8}|#[xX][\da-fA-F]{1,8}|[A-Za-z][A-Za-z\d]{1,31});?|[\r\n]\s*", re.ASCII
)


def add_running_text(readable: Readable, start: int, end: int) -> None:
    for match in _SPELLED.finditer(readable.source, start, end):
        spelling = match[0]
        if spelling[0] != "&" or spelling[1] == "#" or spelling[1:] in html5:
            readable.add(start, match.start())
            readable.add(*match.span(), unescape(spelling) if spelling[0] == "&" else " ")
            start = match.end()
    readable.add(start, end)
