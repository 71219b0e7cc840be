"""Arguments and options that several commands share."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from afad import diacritizer
from afad.errors import AfadError, InputError
from afad.files import decoded, replacing
from afad.styles import options as styles

Files = Annotated[
    list[Path] | None,
    typer.Argument(help="Files to read. Standard input if none, or for -.", show_default=False),
]
Text = Annotated[str | None, typer.Option("--text", "-t", help="Read this text, not a file.")]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", help="Write here, not to standard output.")
]
Mode = Annotated[
    diacritizer.Mode, typer.Option(help="The ranker: context, or cascade as AFAD published it.")
]
Threads = Annotated[int, typer.Option(min=1, help="How many cores to use.")]
UserDb = Annotated[
    str | None,
    typer.Option(
        help="Your lexicon: a path or SQLAlchemy URL.",
        show_default="AFAD_USER_DB, or your data folder",
    ),
]

_style = partial(typer.Option, rich_help_panel="Style")
Marks = Annotated[styles.Marks, _style(help="Which marks to write.")]
Endings = Annotated[styles.Endings, _style(help="Which case and mood endings to write.")]
MinConfidence = Annotated[float, _style(min=0, max=1, help="Leave less certain words bare.")]
DiscardMarks = Annotated[
    bool, _style("--discard-marks", help="Ignore typed marks and start again.")
]
RestoreHamzas = Annotated[
    bool, _style("--restore-hamzas", help="Add missing hamzas. Changes letters.")
]
SpellNumbers = Annotated[
    bool, _style("--spell-numbers", help="Write numbers as words. Changes letters.")
]

Corpus = Annotated[
    Path | None, typer.Option(help="The folder that recipes and stand-off marks refer to.")
]
Device = Annotated[str, typer.Option(help="cpu or cuda.")]
LexiconFile = Annotated[Path, typer.Option(help="The lexicon to use.", show_default="shipped")]
Cache = Annotated[Path | None, typer.Option(help="Keep the encoded texts here for later runs.")]


def read_inputs(files: list[Path] | None, text: str | None) -> Iterator[Iterator[str]]:
    """Each input, as the pieces of its text."""
    if text is not None:
        if files:
            raise InputError("Give files or --text, not both.")
        try:
            # Under a locale that is not UTF-8, Python escapes the bytes that it cannot decode.
            yield iter([text.encode("utf-8", "surrogateescape").decode() + "\n"])
        except UnicodeError as error:
            raise InputError("The text after --text is not UTF-8.") from error
        return
    for path in files or [Path("-")]:
        if str(path) == "-":
            yield decoded(sys.stdin.buffer, "Standard input")  # type: ignore[arg-type]
        else:
            with path.open("rb") as stream:
                yield decoded(stream, str(path))


def open_output(path: Path | None) -> AbstractContextManager[BinaryIO]:
    return replacing(path) if path else nullcontext(sys.stdout.buffer)


@contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise AfadError(
            f"This command needs {error.name}. Install afad with its {extra} extra:"
            f' pip install ".[{extra}]"'
        ) from error
