from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from afad.cli.options import Encoding, Output, UserDb, open_inputs, open_output, typed
from afad.diacritizer import Diacritizer
from afad.errors import InputError
from afad.files import decoded
from afad.learning.lexicon import Correction, UserLexicon
from afad.learning.sheets import read_sheet, write_sheet
from afad.morphology.entries import KINDS, Entry
from lexicon_db.user_location import locate

lexicon = typer.Typer(help="Teach afad your words and corrections.", no_args_is_help=True)

_arabic = partial(typer.Argument, callback=typed)
Vocalized = Annotated[str, _arabic(help="A vocalized word, or a phrase in quotes.")]
File = Annotated[Path, typer.Argument(help="The file to read, or - for standard input.")]


@lexicon.command()
def add(
    word: Vocalized,
    pos: Annotated[str | None, typer.Option(help=f"One of {', '.join(KINDS)}.")] = None,
    root: Annotated[
        str | None, typer.Option(help="Its root, for afad analyze.", callback=typed)
    ] = None,
    pattern: Annotated[
        str | None, typer.Option(help="Its pattern, for afad analyze.", callback=typed)
    ] = None,
    user_db: UserDb = None,
) -> None:
    """Add an entry. It applies at once, with clitics and endings."""
    (entry,) = _opened(user_db).add_entries([Entry(word, pos, root, pattern)])
    _print([f"Added {entry.diacritized}."])


@lexicon.command("list")
def list_entries(user_db: UserDb = None) -> None:
    """Show the entries: word, part of speech, root and pattern."""
    _print("\t".join(x or "" for x in entry).rstrip() for entry in _opened(user_db).entries())


@lexicon.command()
def remove(word: Vocalized, user_db: UserDb = None) -> None:
    """Remove an entry."""
    _print([f"Removed {_opened(user_db).remove_entry(word).diacritized}."])


@lexicon.command("import")
def import_entries(file: File, encoding: Encoding = None, user_db: UserDb = None) -> None:
    """Add the entries of a CSV or TSV file: all of them, or none."""
    sheet = read_sheet(*_read(file, encoding))
    _opened(user_db).add_checked(sheet.entries)
    ignored = f" Columns ignored: {', '.join(sheet.ignored)}." if sheet.ignored else ""
    _print([f"Entries imported: {len(sheet.entries)}.{ignored}"])


@lexicon.command()
def export(
    file: Annotated[
        Path | None, typer.Argument(help="TSV if it ends in .tsv. Standard output if none.")
    ] = None,
    output: Output = None,
    corrections: Annotated[
        bool, typer.Option("--corrections", help="Write the corrected sentences instead.")
    ] = False,
    user_db: UserDb = None,
) -> None:
    """Write the entries as CSV, or the corrected sentences as training text."""
    if file and output:
        raise InputError("Give a file or --output, not both.")
    target, user_lexicon = file or output, _opened(user_db)
    if (
        target
        and isinstance(user_lexicon.location, Path)
        and target.resolve() == user_lexicon.location.resolve()
    ):
        raise InputError(f"{target} is the user lexicon itself. Export to another file.")
    if corrections:
        _print(Diacritizer(user_db=user_db).corrected_sentences(), target)
        return
    suffix = target.suffix.lower() if target else ""
    sheet = write_sheet(user_lexicon.entries(), "\t" if suffix == ".tsv" else ",")
    with open_output(target) as stream:
        # Without a byte order mark, Excel does not take a file for UTF-8.
        stream.write(sheet.encode("utf-8-sig" if suffix else "utf-8"))


@lexicon.command()
def correct(
    text: Annotated[str, _arabic(help="The text in which a word is read wrongly.")],
    index: Annotated[int, typer.Argument(help="Which of its Arabic words, counted from 0.")],
    word: Annotated[str, _arabic(help="That word with the right marks.")],
    user_db: UserDb = None,
) -> None:
    """Correct one word in its context."""
    _print([f"Saved correction {Diacritizer(user_db=user_db).correct(text, index, word).id}."])


@lexicon.command()
def learn(file: File, encoding: Encoding = None, user_db: UserDb = None) -> None:
    """Learn from a proofread, vocalized text."""
    text, _ = _read(file, encoding)
    _print([f"Sentences learned: {len(Diacritizer(user_db=user_db).learn(text))}."])


@lexicon.command("corrections")
def list_corrections(user_db: UserDb = None) -> None:
    """Show the corrections, the oldest first: number, vocalized form and sentence."""
    _print(map(_described, _opened(user_db).corrections()))


@lexicon.command()
def undo(
    number: Annotated[int | None, typer.Argument(help="The latest, if none is given.")] = None,
    user_db: UserDb = None,
) -> None:
    """Forget a correction and all that it taught."""
    undone = _opened(user_db).undo(number)
    _print([f"Undid correction {undone.id}: {undone.diacritized}"])


def _opened(user_db: str | None) -> UserLexicon:
    return UserLexicon(locate(user_db))


def _read(file: Path, encoding: str | None) -> tuple[str, str]:
    """The file's text and its name."""
    (found,) = [
        ("".join(decoded(x, name, encoding)), name) for x, name in open_inputs([file], None)
    ]
    return found


def _described(correction: Correction) -> str:
    sentence = "" if correction.word is None else f"\t{correction.text}"
    return f"{correction.id}\t{correction.diacritized}{sentence}"


def _print(lines: Iterable[str], path: Path | None = None) -> None:
    with open_output(path) as stream:
        stream.writelines(f"{line}\n".encode() for line in lines)
