"""The formats, and the file names that imply them."""

from pathlib import PurePath
from typing import Literal, get_args

from afad.errors import InputError

Format = Literal["text", "html", "markdown", "srt", "vtt", "docx", "epub"]
ARCHIVES = ("docx", "epub")
EXTENSIONS: dict[str, Format] = {
    ".txt": "text",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".md": "markdown",
    ".markdown": "markdown",
    ".srt": "srt",
    ".vtt": "vtt",
    ".docx": "docx",
    ".epub": "epub",
}


def format_of(name: str | None, format: Format | None = None) -> Format:
    """The format that was asked for, else that of the name's extension, else plain text."""
    if format is None:
        return EXTENSIONS.get(PurePath(name or "").suffix.lower(), "text")
    if format not in get_args(Format):
        raise InputError(f"format must be one of {', '.join(get_args(Format))}, not {format!r}.")
    return format
