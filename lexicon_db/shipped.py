"""Read-only SQLite files: opened without locks, checked for their format, queried in batches."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Executable,
    MetaData,
    QueuePool,
    bindparam,
    create_engine,
    func,
    select,
    text,
)
from sqlalchemy.exc import DBAPIError

from lexicon_db.errors import LexiconError

FOLDER = Path(__file__).parent / "data"


def among_keys(column: ColumnElement[Any]) -> ColumnElement[bool]:
    """A filter for `ShippedDatabase.rows`. One JSON parameter is faster than one for each key."""
    return column.in_(select(func.json_each(bindparam("keys")).table_valued("value")))


class ShippedDatabase:
    def __init__(self, path: Path, format_version: int) -> None:
        self.path = path
        uri = f"{path.resolve().as_uri()}?mode=ro&immutable=1"
        self._engine = create_engine(
            "sqlite://",
            creator=lambda: sqlite3.connect(uri, uri=True, check_same_thread=False),
            poolclass=QueuePool,
            max_overflow=-1,
        )
        found = self.rows(text("PRAGMA user_version"))[0][0]
        if not found:
            raise LexiconError(f"The lexicon {path} is empty or damaged. Reinstall afad.")
        if found != format_version:
            raise LexiconError(
                f"The lexicon {path} has format {found}, but this afad reads format"
                f" {format_version}. Reinstall afad, or build the lexicon again."
            )

    def rows(self, query: Executable, keys: Iterable[str | int] = ()) -> Sequence[Any]:
        try:
            with self._engine.connect() as connection:
                parameters = {"keys": json.dumps(sorted(keys), ensure_ascii=False)}
                return connection.execute(query, parameters).all()
        except DBAPIError as error:
            raise LexiconError(
                f"The lexicon {self.path} is missing or damaged ({error.orig}). Reinstall afad."
            ) from error

    def close(self) -> None:
        self._engine.dispose()


@contextmanager
def writing(path: Path, metadata: MetaData, format_version: int) -> Iterator[Connection]:
    """Create or extend a database in one transaction, and compact it afterwards."""
    engine = create_engine("sqlite://", creator=lambda: sqlite3.connect(path))
    try:
        with engine.begin() as connection:
            metadata.create_all(connection)
            connection.execute(text(f"PRAGMA user_version = {format_version}"))
            yield connection
        with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            connection.execute(text("VACUUM"))
    finally:
        engine.dispose()
