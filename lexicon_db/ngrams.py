"""The shipped n-gram tables, in a file of their own."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from sqlalchemy import Column, LargeBinary, MetaData, Table, Text, select

from lexicon_db.shipped import FOLDER, ShippedDatabase, among_keys

FORMAT_VERSION = 1
FILE_NAME = "ngrams.sqlite"
COLLOCATIONS = "collocations"

metadata = MetaData()

ngrams = Table(
    "ngrams",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("packed", LargeBinary),
    comment="Smoothed counts as sorted arrays: a row for each would be ten times slower to search.",
)

phrases = Table(
    "phrases",
    metadata,
    Column("words", Text, primary_key=True),
    Column("readings", LargeBinary),
    sqlite_with_rowid=False,
    comment="Common runs of three words that are always read the same way.",
)

_TABLES = select(ngrams).where(among_keys(ngrams.c.kind))
_PHRASES = select(phrases).where(among_keys(phrases.c.words))


class Ngrams(ShippedDatabase):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder / FILE_NAME, FORMAT_VERSION)

    def tables(self, kinds: Iterable[str]) -> dict[str, bytes]:
        return dict(self.rows(_TABLES, kinds))

    def phrases(self, candidates: Iterable[str]) -> Sequence[Any]:
        return self.rows(_PHRASES, candidates)


def read_collocations(folder: Path) -> bytes:
    """Empty for a lexicon of the user's own that came without them."""
    if folder != FOLDER and not (folder / FILE_NAME).exists():
        return b""
    with closing(Ngrams(folder)) as database:
        return database.tables([COLLOCATIONS]).get(COLLOCATIONS, b"")
