"""The texts that are timed."""

import lzma
import random
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from afad import strip
from afad.script.marks import LETTERS

SENTENCE = 12  # words
WORD = re.compile(f"[{LETTERS}]+")


class Sizes(NamedTuple):
    """In words."""

    sentences: int
    article: int
    book: int
    unseen: int
    long: int
    peer: int
    """The peer's sample of the long text."""
    linear: int
    """The smaller size of the linearity check."""


FULL = Sizes(1_200, 1_000, 30_000, 30_000, 1_000_000, 50_000, 10_000)
QUICK = Sizes(240, 1_000, 2_000, 3_000, 10_000, 2_000, 600)


class Texts(NamedTuple):
    sizes: Sizes
    unseen: str
    long: str

    @classmethod
    def read(cls, unseen: Sequence[Path], book: Path, sizes: Sizes) -> "Texts":
        texts = first_words(chain.from_iterable(map(_lines, unseen)), sizes.unseen)
        return cls(sizes, texts, first_words(_lines(book), sizes.long))

    @property
    def sentences(self) -> list[str]:
        lines = map(str.split, self.unseen.splitlines())
        found = [" ".join(words[:SENTENCE]) for words in lines if len(words) >= SENTENCE]
        return found[: self.sizes.sentences // SENTENCE]

    @property
    def by_length(self) -> dict[str, list[str]]:
        """The texts that a feature is given, one at a time."""
        return {
            "sentence": self.sentences,
            "article": [first_words(self.unseen.splitlines(), self.sizes.article)],
            "book": [self.ordinary(self.sizes.book)],
        }

    def ordinary(self, words: int) -> str:
        return first_words(self.long.splitlines(), words)

    def one_line(self, words: int) -> str:
        return " ".join(WORD.findall(self.ordinary(words)))


def invented(words: int) -> str:
    """Lines of words that no lexicon has and no cache has met."""
    draw = random.Random(0)

    def word() -> str:
        return "".join(draw.choices("ابتثجحخدذرزسشصضطظعغفقكلمنهوي", k=draw.randint(5, 8)))

    return "\n".join(" ".join(word() for _ in range(20)) for _ in range(words // 20))


def count(*texts: str) -> int:
    return sum(len(text.split()) for text in texts)


def first_words(lines: Iterable[str], words: int) -> str:
    taken = []
    for line in filter(None, map(str.split, lines)):
        taken.append(" ".join(line[:words]))
        if (words := words - len(line)) <= 0:
            break
    return "\n".join(taken)


def _lines(path: Path) -> Iterator[str]:
    with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8-sig") as lines:
        yield from map(strip, lines)
