"""The readable text of SubRip subtitles."""

import re

from afad.documents.spans import Readable
from afad.documents.subtitles import read_cues

# Only a Latin name makes a tag: players show <موسيقى>. {\an8} sets the position.
_TAG = re.compile(r"</?[A-Za-z][^<>]*>|\{\\[^{}]*\}")


def read(source: str) -> Readable:
    return read_cues(source, _TAG, names_and_notes=False)
