"""The commands from launch to exit, beside a script that only calls `diacritize`."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from tempfile import mkdtemp

import pyarrow
import pyarrow.parquet

from afad import AfadError, Entry, diacritize
from afad.learning.checks import checked_entry
from timing.bench import Bench, python
from timing.documents import word_document
from timing.tables import print_shares
from timing.texts import Texts, count

Command = Callable[[Path, str], tuple[int, list[object]]]
"""Saves a text in a folder, and gives the number of its words and the arguments that read it."""

_SCRIPT = "import afad, sys; afad.diacritize(sys.stdin.buffer.read().decode())"


def from_launch(bench: Bench, texts: Texts) -> None:
    @cache
    def plain(text: str) -> float:
        return count(text) / bench.seconds(partial(python, "-c", _SCRIPT, text=text))

    def rates(command: Command, given: list[str]) -> tuple[float, float]:
        words, arguments = command(Path(mkdtemp(dir=bench.folder)), given[0])
        return words / bench.seconds(partial(python, "-m", "afad", *arguments)), plain(given[0])

    print_shares(
        "The commands on one core, from launch to exit. The import is of the distinct words.",
        bench.chosen(_COMMANDS),
        rates,
        texts,
    )


def _reading(name: str, content: Callable[[str], bytes], *arguments: str) -> Command:
    def command(folder: Path, text: str) -> tuple[int, list[object]]:
        (folder / name).write_bytes(content(text))
        return count(text), [*arguments, folder / name, "-o", folder / "result"]

    return command


def _json_lines(text: str) -> bytes:
    return "\n".join(json.dumps({"text": line}) for line in text.splitlines()).encode()


def _parquet(text: str) -> bytes:
    saved = pyarrow.BufferOutputStream()
    pyarrow.parquet.write_table(pyarrow.table({"text": text.splitlines()}), saved)
    return bytes(saved.getvalue())


def _importing(folder: Path, text: str) -> tuple[int, list[object]]:
    entries = []
    for word in dict.fromkeys(diacritize(text).split()):
        with suppress(AfadError):  # such as a number
            entries.append(checked_entry(Entry(word)).diacritized)
    (sheet := folder / "entries.csv").write_text("\n".join(entries), "utf-8")
    return len(entries), ["lexicon", "import", sheet, "--user-db", folder / "lexicon.sqlite"]


_COMMANDS: dict[str, Command] = {
    "`afad diacritize`": _reading("a.txt", str.encode, "diacritize"),
    "`afad diacritize`, DOCX": _reading("a.docx", word_document, "diacritize"),
    "`afad analyze`": _reading("a.txt", str.encode, "analyze"),
    "`afad analyze --format tsv`": _reading("a.txt", str.encode, "analyze", "--format", "tsv"),
    "`afad corpus`, JSON Lines": _reading("a.jsonl", _json_lines, "corpus", "--workers", "1"),
    "`afad corpus`, Parquet": _reading("a.parquet", _parquet, "corpus", "--workers", "1"),
    "`afad lexicon import`": _importing,
}
