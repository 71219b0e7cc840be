"""Writes batches of records as a table, as JSON Lines or as tab-separated values."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal

from rich.cells import cell_len

from afad.analysis.lines import Record
from afad.analysis.word import Word

Format = Literal["table", "jsonl", "tsv"]
Batches = Iterable[list[Record]]

# The alternatives go last, because they are the widest.
COLUMNS = ("line", *(x for x in Word.__slots__ if x != "alternatives"), "alternatives")
_OPENS_FORMULA = tuple("=+-@")


def table(batches: Batches, columns: Sequence[str]) -> Iterator[str]:
    """Columns widen when later words need it, since earlier lines are already written."""
    widths = [0] * len(columns)
    header = [list(columns)]
    for batch in filter(None, batches):
        rows = header + [[cell or "-" for cell in _cells(x, columns)] for x in batch]
        header = []
        widths = [max(x, *map(cell_len, cells)) for x, *cells in zip(widths, *rows, strict=True)]
        yield "".join(_padded(row, widths) for row in rows)


def jsonl(batches: Batches, columns: Sequence[str]) -> Iterator[str]:
    def line(record: Record) -> str:
        record = record | {"alternatives": [x._asdict() for x in record["alternatives"]]}
        return json.dumps({name: record[name] for name in columns}, ensure_ascii=False) + "\n"

    return ("".join(map(line, batch)) for batch in batches)


def tsv(batches: Batches, columns: Sequence[str]) -> Iterator[str]:
    header = [list(columns)]
    for batch in batches:
        yield _tab_separated(header + [_cells(record, columns) for record in batch])
        header = []
    yield _tab_separated(header)


WRITERS: dict[Format, Callable[[Batches, Sequence[str]], Iterator[str]]] = {
    "table": table,
    "jsonl": jsonl,
    "tsv": tsv,
}


def _cells(record: Record, columns: Sequence[str]) -> list[str]:
    shown = record | {
        "confidence": f"{record['confidence']:.3f}",
        "alternatives": ", ".join(f"{text} {share:.3f}" for text, share in record["alternatives"]),
    }
    return ["" if shown[name] is None else str(shown[name]) for name in columns]


def _padded(row: list[str], widths: list[int]) -> str:
    cells = (x + " " * (width - cell_len(x)) for x, width in zip(row, widths, strict=True))
    return "  ".join(cells).rstrip() + "\n"


def _tab_separated(rows: list[list[str]]) -> str:
    """An apostrophe keeps a spreadsheet from running a cell as a formula."""
    text = io.StringIO()
    csv.writer(text, "excel-tab", lineterminator="\n").writerows(
        ["'" * cell.lstrip().startswith(_OPENS_FORMULA) + cell for cell in row] for row in rows
    )
    return text.getvalue()
