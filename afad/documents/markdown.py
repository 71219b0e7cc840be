"""The readable text of CommonMark, with GitHub's extensions, front matter and formulas."""

from collections.abc import Iterator
from typing import Any

import pyromark
from pyromark import Options

from afad.documents.html import HtmlReader
from afad.documents.spans import Positions, Readable

_OPTIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_HEADING_ATTRIBUTES
    | Options.ENABLE_YAML_STYLE_METADATA_BLOCKS
    | Options.ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS
    | Options.ENABLE_MATH
    | Options.ENABLE_WIKILINKS
)
_INLINE = frozenset(["Emphasis", "Strong", "Strikethrough", "Link"])
_UNREAD = frozenset(["CodeBlock", "MetadataBlock", "Image"])
# In the other links the text is also the target, or the name by which the target is found.
_FREE_LINKS = ("Inline", "Reference", {"WikiLink": {"has_pothole": True}})


def read(source: str) -> Readable:
    readable = Readable(source)
    html = HtmlReader(readable)
    locks = [False]  # for each open element, whether its text must stay as it is
    text_end = 0
    for kind, value, start, end in _events(source):
        if kind in ("Start", "End"):
            tag, details = _named(value)
            if tag not in _INLINE:
                readable.end_passage()
            if kind == "End":
                locks.pop()
                continue
            names_target = tag == "Link" and details["link_type"] not in _FREE_LINKS
            locks.append(locks[-1] or names_target or tag in _UNREAD)
            if tag == "HtmlBlock":
                html.read(start, end)
            elif tag not in _INLINE and "pre" not in html.unread:
                html.unread.clear()  # a <code> that is never closed ends with its paragraph
        elif kind == "InlineHtml" and not locks[-1]:
            html.read(start, end)
        elif html.unread:
            continue
        elif kind == "Text":
            if start > text_end and source[start - 1] == "\\":  # the parser skips an escape's sign
                readable.add(start - 1, start + 1, value[0], locked=locks[-1])
                start, value = start + 1, value[1:]
            readable.add(start, end, value, locked=locks[-1])
            text_end = end
        elif kind == "SoftBreak":
            readable.add(start, end, " ", locked=locks[-1])
        elif kind in ("Code", "InlineMath"):
            readable.add_foreign(start)
        elif kind != "FootnoteReference":
            readable.end_passage()
    return readable


def _events(source: str) -> Iterator[tuple[str, Any, int, int]]:
    # The parser would take a byte order mark for text, and it misreads lines that end in CR alone.
    body = source.removeprefix("\ufeff")
    skipped = len(source) - len(body)
    if "\n" not in body:
        body = body.replace("\r", "\n")
    position = Positions(body.encode())
    for event, span in pyromark.events_with_range(body, options=_OPTIONS):
        kind, value = _named(event)
        # An element's range is needed only for HTML, and finding it would go over its text again.
        if kind == "End" or (kind == "Start" and value != "HtmlBlock"):
            yield kind, value, 0, 0
        else:
            yield kind, value, skipped + position(span["start"]), skipped + position(span["end"])


def _named(event: Any) -> tuple[str, Any]:
    """The parser gives a name alone, or a dictionary from one name to its details."""
    return (event, None) if isinstance(event, str) else next(iter(event.items()))
