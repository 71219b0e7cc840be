"""The queries of a user's lexicon."""

import json
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Executable, any_, bindparam, exists, func, select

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
        removal = entries.delete().where(entries.c.form == form)
        return self._removed(removal.returning(*entries.c[_ENTRY]))

    def add_corrections(self, teachings: Sequence[Teaching]) -> list[int]:
        """Their ids, which only ever grow."""
        insert = corrections.insert().returning(corrections.c.id)
        ids, taught = [], []
        with self.writing() as connection:
            for fields, its_rules in teachings:
                row = dict(zip(_CORRECTION, fields, strict=True))
                ids.append(connection.execute(insert, row).scalar_one())
                taught += [dict(rule._asdict(), correction=ids[-1]) for rule in its_rules]
            _for_each(connection, rules.insert(), taught)
        return ids

    def remove_correction(self, number: int | None) -> Sequence[Any] | None:
        """The latest, if no number is given."""
        latest = select(func.max(corrections.c.id)).scalar_subquery()
        removal = corrections.delete().where(
            corrections.c.id == (latest if number is None else number)
        )
        return self._removed(removal.returning(corrections))

    def _removed(self, removal: Executable) -> Sequence[Any] | None:
        if not self.revision():
            return None
        with self.writing() as connection:
            return connection.execute(removal).one_or_none()

    def _rows(self, query: Executable, **parameters: object) -> Sequence[Any]:
        with self.connected() as connection:
            return connection.execute(query, parameters).all()


def _for_each(connection: Connection, statement: Executable, rows: list[dict[str, Any]]) -> None:
    if rows:
        connection.execute(statement, rows)
