"""The parts of an EPUB book that are read: its pages and its table of contents."""

import posixpath
from urllib.parse import unquote

from afad.documents.archives import Archive
from afad.documents.html import read
from afad.errors import InputError

__all__ = ["parts", "read"]

_READABLE = frozenset(["application/xhtml+xml", "text/html", "application/x-dtbncx+xml"])
_ENCRYPTION = "META-INF/encryption.xml"


def parts(archive: Archive) -> set[str]:
    roots = archive.elements("META-INF/container.xml", "rootfile")
    pages = {
        _resolved(item.get("href", ""), posixpath.dirname(package))
        for package in (root.get("full-path", "") for root in roots)
        for item in archive.elements(package, "item")
        if item.get("media-type") in _READABLE
    }
    if _ENCRYPTION in archive.names:  # often only the fonts are
        encrypted = archive.elements(_ENCRYPTION, "CipherReference")
        if any(_resolved(x.get("URI", ""), "") in pages for x in encrypted):
            raise InputError("The book's pages are encrypted (DRM).")
    if found := pages & archive.names:
        return found
    raise InputError("The book holds none of the pages that it lists.")


def _resolved(link: str, folder: str) -> str:
    return posixpath.normpath(posixpath.join(folder, unquote(link)))
