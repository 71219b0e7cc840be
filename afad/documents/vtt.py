"""The readable text of WebVTT subtitles."""

import re

from afad.documents.spans import Readable
from afad.documents.subtitles import read_cues

_TAG = re.compile(r"<[^<>\s][^<>]*>")


def read(source: str) -> Readable:
    return read_cues(source, _TAG, names_and_notes=True)
