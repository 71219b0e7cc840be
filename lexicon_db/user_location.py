"""Where a user's lexicon is: a SQLite file, or a PostgreSQL database."""

import os
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from lexicon_db.errors import LexiconError

VARIABLE = "AFAD_USER_DB"

Location = Path | URL


def locate(given: str | os.PathLike[str] | URL | None = None) -> Location:
    """The given path or URL, else the variable's, else a file in the user's data folder."""
    given = given or os.environ.get(VARIABLE)
    if not given:
        from platformdirs import user_data_path

        return user_data_path("afad", appauthor=False) / "lexicon.sqlite"
    if isinstance(given, URL) or (isinstance(given, str) and "://" in given):
        return _from_url(given)
    if not isinstance(given, str | os.PathLike):
        raise LexiconError(f"The user lexicon must be a path or a URL, not {given!r}.")
    try:
        return Path(given).expanduser().absolute()
    except RuntimeError as error:
        raise LexiconError(f"The user lexicon {given} is in an unknown home folder.") from error


def _from_url(text: str | URL) -> Location:
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        # The text may hold a password, so it is not repeated.
        raise LexiconError("The user lexicon's address is not a valid database URL.") from None
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        if "uri" in url.query:
            raise LexiconError("Name the user lexicon by its path, not by a SQLite file: URI.")
        return locate(url.database)
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    raise LexiconError(f"The user lexicon must be a SQLite file or in PostgreSQL, not {url}.")
