"""A file's name as SQLite wants it."""

import re
from pathlib import PurePath


def file_uri(path: PurePath) -> str:
    """SQLite refuses a host in a URI, so a Windows share has to be part of the path."""
    return re.sub("^file://(?!/)", "file:////", path.as_uri())
