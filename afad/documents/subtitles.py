"""The text of SRT and WebVTT cues. Each cue is one passage.

Subtitle libraries keep no offsets and write the file anew, so the cues are found here.
"""

import re

from afad.documents.references import add_running_text
from afad.documents.spans import Readable
from afad.errors import InputError

_LINE = re.compile(r"([^\r\n]*)(?:\r{0,2}\n|\r|\Z)")
_TIMING = re.compile(r"\d\s*-{1,2}>\s*\d+:\d")


def read_cues(source: str, tags: re.Pattern[str], *, names_and_notes: bool) -> Readable:
    """`names_and_notes` says whether the format allows other text between its cues."""
    readable = Readable(source)
    for start, end in _cues(source, names_and_notes):
        for tag in tags.finditer(source, start, end):
            add_running_text(readable, start, tag.start())
            if tag[0].lower().rstrip("/ >") == "<br":
                readable.add(*tag.span(), " ")
            start = tag.end()
        add_running_text(readable, start, end)
        readable.end_passage()
    return readable


def _cues(source: str, names_and_notes: bool) -> list[tuple[int, int]]:
    """Where each cue's text lies. SRT as people type it has blank lines too many or too few."""
    cues: list[list[re.Match[str]]] = []
    lines: list[re.Match[str]] | None = None
    for line in _LINE.finditer(source):
        if _TIMING.search(line[1]):
            if lines and lines[-1][1].strip("\ufeff \t").isdecimal():
                lines.pop()  # the number of this cue
            cues.append(lines := [])
        elif not line[1].strip():
            if names_and_notes and (lines or not line[1]):  # YouTube starts cues with a space
                lines = None
        elif lines is not None:
            lines.append(line)
    if not cues and not source.isascii() and not source.lstrip("\ufeff").startswith("WEBVTT"):
        raise InputError("There is no cue with a timing such as 00:00:01,000 --> 00:00:02,000.")
    return [(lines[0].start(), lines[-1].end(1)) for lines in cues if lines]
