"""Each document format's rate beside plain `diacritize`, in words for each second of CPU time.

    python benchmarks/documents.py TEXT_FILE [--words N]

Each line of the file becomes a paragraph or cue, with every fifth word in emphasis.
"""

import argparse
import io
import time
import zipfile
from collections.abc import Callable
from functools import partial
from html import escape
from itertools import accumulate, takewhile
from pathlib import Path

import docx

from afad import Diacritizer
from afad.documents import diacritize_bytes
from afad.script.marks import bare

ROUNDS = 3


def emphasized(line: str, before: str = "<i>", after: str = "</i>") -> str:
    words = escape(line, quote=False).split()
    return " ".join(before + x + after if i % 5 == 4 else x for i, x in enumerate(words))


def page(lines: list[str]) -> str:
    return "<html>" + "".join(f'<p dir="rtl">{emphasized(x)}</p>\n' for x in lines) + "</html>"


def cues(lines: list[str], point: str) -> str:
    timing = f"00:00:01{point}000 --> 00:00:02{point}000"
    return "".join(f"{i}\n{timing}\n{emphasized(x)}\n\n" for i, x in enumerate(lines, 1))


def word_document(lines: list[str]) -> bytes:
    document = docx.Document()
    for line in lines:
        paragraph = document.add_paragraph()
        for i, run in enumerate(emphasized(line, "\0", "\0").split("\0")):
            paragraph.add_run(run).italic = bool(i % 2)
    document.save(saved := io.BytesIO())
    return saved.getvalue()


def book(lines: list[str]) -> bytes:
    chapters = {f"{i}.xhtml": page(lines[i : i + 50]) for i in range(0, len(lines), 50)}
    items = "".join(f'<item href="{x}" media-type="application/xhtml+xml"/>' for x in chapters)
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("META-INF/container.xml", '<rootfile full-path="book.opf"/>')
        archive.writestr("book.opf", f"<manifest>{items}</manifest>")
        for name, chapter in chapters.items():
            archive.writestr(name, chapter)
    return saved.getvalue()


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--words", type=int, default=20_000)
    arguments = parser.parse_args()
    lines = bare(arguments.file.read_text(encoding="utf-8")).splitlines()
    totals = accumulate(len(line.split()) for line in lines)
    lines = lines[: len(list(takewhile(lambda total: total < arguments.words, totals))) + 1]
    text = "\n".join(lines)
    documents = {
        "text": text.encode(),
        "html": page(lines).encode(),
        "markdown": "\n\n".join(emphasized(x, "*", "*") for x in lines).encode(),
        "srt": cues(lines, ",").encode(),
        "vtt": f"WEBVTT\n\n{cues(lines, '.')}".encode(),
        "docx": word_document(lines),
        "epub": book(lines),
    }
    diacritizer = Diacritizer()
    plain = partial(diacritizer.diacritize, text)
    plain()  # every word is now cached: the hardest rate to keep up with
    words = len(text.split())
    print(f"{words:,} words\n{'format':<10}{'words/s':>9}{'plain':>9}{'share':>7}")
    for name, data in documents.items():
        work = partial(diacritize_bytes, data, format=name, diacritizer=diacritizer)
        rounds = [(seconds(work), seconds(plain)) for _ in range(ROUNDS)]
        rate, plain_rate = (words / min(times) for times in zip(*rounds, strict=True))
        print(f"{name:<10}{rate:>9,.0f}{plain_rate:>9,.0f}{rate / plain_rate:>7.0%}")


if __name__ == "__main__":
    main()
