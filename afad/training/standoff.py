"""Stand-off labels: marks kept apart from a text that is not ours to copy.

A row is a file name, a line number from 1, two character offsets and the marks: for each word a
group with one character for each letter, the hexadecimal digit of its hint, or a dash for none.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache

from afad.errors import InputError
from afad.script.marks import LETTERS, MARKS, SHADDA, TYPED_SHADDA, TYPED_VOWEL, VOWEL_MARKS, bare

SUFFIX = ".standoff"

_UNLABELLED = "-"
_ROW = re.compile(r"([^\t\0]+)(?<!\.standoff)\t([1-9]\d*)\t(\d+)\t(\d+)\t([-0-9a-fA-F\s]*)")
_WORD = re.compile(f"[{LETTERS}]+")
_LETTER = re.compile(f"[{LETTERS}]([{MARKS}]*)")


def encode_word(vocalized: str) -> str:
    return "".join(
        f"{VOWEL_MARKS.index(marks.replace(SHADDA, '')[:1]) + TYPED_SHADDA * (SHADDA in marks):x}"
        for marks in _LETTER.findall(vocalized)
    )


def sentences(
    rows: Iterable[str], read_lines: Callable[[str], list[str]], source: str = "the marks"
) -> Iterator[str]:
    """The vocalized sentences that the rows describe."""
    lines_of = cache(read_lines)
    for number, row in enumerate(rows, 1):
        if not row.strip():
            continue
        if not (found := _ROW.fullmatch(row)):
            raise InputError(f"Row {number} of {source} is not a file, three numbers and marks.")
        name, line, start, end, marks = found.groups()
        lines = lines_of(name)
        try:
            yield _vocalize(lines[int(line) - 1][int(start) : int(end)], marks)
        except (IndexError, StopIteration, ValueError) as error:
            raise InputError(f"Row {number} of {source} does not fit {name}.") from error


def _vocalize(sentence: str, marks: str) -> str:
    groups = iter(marks.split())

    def marked(word: re.Match[str]) -> str:
        if (group := next(groups)) == _UNLABELLED:
            return word[0]
        hints = [int(digit, 16) for digit in group]
        return "".join(
            letter + SHADDA * (hint >= TYPED_SHADDA) + VOWEL_MARKS[hint & TYPED_VOWEL]
            for letter, hint in zip(word[0], hints, strict=True)
        )

    return _WORD.sub(marked, bare(sentence))
