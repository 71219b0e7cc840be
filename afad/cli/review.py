import signal
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from afad.cli import options
from afad.cli.diacritize import FormatName
from afad.diacritizer import Diacritizer
from afad.errors import InputError
from afad.files import opened, replacing
from afad.proofreading.document import Document
from afad.proofreading.review import Review
from afad.proofreading.terminal import converse
from afad.proofreading.words import DOUBTFUL_BELOW

Target = Annotated[
    Path | None,
    typer.Option("--output", "-o", help="Write here.", show_default="NAME.vocalized.EXT"),
]


def review(
    file: Annotated[Path, typer.Argument(help="A text or document.", show_default=False)],
    output: Target = None,
    below: Annotated[
        float, typer.Option(min=0, max=1, help="Ask about words with less confidence than this.")
    ] = DOUBTFUL_BELOW,
    format: FormatName = None,
    encoding: options.Encoding = None,
    user_db: options.UserDb = None,
    mode: options.Mode = "context",
) -> None:
    """Step through the doubtful words of a file. Each choice is saved as you make it."""
    if options.STANDARD in (file, output):
        raise InputError("A review needs the terminal for its questions. Name a file, not -.")
    with opened(file) as source:
        document = Document(source.read(), str(file), format, encoding)
    diacritizer = Diacritizer(user_db=user_db, mode=mode)
    walk = Review(diacritizer, document.passages(), below=below)
    output = output or _unused_name(file)
    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # a closed terminal ends the input anyway
    with replacing(output) as target:  # first, so that a bad name is refused before any work
        with suppress(KeyboardInterrupt, EOFError, OSError):
            converse(walk, console)
        target.write(document.diacritized(diacritizer, walk.edits))
    console.print(f"\nChoices saved: {walk.saved}. Wrote {output}")


def _unused_name(file: Path) -> Path:
    """An earlier result may have been edited since, so it is never replaced unasked."""
    numbers = (f"-{number}" if number > 1 else "" for number in count(1))
    names = (file.with_stem(f"{file.stem}.vocalized{number}") for number in numbers)
    return next(name for name in names if not name.exists())
