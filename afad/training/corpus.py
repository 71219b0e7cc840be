"""Reads folders of text into arrays, once, for every kind of training and counting.

A file is UTF-8 text with one passage a line, plain or `.xz`, a `.standoff` file of marks for
sentences of another file, or a teacher's `.labels`. A bare letter teaches nothing.
"""

import io
import lzma
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from afad.errors import InputError
from afad.files import replacing
from afad.morphology import tags
from afad.ragged import joined
from afad.script.codec import read, without_helping_vowel
from afad.script.marks import IS_DOUBLED, KASRA, NONE, UNKNOWN
from afad.script.passages import split
from afad.script.tokens import parse
from afad.stages.candidates import Candidates
from afad.training import standoff

LABELS = ".labels"
_TEXT_FILES = ("*.txt", "*.txt.xz", f"*{standoff.SUFFIX}", f"*{LABELS}")
_SEPARATOR = b"\xff"
_WASL = (bytes([NONE]), bytes([UNKNOWN]))

Form = tuple[str, bytes]
"""A token's letters and its reading. A symbol's reading is empty."""


@dataclass(frozen=True)
class Text:
    """One file. `tokens` indexes `forms`; line n is `tokens[line_starts[n]:line_starts[n + 1]]`."""

    path: Path
    forms: list[Form]
    tokens: NDArray[np.int32]
    line_starts: NDArray[np.int64]
    doubts: list[bytes] | None = None

    def counts(self) -> Iterator[tuple[Form, int]]:
        counts = np.bincount(self.tokens, minlength=len(self.forms))
        return zip(self.forms, counts.tolist(), strict=True)

    def line(self, number: int) -> tuple[list[Form], list[bytes] | None]:
        """The line's forms, and a teacher's doubts about them if it labelled this text."""
        tokens = self.tokens[self.line_starts[number] : self.line_starts[number + 1]]
        forms = [self.forms[token] for token in tokens.tolist()]
        if self.doubts is None:
            return forms, None
        stream = io.BytesIO(self.doubts[number])
        return forms, [stream.read(2 * len(letters)) for letters, _ in forms]

    def vocalized_lines(self) -> NDArray[np.bool_]:
        """Whether each line has any marks to learn from."""
        marked = np.array(
            [bool(reading.strip(bytes([UNKNOWN]))) for _, reading in self.forms], bool
        )
        return np.logical_or.reduceat(marked[self.tokens], self.line_starts[:-1])


def find_files(paths: Iterable[Path]) -> list[Path]:
    found: list[Path] = []
    for path in paths:
        inside = sorted(x for pattern in _TEXT_FILES for x in path.rglob(pattern))
        if not (inside or path.is_file()):
            raise InputError(f"{path} is no file, and no folder with .txt or .txt.xz files.")
        found += inside or [path]
    return found


def read_lines(path: Path, corpus: Path | None = None) -> list[str]:
    """The lines of a file. Stand-off marks need the `corpus` folder that holds their text."""
    try:
        data = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
        lines = data.decode("utf-8-sig").split("\n")
    except (OSError, UnicodeError, lzma.LZMAError) as error:
        raise InputError(f"Cannot read {path} as UTF-8 text: {error}") from error
    if path.suffix != standoff.SUFFIX:
        return lines
    if corpus is None:
        raise InputError(f"{path} only holds marks: name the corpus folder that has their text.")
    return list(standoff.sentences(lines, lambda name: read_lines(corpus / name), str(path)))


def load(path: Path, *, corpus: Path | None = None, cache: Path | None = None) -> Text:
    """The file as arrays, kept in the `cache` folder for the next run of this version."""
    if path.suffix == LABELS:
        return _restore(path)
    if cache is None:
        return encode(path, read_lines(path, corpus))
    digest = sha256(path.read_bytes()).hexdigest()[:16]
    kept = cache / f"{path.name}.{digest}.{version('afad')}{LABELS}"
    if not kept.exists():
        cache.mkdir(parents=True, exist_ok=True)
        save(load(path, corpus=corpus), kept)
    return _restore(kept)


def save(text: Text, path: Path) -> None:
    letters, readings = zip(*text.forms, strict=True) if text.forms else ((), ())
    with replacing(path) as stream:
        np.savez(
            stream,
            letters=joined([" ".join(letters).encode()]),
            readings=joined([_SEPARATOR.join(readings)]),
            tokens=text.tokens,
            line_starts=text.line_starts,
            doubts=joined(text.doubts or ()),
            doubt_sizes=np.array([len(x) for x in text.doubts or ()], np.intp),
        )


def _restore(path: Path) -> Text:
    try:
        with np.load(path) as saved:
            letters = saved["letters"].tobytes().decode().split()
            forms = list(zip(letters, saved["readings"].tobytes().split(_SEPARATOR), strict=False))
            doubts = list(map(io.BytesIO(saved["doubts"]).read, saved["doubt_sizes"].tolist()))
            return Text(path, forms, saved["tokens"], saved["line_starts"], doubts or None)
    except (ValueError, KeyError, EOFError, BadZipFile) as error:
        raise InputError(f"The labels in {path} are damaged: delete the file.") from error


def encode(path: Path, lines: Iterable[str]) -> Text:
    numbers: dict[Form, int] = {}
    by_text = _FormNumbers(numbers)
    tokens, starts = array("i"), [0]
    for line in lines:
        if pieces := split(line)[1::2]:
            tokens.extend(map(by_text.__getitem__, pieces))
            starts.append(len(tokens))
    ids = np.array(tokens, np.int32)
    forms = list(numbers)
    opens_with_wasl = np.array([x[0] == "ا" and y[:1] in _WASL for x, y in forms], bool)
    before_wasl = np.flatnonzero(opens_with_wasl[ids[1:]])
    plain = np.arange(len(forms), dtype=np.int32)
    for number in np.unique(ids[before_wasl]).tolist():
        letters, reading = forms[number]
        if reading:
            form = letters, without_helping_vowel(letters, reading)
            plain[number] = numbers.setdefault(form, len(numbers))
    ids[before_wasl] = plain[ids[before_wasl]]
    return Text(path, list(numbers), ids, np.array(starts))


def settle_helping_vowel(reading: bytes, candidates: Candidates) -> bytes:
    """Only the morphology can tell that the kasra of يَكُنِ stands for a sukun."""
    if reading[-1] != KASRA:
        return reading
    closed = reading[:-1] + bytes([NONE])
    analysed = {x.reading: x.tags for x in candidates.unpack() if x.probability}
    return closed if reading not in analysed and analysed.get(closed, 0) & tags.VERB else reading


def without_clusters(letters: str, reading: bytes) -> bytes:
    """Arabic opens no word with two consonants and has no three in a row: a kasra parts them.

    Some sources keep the clusters of foreign names, as in كْلِينْتُونْ and غَارْدْنَرْ.
    """
    labels = bytearray(reading)
    after_consonant = letters != "بن"  # which leans on the name before it
    for i, letter in enumerate(letters[:-1]):
        vowelless = labels[i] == NONE and letter not in "اوىي"
        if vowelless and after_consonant and not IS_DOUBLED[labels[i + 1]]:
            labels[i], vowelless = KASRA, False
        after_consonant = vowelless
    return bytes(labels)


class _FormNumbers(dict[str, int]):
    def __init__(self, numbers: dict[Form, int]) -> None:
        self._numbers = numbers

    def __missing__(self, text: str) -> int:
        token = parse(text)
        form = token.letters, without_clusters(token.letters, read(token)) if token.is_word else b""
        self[text] = self._numbers.setdefault(form, len(self._numbers))
        return self[text]
