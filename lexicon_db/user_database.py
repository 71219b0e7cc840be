"""Connections to a user's lexicon: its format is checked first, and a write is all or nothing."""

import os
import secrets
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any
from weakref import finalize

from sqlalchemy import Connection, Engine, QueuePool, create_engine, func, inspect, select
from sqlalchemy.exc import DBAPIError

from lexicon_db.errors import LexiconError
from lexicon_db.uris import file_uri
from lexicon_db.user_location import Location
from lexicon_db.user_schema import FORMAT_VERSION, metadata, state

_PATIENCE = 60  # seconds to wait for another writer
_CLOCK_TICK = 2 * 10**9  # nanoseconds, on the coarsest file system
_WRITERS_LOCK = int.from_bytes(b"afad")
_STATE = str(select(state))
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)

_Stamp = tuple[int, ...]


class UserDatabase:
    def __init__(self, location: Location) -> None:
        self.location = location
        self._engine = _engine(location)
        self._driver_error = self._engine.dialect.loaded_dbapi.Error
        self._process, self._file = os.getpid(), 0
        self._found_sound = False
        self._at_rest: tuple[_Stamp | None, str | None] = None, None
        finalize(self, _close, self._engine, self._process)

    def revision(self) -> str | None:
        """A value that every write changes, or None before the first."""
        stamp = self._stamp()
        if stamp is None:
            return None
        at_rest, revision = self._at_rest
        if stamp != at_rest:
            # A file's clock is coarse: an unchanged time proves nothing while that time is recent.
            is_old = stamp and time.time_ns() - stamp[0] > _CLOCK_TICK
            revision = self._stored_revision()
            self._at_rest = stamp if is_old else None, revision
        return revision

    def fetch(self, sql: str, parameters: Any = ()) -> Sequence[Any]:
        """For queries that run for every text: SQLAlchemy's handling would triple their cost."""
        with self._explained(), closing(self._engine.raw_connection()) as connection:
            cursor = connection.cursor()
            cursor.execute(sql, parameters)
            return cursor.fetchall()

    @contextmanager
    def connected(self) -> Iterator[Connection]:
        with self._explained(), self._engine.connect() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One writer at a time. When the block ends, its work is on the disk."""
        if self._stamp() is None and isinstance(self.location, Path):
            _create(self.location)
            self._stamp()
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

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, self._driver_error) as error:
            original = getattr(error, "orig", error)
            cause = str(original).partition("\n")[0]
            if getattr(original, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
                raise self._damaged(cause) from error
            raise LexiconError(f"Cannot use the user lexicon {self.location}: {cause}.") from error

    def _stamp(self) -> _Stamp | None:
        """The file's time, size and identity: empty for a server, None if there is no file.

        Connections to a file that has been replaced, or of a parent process, are let go here.
        """
        if self._process != os.getpid():
            self._engine.dispose(close=False)
            self._process = os.getpid()
        if not isinstance(self.location, Path):
            return ()
        try:
            status = self.location.stat()
        except OSError:
            return None
        if status.st_ino != self._file:
            self._engine.dispose()
            self._file, self._found_sound = status.st_ino, False
        return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino

    def _stored_revision(self) -> str | None:
        with suppress(LexiconError):
            match self.fetch(_STATE):
                case [(version, str(revision))] if version == FORMAT_VERSION:
                    return revision
        self._engine.dispose()  # a server may have dropped the connections
        with self.connected() as connection:
            return self._checked_revision(connection)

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
    """It keeps the rollback journal, which unlike a write-ahead log suits a read-only disk."""
    uri = f"{file_uri(path)}?mode=rw"
    connection = sqlite3.connect(uri, timeout=_PATIENCE, uri=True, check_same_thread=False)
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = EXTRA")
    connection.execute("PRAGMA fullfsync = ON")  # a plain sync on macOS stops at the drive's cache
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
