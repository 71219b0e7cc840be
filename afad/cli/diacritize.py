import sys
from pathlib import Path
from typing import Annotated

import typer

from afad.cli import options
from afad.cli.progress import progress_bar
from afad.cli.styling import with_style_options
from afad.diacritizer import Diacritizer
from afad.documents.conversion import Converter
from afad.documents.folders import destinations
from afad.documents.formats import ARCHIVES, EXTENSIONS, Format, format_of
from afad.errors import InputError
from afad.styles.options import StyleOptions

Sources = Annotated[
    list[Path] | None,
    typer.Argument(
        help="Files or folders to read. Standard input if none, or for -.",
        show_default=False,
        readable=False,
    ),
]
Target = Annotated[
    Path | None,
    typer.Option(
        "--output", "-o", help="Write to this file or, for many files, folder.", readable=False
    ),
]
FormatName = Annotated[
    Format | None, typer.Option(help="The input's format.", show_default="by extension, or text")
]


@with_style_options
def diacritize(
    files: Sources = None,
    text: options.Text = None,
    output: Target = None,
    format: FormatName = None,
    encoding: options.Encoding = None,
    user_db: options.UserDb = None,
    mode: options.Mode = "context",
    threads: options.Threads = 1,
    *,
    style_options: StyleOptions,
) -> None:
    """Add the vowel marks to text, web pages, subtitles, Word documents and books."""
    diacritizer = Diacritizer(user_db=user_db, mode=mode, threads=threads)
    converter = Converter(diacritizer, style_options, encoding if text is None else "utf-8")
    files = files or []
    output = None if output == options.STANDARD else output
    has_folder = any(path.is_dir() for path in files)
    if output and files and text is None and (has_folder or len(files) > 1 or output.is_dir()):
        _to_folder(converter, files, output, format)
    elif has_folder and text is None:
        raise InputError("Name a folder for the results with -o.")
    else:
        _to_one_output(converter, files, text, output, format)


def _to_one_output(
    converter: Converter,
    files: list[Path],
    text: str | None,
    output: Path | None,
    format: Format | None,
) -> None:
    formats = {format_of(path.name, format) for path in files or [options.STANDARD]}
    joined = len(files) > 1
    on_screen = not output and sys.stdout is not None and sys.stdout.isatty()
    if joined and formats != {"text"}:
        raise InputError("Documents cannot be joined. Name a folder for the results with -o.")
    if on_screen and not formats.isdisjoint(ARCHIVES):
        raise InputError("The result is no text to show. Name a file for it with -o.")
    if output and files:
        converter.check_target(files[0], output)
    with options.open_output(output) as stream:
        for source, name in options.open_inputs(files, text):
            pieces = converter.convert(
                source, name, format_of(name, format), as_utf8=joined or on_screen
            )
            for piece in pieces:
                stream.write(piece)
                stream.flush()


def _to_folder(
    converter: Converter, files: list[Path], folder: Path, format: Format | None
) -> None:
    """A bad file is reported and the others are still done."""
    if options.STANDARD in files:
        raise InputError("Standard input has no name, so it cannot go into a folder.")
    if not folder.is_dir() and (folder.exists() or folder.suffix.lower() in EXTENSIONS):
        raise InputError(f"Several inputs cannot all be written to {folder}. Give -o a folder.")
    targets = destinations(files, folder)
    failures = 0
    with progress_bar("Files") as update:
        for done, (source, target) in enumerate(targets.items(), 1):
            target.parent.mkdir(parents=True, exist_ok=True)
            try:
                converter.convert_file(source, target, format_of(source.name, format))
            except InputError as error:
                failures += 1
                print(f"afad: {error}", file=sys.stderr)
            update(done, len(targets), None)
    if failures:
        raise InputError(f"{failures} of {len(targets)} files could not be diacritized.")
