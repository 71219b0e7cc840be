import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

import typer
from rich import box
from rich.console import Console
from rich.table import Column, Table

from afad import evaluation, models
from afad.cli import options
from afad.diacritizer import Diacritizer
from afad.errors import InputError
from afad.evaluation import Report
from lexicon_db.lexicon import SHIPPED_LEXICON

_VARIANTS = {
    "all": "all",
    "no_case_ending": "all, no case ending",
    "marked": "marked",
    "marked_no_case_ending": "marked, no case ending",
}
_ModelFolder = Annotated[Path, typer.Option(help="The model's folder.", show_default="shipped")]


def evaluate(
    reference: Annotated[Path, typer.Argument(help="Vocalized text. a/b accepts two answers.")],
    output: Annotated[
        Path | None,
        typer.Argument(help="A system's output, or - for standard input.", show_default="run afad"),
    ] = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Compare mark for mark, not by pronunciation.")
    ] = False,
    allow_changes: Annotated[
        bool, typer.Option("--allow-changes", help="Count changed or lost words as wrong.")
    ] = False,
    confusion: Annotated[
        bool, typer.Option("--confusion", help="Show which marks are taken for which.")
    ] = False,
    errors: Annotated[int, typer.Option(min=0, help="List this many wrong words.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Write the report as JSON.")] = False,
    encoding: options.Encoding = None,
    user_db: options.UserDb = None,
    mode: options.Mode = "context",
    threads: options.Threads = 1,
    lexicon: options.LexiconFile = SHIPPED_LEXICON,
    context_model: _ModelFolder = models.SHIPPED / "context",
    attention_model: _ModelFolder = models.SHIPPED / "attention",
) -> None:
    """Score afad, or any system's output, against a vocalized reference."""
    if reference == output == options.STANDARD:
        raise InputError("Only one of the two texts can be standard input.")
    files = [reference, output] if output else [reference]
    texts = ["".join(pieces) for pieces in options.read_inputs(files, None, encoding)]
    diacritizer = None
    if not output:
        diacritizer = Diacritizer(
            user_db=user_db,
            mode=mode,
            threads=threads,
            lexicon=lexicon,
            context_model=context_model,
            attention_model=attention_model,
        )
    report = evaluation.evaluate(
        *texts, strict=strict, allow_changes=allow_changes, diacritizer=diacritizer, lexicon=lexicon
    )
    if as_json:
        fields = asdict(replace(report, mistakes=report.mistakes[:errors]))
        print(json.dumps(fields, ensure_ascii=False))
        return
    print(
        f"{report.words} words in {report.sentences} lines, judged"
        f" {'mark for mark' if strict else 'by pronunciation'}."
        + f" Changed or lost: {report.words_changed_or_lost}."
        * allow_changes
    )
    console = Console(markup=False, highlight=False)
    for table in _tables(report, confusion, errors):
        if table.rows:
            console.print("", table)


def _tables(report: Report, confusion: bool, errors: int) -> Iterator[Table]:
    yield _table(
        ["letters counted", "DER %", "WER %", "SER %"],
        ((_VARIANTS[name], x.der, x.wer, x.ser) for name, x in report.rates.items()),
    )
    for title, groups in (("stage", report.by_stage), ("vocabulary", report.by_vocabulary)):
        yield _table(
            [title, "words", "wrong", "WER %"],
            ((name, x.words, x.wrong, x.wer) for name, x in groups.items()),
        )
    if confusion:
        yield _table(
            ["reference", "output", "letters", "% of reference"],
            (
                (wanted, given, count, 100 * count / sum(row.values()))
                for wanted, row in report.confusion.items()
                for given, count in sorted(row.items(), key=lambda cell: -cell[1])
            ),
        )
    yield _table(
        ["line", "reference", "output", "stage"],
        ((x.line, x.expected, x.got or "-", x.stage or "-") for x in report.mistakes[:errors]),
    )


def _table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> Table:
    columns = (Column(x, justify="right" if i else "left") for i, x in enumerate(headers))
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False)
    for row in rows:
        table.add_row(*(f"{x:.2f}" if isinstance(x, float) else str(x) for x in row))
    return table
