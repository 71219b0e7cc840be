"""Connections to a user's lexicon: its format is checked first, and a write is all or nothing."""

import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from weakref import finalize

from sqlalchemy import Connection, Engine, QueuePool, create_engine, func, inspect, select
from sqlalchemy.exc import DBAPIError

from lexicon_db.errors import LexiconError
from lexicon_db.user_location import Location
from lexicon_db.user_schema import FORMAT_VERSION, metadata, state

_PATIENCE = 60  # seconds to wait for another writer
_WRITERS_LOCK = int.from_bytes(b"afad")
_STATE = str(select(state))
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class UserDatabase:
    def __init__(self, location: Location) -> None:
        self.location = location
        self._engine = _engine(location)
        self._driver_error = self._engine.dialect.loaded_dbapi.Error
        self._process, self._file = os.getpid(), 0
        self._found_sound = False
        finalize(self, _close, self._engine, self._process)

    def revision(self) -> str | None:
        """A value that every write changes, or None before the first."""
        if not self._exists():
            return None
        # This runs for every text, so the usual case skips SQLAlchemy's statement handling.
        with suppress(self._driver_error), closing(self._engine.raw_connection()) as raw:
            cursor = raw.cursor()
            cursor.execute(_STATE)
            match cursor.fetchall():
                case [(version, str(revision))] if version == FORMAT_VERSION:
                    return revision
        self._engine.dispose()  # a server may have dropped the connections
        with self.connected() as connection:
            return self._checked_revision(connection)

    @contextmanager
    def connected(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except DBAPIError as error:
            cause = str(error.orig).partition("\n")[0]
            if getattr(error.orig, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
                raise self._damaged(cause) from error
            raise LexiconError(f"Cannot use the user lexicon {self.location}: {cause}.") from error

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One writer at a time. When the block ends, its work is on the disk."""
        if isinstance(self.location, Path) and not self._exists():
            _create(self.location)
        self._exists()
        with self.connected() as connection:
            self._lock(connection)
            if self._checked_revision(connection) is None:
                metadata.create_all(connection)
                connection.execute(state.insert().values(format=FORMAT_VERSION, revision=""))
            yield connection
            connection.execute(state.update().values(revision=secrets.token_hex(8)))
            connection.exec_driver_sql("COMMIT")

    def _lock(self, connection: Connection) -> None:
        if not isinstance(self.location, Path):
            connection.exec_driver_sql("BEGIN")
            connection.execute(select(func.pg_advisory_xact_lock(_WRITERS_LOCK)))
            return
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        if not self._found_sound:
            if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                raise self._damaged("it fails SQLite's check")
            self._found_sound = True

    def _exists(self) -> bool:
        """Also lets go of connections to a file that was replaced, or of a parent process."""
        if self._process != os.getpid():
            self._engine.dispose(close=False)
            self._process = os.getpid()
        if not isinstance(self.location, Path):
            return True
        try:
            file = self.location.stat().st_ino
        except OSError:
            return False
        if file != self._file:
            self._engine.dispose()
            self._file, self._found_sound = file, False
        return True

    def _checked_revision(self, connection: Connection) -> str | None:
        tables = inspect(connection).get_table_names()
        if state.name not in tables:
            if tables and isinstance(self.location, Path):
                raise LexiconError(f"{self.location} is a database, but not a user lexicon.")
            return None
        rows = connection.execute(select(state)).all()
        if len(rows) != 1:
            raise self._damaged("its format is not recorded")
        version, revision = rows[0]
        if version != FORMAT_VERSION:
            raise LexiconError(
                f"The user lexicon {self.location} has format {version}, but this afad reads"
                f" format {FORMAT_VERSION}. It was left untouched. Upgrade afad."
            )
        return str(revision)

    def _damaged(self, cause: str) -> LexiconError:
        return LexiconError(
            f"The user lexicon {self.location} is damaged ({cause}). It was left untouched."
            " Restore it from a backup, or move it away to start a new one."
        )


def _engine(location: Location) -> Engine:
    """Transactions are begun by hand, so that a read is one statement and holds no lock."""
    options = {"isolation_level": "AUTOCOMMIT", "poolclass": QueuePool, "max_overflow": -1}
    if isinstance(location, Path):
        return create_engine("sqlite://", creator=lambda: _open(location), **options)
    try:
        timeout = {"connect_timeout": location.query.get("connect_timeout", 10)}
        return create_engine(location, connect_args=timeout, client_encoding="utf8", **options)
    except ImportError as error:
        raise LexiconError(
            'PostgreSQL needs psycopg. Install afad with its extra: pip install ".[postgresql]"'
        ) from error


def _open(path: Path) -> sqlite3.Connection:
    # The default rollback journal, unlike a write-ahead log, can be read on a read-only disk.
    uri = f"{path.as_uri()}?mode=rw"
    connection = sqlite3.connect(uri, _PATIENCE, uri=True, check_same_thread=False)
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = EXTRA")
    return connection


def _create(path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # Closing a file that Python opened would drop the locks of SQLite's other connections.
        sqlite3.connect(path).close()
    except (OSError, sqlite3.Error) as error:
        raise LexiconError(f"Cannot create the user lexicon {path}: {error}.") from error


def _close(engine: Engine, process: int) -> None:
    engine.dispose(close=process == os.getpid())
