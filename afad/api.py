"""The plain functions. They share one `Diacritizer`, made on the first call."""

from functools import cache
from typing import Unpack

from afad.analysis import Word
from afad.diacritizer import Diacritizer
from afad.styles.options import StyleOptions

default_diacritizer = cache(Diacritizer)


def diacritize(text: str, **options: Unpack[StyleOptions]) -> str:
    """The text with marks inserted, and nothing else changed."""
    return default_diacritizer().diacritize(text, **options)


def analyze(text: str) -> list[Word]:
    """A `Word` for each Arabic word, with the reading that `diacritize` gives it."""
    return default_diacritizer().analyze(text)
