"""The queries of a user's lexicon."""

import json
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Executable,
    Table,
    any_,
    bindparam,
    exists,
    func,
    select,
)

from lexicon_db.shipped import among_keys
from lexicon_db.user_database import UserDatabase
from lexicon_db.user_location import Location
from lexicon_db.user_rules import StoredRule, Teaching
from lexicon_db.user_schema import corrections, entries, rules

_ENTRY = ("diacritized", "pos", "root", "pattern")
_RULE = ("key", "diacritized", "pos", "cues", "correction")
_CORRECTION = ("text", "word", "diacritized")


class UserStore(UserDatabase):
    def __init__(self, location: Location) -> None:
        super().__init__(location)
        self._in_file = isinstance(location, Path)
        keys = rules.c.key
        query = (
            select(*rules.c[_RULE], *entries.c["root", "pattern"])
            .select_from(rules.outerjoin(entries))
            .where(rules.c.is_phrase == bindparam("is_phrase"))
            .where(among_keys(keys) if self._in_file else keys == any_(bindparam("keys")))
        )
        self._rules = str(query.compile(self._engine))

    def rules(self, keys: Collection[str], *, is_phrase: bool) -> list[StoredRule]:
        if self._in_file:
            rows = self.fetch(self._rules, (is_phrase, json.dumps(list(keys), ensure_ascii=False)))
        else:
            rows = self.fetch(self._rules, {"is_phrase": is_phrase, "keys": list(keys)})
        return list(map(StoredRule._make, rows))

    def has_rules(self, *, is_phrase: bool) -> bool:
        return bool(self._rows(select(exists().where(rules.c.is_phrase == is_phrase)))[0][0])

    def entries(self) -> Sequence[Any]:
        return self._rows(select(*entries.c[_ENTRY])) if self.revision() else []

    def corrections(self) -> Sequence[Any]:
        query = select(corrections).order_by(corrections.c.id)
        return self._rows(query) if self.revision() else []

    def add_entries(self, by_form: Mapping[str, Teaching]) -> None:
        """An entry replaces an earlier one of the same form."""
        rows = [dict(zip(_ENTRY, x, strict=True), form=form) for form, (x, _) in by_form.items()]
        taught = [dict(x._asdict(), entry=form) for form, (_, xs) in by_form.items() for x in xs]
        with self.writing() as connection:
            replaced = entries.delete().where(entries.c.form == bindparam("old"))
            _for_each(connection, replaced, [{"old": form} for form in by_form])
            _for_each(connection, entries.insert(), rows)
            _for_each(connection, rules.insert(), taught)

    def remove_entry(self, form: str) -> Sequence[Any] | None:
        return self._removed(entries, entries.c.form == form, _ENTRY)

    def add_corrections(self, teachings: Sequence[Teaching]) -> list[int]:
        """Their ids, which only ever grow."""
        ids: list[int] = []
        taught = []
        with self.writing() as connection:
            for fields, its_rules in teachings:
                row = dict(zip(_CORRECTION, fields, strict=True))
                ids += connection.execute(corrections.insert(), row).inserted_primary_key or ()
                taught += [dict(rule._asdict(), correction=ids[-1]) for rule in its_rules]
            _for_each(connection, rules.insert(), taught)
        return ids

    def remove_correction(self, number: int | None) -> Sequence[Any] | None:
        """The latest, if no number is given."""
        latest = select(func.max(corrections.c.id)).correlate(None).scalar_subquery()
        which = corrections.c.id == (latest if number is None else number)
        return self._removed(corrections, which, ("id", *_CORRECTION))

    def _removed(
        self, table: Table, which: ColumnElement[bool], fields: tuple[str, ...]
    ) -> Sequence[Any] | None:
        if not self.revision():
            return None
        # SQLite has RETURNING only from 3.35, and Python may come with an older one.
        with self.writing() as connection:
            row = connection.execute(select(*table.c[fields]).where(which)).one_or_none()
            connection.execute(table.delete().where(which))
            return row

    def _rows(self, query: Executable) -> Sequence[Any]:
        with self.connected() as connection:
            return connection.execute(query).all()


def _for_each(connection: Connection, statement: Executable, rows: list[dict[str, Any]]) -> None:
    if rows:
        connection.execute(statement, rows)
