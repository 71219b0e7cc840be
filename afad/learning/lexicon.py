"""A user's entries and corrections. Nothing is opened before it exists, nor made before a write."""

import os
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from afad.errors import InputError
from afad.morphology.entries import Entry
from afad.script.marks import bare
from lexicon_db.user_location import Location

if TYPE_CHECKING:
    from afad.learning.checks import CheckedEntry
    from lexicon_db.user import UserStore

_LARGEST_ID = 2**31 - 1


class Correction(NamedTuple):
    id: int
    text: str
    """The sentence that was corrected."""
    word: int | None
    """Which of its words, counted from 0. None if the whole sentence was proofread."""
    diacritized: str


class UserLexicon:
    def __init__(self, location: Location) -> None:
        self.location = location

    @cached_property
    def store(self) -> "UserStore":
        from lexicon_db.user import UserStore

        return UserStore(self.location)

    def revision(self) -> str | None:
        """A value that changes with every write by any process, or None before the first."""
        if "store" not in vars(self) and _is_absent(self.location):
            return None
        return self.store.revision()

    def entries(self) -> list[Entry]:
        """In the order of the alphabet."""
        found = map(Entry._make, self.store.entries())
        return sorted(found, key=lambda x: (bare(x.diacritized), x.diacritized))

    def add_entries(self, entries: Iterable[Entry]) -> list[Entry]:
        """Add all or none. An entry replaces one that has the same vocalized form."""
        from afad.learning.checks import checked_entry

        checked = list(map(checked_entry, entries))
        self.add_checked(checked)
        return list(map(Entry._make, checked))

    def add_checked(self, entries: "list[CheckedEntry]") -> None:
        from afad.learning.keys import rules

        if entries:
            self.store.add_entries({x.form: (x, list(rules(x))) for x in entries})

    def remove_entry(self, diacritized: str) -> Entry:
        is_bare = isinstance(diacritized, str) and diacritized == bare(diacritized)
        removed = None if is_bare else self.store.remove_entry(form(Entry(diacritized)))
        if removed is None:
            alike = [x for x, *_ in self.entries() if bare(x) == bare(diacritized).strip()]
            advice = f" With those letters it has: {', '.join(alike)}." if alike else ""
            raise InputError(f"The user lexicon has no entry {diacritized}.{advice}")
        return Entry(*removed)

    def corrections(self) -> list[Correction]:
        """The oldest first."""
        return list(map(Correction._make, self.store.corrections()))

    def proofread_sentences(self) -> set[str]:
        return {x.diacritized for x in self.corrections() if x.word is None}

    def undo(self, correction_id: int | None = None) -> Correction:
        """Forget a correction and all that it taught: the latest, if none is named."""
        if correction_id is None:
            if removed := self.store.remove_correction(None):
                return Correction(*removed)
            raise InputError("There is no correction to undo.")
        valid = isinstance(correction_id, int) and 0 < correction_id <= _LARGEST_ID
        if valid and (removed := self.store.remove_correction(correction_id)):
            return Correction(*removed)
        raise InputError(f"There is no correction {correction_id!r}.")


def _is_absent(location: Location) -> bool:
    return isinstance(location, Path) and not os.access(location, os.F_OK)


def form(entry: Entry) -> str:
    """What tells one entry from another."""
    from afad.learning.checks import checked_entry

    return checked_entry(entry).form
