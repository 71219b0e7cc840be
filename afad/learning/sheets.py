"""Entries as CSV or TSV, in the shapes in which people save a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

from afad.errors import InputError
from afad.learning.checks import CheckedEntry, checked_entry
from afad.morphology.entries import Entry
from afad.script.marks import bare

HEADER = ("word", "pos", "root", "pattern")

_SEPARATORS = "\t;,|؛،"
_LONGEST_TITLE = 10  # rows
_HEADINGS = {
    heading: field
    for field, headings in {
        "diacritized": "word words diacritized vocalized entry form name الكلمة كلمة الاسم",
        "pos": "pos partofspeech type النوع نوع",
        "root": "root الجذر جذر",
        "pattern": "pattern الوزن وزن",
    }.items()
    for heading in headings.split()
}

_Row = tuple[int, list[str]]


class Sheet(NamedTuple):
    entries: list[CheckedEntry]
    ignored: list[str]
    """The headings of the columns that are no part of an entry."""


def read_sheet(text: str, name: str) -> Sheet:
    """The checked entries, or an error that names every bad row."""
    rows = _rows(text.removeprefix("\ufeff"), name)
    header, rows = _split_header(rows)
    columns = _columns(header, name) if header else _unnamed_columns(rows)
    width = len(header) or max(columns.values()) + 1
    found: dict[str, tuple[int, CheckedEntry]] = {}
    faults = []
    for number, cells in rows:
        try:
            if any(cells[width:]):
                raise InputError(f"It has more than {width} cells.")
            entry = _entry(cells, columns)
            first, earlier = found.setdefault(entry.form, (number, entry))
            if earlier[1:] != entry[1:]:
                raise InputError(f"{entry.diacritized} is also in row {first}, with other details.")
        except InputError as error:
            faults.append(f"\n  row {number}: {error}")
    if faults:
        raise InputError(f"Nothing was imported, because {name} has bad rows:{''.join(faults)}")
    ignored = [x for i, x in enumerate(header) if x and i not in columns.values()]
    return Sheet([entry for _, entry in found.values()], ignored)


def write_sheet(entries: Iterable[Entry], separator: str = ",") -> str:
    """No cell can run as a formula: every field of a checked entry starts with a letter."""
    sheet = io.StringIO()
    csv.writer(sheet, delimiter=separator).writerows([HEADER, *entries])
    return sheet.getvalue()


def _rows(text: str, name: str) -> list[_Row]:
    """Those that are not empty, numbered as a spreadsheet shows them."""
    lines = io.StringIO(text, newline=None).readlines()
    if lines and lines[0].lower().startswith("sep="):
        lines[0] = ""
    # No entry holds a separator, so the one in use is the one that most lines have.
    separator = max(_SEPARATORS, key=lambda x: sum(x in line for line in lines))
    rows: list[_Row] = []
    numbers = count(1)
    try:
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            rows.append((next(numbers), [cell.strip() for cell in cells]))
    except csv.Error as error:
        raise InputError(f"Row {next(numbers)} of {name} is not CSV: {error}.") from error
    return [row for row in rows if any(row[1])]


def _split_header(rows: list[_Row]) -> tuple[list[str], list[_Row]]:
    """The header, if there is one, and the rows below it. What stands above it is a title."""
    vocalized = 0
    for i, (_, cells) in enumerate(rows[:_LONGEST_TITLE]):
        below = rows[i + 1 : i + 2]
        if _is_header(cells) and not (below and _is_header(below[0][1])):
            return cells, [row for row in rows[i + 1 :] if row[1] != cells]
        vocalized += any(cell != bare(cell) for cell in cells)
        if vocalized > 1:  # these are entries, not a title
            break
    return [], rows


def _is_header(cells: list[str]) -> bool:
    return "diacritized" in map(_field, cells)


def _field(heading: str) -> str | None:
    return _HEADINGS.get(re.sub("[ _-]", "", heading.lower()))


def _columns(header: list[str], name: str) -> dict[str, int]:
    columns: dict[str, int] = {}
    for i, heading in enumerate(header):
        if (field := _field(heading)) and columns.setdefault(field, i) != i:
            raise InputError(
                f"The columns {header[columns[field]]} and {heading} of {name} mean the same."
                " Rename one."
            )
    return columns


def _unnamed_columns(rows: list[_Row]) -> dict[str, int]:
    first = min((next(i for i, x in enumerate(cells) if x) for _, cells in rows), default=0)
    return dict(zip(Entry._fields, count(first)))


def _entry(cells: list[str], columns: dict[str, int]) -> CheckedEntry:
    fields = {field: cells[i] if i < len(cells) else "" for field, i in columns.items()}
    if not fields["diacritized"]:
        raise InputError("It has no word.")
    return checked_entry(Entry(**fields))
