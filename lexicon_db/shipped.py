"""Read-only SQLite files: opened without locks, checked for their format, queried in batches."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from sqlalchemy import (
    ClauseElement,
    ColumnElement,
    Connection,
    MetaData,
    QueuePool,
    bindparam,
    create_engine,
    func,
    select,
    text,
)
from sqlalchemy.dialects import sqlite

from lexicon_db.errors import LexiconError
from lexicon_db.uris import file_uri

FOLDER = Path(__file__).parent / "data"
_VERSION = text("PRAGMA user_version")
_as_json = json.JSONEncoder(ensure_ascii=False).encode


def among_keys(column: ColumnElement[Any], name: str = "keys") -> ColumnElement[bool]:
    """A filter for `ShippedDatabase.rows`. One JSON parameter is faster than one for each key."""
    return column.in_(select(func.json_each(bindparam(name)).table_valued("value")))


class ShippedDatabase:
    def __init__(self, path: Path, format_version: int) -> None:
        self.path = path
        # An immutable file is read without locks, so a forked child may keep the connections.
        uri = f"{file_uri(path.resolve())}?mode=ro&immutable=1"

        def connect() -> Any:
            return sqlite3.connect(uri, uri=True, check_same_thread=False)

        self._pool = QueuePool(connect, max_overflow=-1, reset_on_return=None)
        found = self.rows(_VERSION)[0][0]
        if not found:
            raise LexiconError(f"The lexicon {path} is empty or damaged. Reinstall afad.")
        if found != format_version:
            raise LexiconError(
                f"The lexicon {path} has format {found}, but this afad reads format"
                f" {format_version}. Reinstall afad, or build the lexicon again."
            )

    def rows(
        self, query: ClauseElement, keys: Iterable[str] = (), **more: Iterable[str]
    ) -> Sequence[Any]:
        """Plain tuples: SQLAlchemy's own execution and rows would cost more than the query."""
        sql, constants = _compiled(query)
        lists = {"keys": keys, **more}.items()
        parameters = constants | {name: _as_json(sorted(x)) for name, x in lists}
        try:
            with closing(self._pool.connect()) as connection:
                cursor = connection.cursor()
                cursor.execute(sql, parameters)
                return cursor.fetchall()
        except sqlite3.Error as error:
            raise LexiconError(
                f"The lexicon {self.path} is missing or damaged ({error}). Reinstall afad."
            ) from error

    def close(self) -> None:
        self._pool.dispose()


@lru_cache
def _compiled(query: ClauseElement) -> tuple[str, dict[str, Any]]:
    compiled = query.compile(dialect=sqlite.dialect(paramstyle="named"))
    return str(compiled), dict(compiled.params or {})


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
