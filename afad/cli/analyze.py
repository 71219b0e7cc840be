import codecs
from collections.abc import Iterator
from typing import Annotated

import typer

from afad.analysis.formats import COLUMNS, WRITERS, Format
from afad.analysis.lines import Record, records
from afad.cli import options
from afad.diacritizer import Diacritizer
from afad.errors import InputError


def analyze(
    files: options.Files = None,
    text: options.Text = None,
    output: options.Output = None,
    format: Annotated[Format, typer.Option(help="A table, JSON Lines or TSV.")] = "table",
    encoding: options.Encoding = None,
    user_db: options.UserDb = None,
    mode: options.Mode = "context",
    threads: options.Threads = 1,
) -> None:
    """Show each word's reading, clitics, root, pattern, lemma and part of speech."""
    if output and output.is_file() and any(x.is_file() and x.samefile(output) for x in files or []):
        raise InputError(f"{output} is an input. Its analysis would replace it.")
    diacritizer = Diacritizer(user_db=user_db, mode=mode, threads=threads)
    names = [options.as_utf8(str(path)) for path in files or [options.STANDARD]]

    def batches() -> Iterator[list[Record]]:
        for name, chunks in zip(names, options.read_inputs(files, text, encoding), strict=True):
            for batch in records(diacritizer.analyze, chunks):
                yield [record | {"file": name} for record in batch]

    columns = ("file", *COLUMNS) if len(names) > 1 else COLUMNS
    with options.open_output(output) as stream:
        if format == "tsv" and output not in (None, options.STANDARD):
            stream.write(codecs.BOM_UTF8)  # or Excel would misread the Arabic
        for piece in WRITERS[format](batches(), columns):
            stream.write(piece.encode(errors="backslashreplace"))
            stream.flush()
