"""Arguments and options that several commands share."""

import io
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from afad import diacritizer
from afad.errors import AfadError, InputError
from afad.files import decoded, opened, replacing
from afad.styles import options as styles

STANDARD = Path("-")


def as_utf8(argument: str) -> str:
    """Most terminals send UTF-8, and most files are named in it, whatever the locale says."""
    with suppress(UnicodeError):
        return os.fsencode(argument).decode()
    return argument


def typed(argument: str | None) -> str | None:
    """The callback of every argument that holds Arabic."""
    if argument is None:
        return None
    try:
        return as_utf8(argument).encode().decode()
    except UnicodeError as error:
        raise InputError("The text on the command line is not UTF-8.") from error


Files = Annotated[
    list[Path] | None,
    typer.Argument(help="Files to read. Standard input if none, or for -.", show_default=False),
]
Text = Annotated[
    str | None, typer.Option("--text", "-t", help="Read this text, not a file.", callback=typed)
]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", help="Write here, not to standard output.")
]
Encoding = Annotated[
    str | None,
    typer.Option(help="The input's encoding.", show_default="UTF-8, UTF-16 or Windows-1256"),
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


def open_inputs(
    files: list[Path] | None, text: str | None
) -> Iterator[tuple[io.BufferedIOBase, str]]:
    """Each input as a stream of bytes, with its name."""
    if text is not None:
        if files:
            raise InputError("Give files or --text, not both.")
        yield io.BytesIO(f"{text}\n".encode()), "The text"
        return
    for path in files or [STANDARD]:
        if path != STANDARD:
            with opened(path) as stream:
                if _is_standard_output(stream):
                    raise InputError(f"{path} is also standard output. Use -o to replace it.")
                yield stream, str(path)
        elif sys.stdin is None:
            raise InputError("Standard input is closed.")
        else:
            yield sys.stdin.buffer, "Standard input"  # type: ignore[misc]


def read_inputs(
    files: list[Path] | None, text: str | None, encoding: str | None = None
) -> Iterator[Iterator[str]]:
    """Each input, as the pieces of its text."""
    for stream, name in open_inputs(files, text):
        yield decoded(stream, name, encoding if text is None else "utf-8")


def _is_standard_output(stream: io.BufferedReader) -> bool:
    """`afad FILE >> FILE` would read its own output until the disk is full."""
    with suppress(OSError):
        status = os.fstat(stream.fileno())
        return stat.S_ISREG(status.st_mode) and os.path.samestat(status, os.fstat(1))
    return False


def open_output(path: Path | None) -> AbstractContextManager[BinaryIO]:
    if path and path != STANDARD:
        return replacing(path)
    if sys.stdout is None:
        raise InputError("Standard output is closed.")
    return nullcontext(sys.stdout.buffer)


@contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise AfadError(
            f"This command needs {error.name}. Install afad with its {extra} extra:"
            f' pip install ".[{extra}]"'
        ) from error
