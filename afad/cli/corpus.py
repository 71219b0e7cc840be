import sys
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from afad.cli import options
from afad.cli.progress import progress_bar
from afad.cli.styling import with_style_options
from afad.errors import InputError
from afad.styles.options import StyleOptions

Sources = Annotated[
    list[Path],
    typer.Argument(
        help="JSON Lines, Parquet or text files, or folders of them.",
        show_default=False,
        readable=False,
    ),
]
Folder = Annotated[Path, typer.Option("--output", "-o", help="The folder for the results.")]
Column = Annotated[
    str, typer.Option(help="The field or column that holds the text.", callback=options.typed)
]
Workers = Annotated[
    int | None, typer.Option(min=1, help="How many local processes.", show_default="one a core")
]
Scheduler = Annotated[
    str | None, typer.Option(help="A Dask scheduler's address, to use its workers instead.")
]


@with_style_options
def corpus(
    sources: Sources,
    output: Folder,
    column: Column = "text",
    workers: Workers = None,
    scheduler: Scheduler = None,
    encoding: options.Encoding = None,
    user_db: options.UserDb = None,
    mode: options.Mode = "context",
    *,
    style_options: StyleOptions,
) -> None:
    """Add the vowel marks to a whole data set, on every core or on a cluster."""
    with options.needing_extra("scale"):
        import pyarrow  # noqa: F401 (missed now, not at the first Parquet shard)

        from afad.corpus import diacritize_corpus

    with progress_bar("Bytes") as update:
        outcomes = diacritize_corpus(
            sources,
            output,
            column=column,
            encoding=encoding,
            workers=workers,
            scheduler=scheduler,
            user_db=user_db,
            mode=mode,
            on_bad_record=lambda source, bad: _say(f"afad: {source}, {bad.place} {bad.reason}."),
            on_progress=lambda done, total: update(done, total, None),
            **style_options,
        )
    for outcome in outcomes:
        if outcome.error:
            _say(f"afad: {outcome.error}")
        elif outcome.bad_records:
            _say(f"Bad records kept as they were in {outcome.target}: {outcome.bad_records}.")
    counts = Counter(outcome.status for outcome in outcomes)
    _say(f"Shards written: {counts['written']}. Already finished: {counts['skipped']}.")
    if counts["failed"]:
        raise InputError(f"{counts['failed']} of {len(outcomes)} shards could not be diacritized.")


def _say(message: str) -> None:
    print(message, file=sys.stderr)
