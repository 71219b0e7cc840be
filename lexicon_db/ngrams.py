"""The shipped n-gram tables, in a file of their own that only the cascade opens."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from sqlalchemy import Column, LargeBinary, MetaData, Table, Text, select

from lexicon_db.shipped import ShippedDatabase, among_keys

FORMAT_VERSION = 1
FILE_NAME = "ngrams.sqlite"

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

_PHRASES = select(phrases).where(among_keys(phrases.c.words))


class Ngrams(ShippedDatabase):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder / FILE_NAME, FORMAT_VERSION)

    def tables(self) -> dict[str, bytes]:
        return dict(self.rows(select(ngrams)))

    def phrases(self, candidates: Iterable[str]) -> Sequence[Any]:
        return self.rows(_PHRASES, candidates)
