"""The plain functions. They share one `Diacritizer`, made on the first call."""

import os
from functools import lru_cache
from typing import Unpack

from afad.analysis import Word
from afad.diacritizer import Diacritizer
from afad.learning.lexicon import Correction
from afad.morphology.entries import Entry
from afad.styles.options import StyleOptions
from lexicon_db.user_location import VARIABLE


def default_diacritizer() -> Diacritizer:
    """The one for the user lexicon that the environment names now."""
    return _diacritizer_for(os.environ.get(VARIABLE))


@lru_cache(maxsize=1)
def _diacritizer_for(user_db: str | None) -> Diacritizer:
    return Diacritizer(user_db=user_db)


def diacritize(text: str, **options: Unpack[StyleOptions]) -> str:
    """The text with marks inserted, and nothing else changed."""
    return default_diacritizer().diacritize(text, **options)


def analyze(text: str) -> list[Word]:
    """A `Word` for each Arabic word, with the reading that `diacritize` gives it."""
    return default_diacritizer().analyze(text)


def add_entry(
    diacritized: str, *, pos: str | None = None, root: str | None = None, pattern: str | None = None
) -> Entry:
    """Teach a vocalized word or phrase. It lasts, and applies with clitics and endings."""
    return default_diacritizer().add_entry(diacritized, pos=pos, root=root, pattern=pattern)


def correct(text: str, index: int, diacritized: str) -> Correction:
    """Teach how a word of this text is read. Words are counted from 0, as `analyze` does."""
    return default_diacritizer().correct(text, index, diacritized)
