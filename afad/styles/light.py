"""Leaves out the marks that a reader infers from the letters and the other marks."""

from afad.script.marks import DAMMA, FATHA, KASRA, NONE, SUKUN, VOWEL_MARKS
from afad.script.writer import full_marks

_IMPLIED_BEFORE = {"ا": FATHA, "ى": FATHA, "و": DAMMA, "ي": KASRA}


def marks(letters: str, reading: bytes) -> list[str]:
    """No sukun, no vowel before its long vowel, no fatha before ة and no kasra under إ."""
    return [
        mark.removesuffix(SUKUN).removesuffix(VOWEL_MARKS[_implied(letters, reading, i)])
        for i, mark in enumerate(full_marks(letters, reading))
    ]


def _implied(letters: str, reading: bytes, i: int) -> int:
    if letters[i] == "إ":
        return KASRA
    following = letters[i + 1 : i + 2]
    if following == "ة":
        return FATHA
    return _IMPLIED_BEFORE.get(following, NONE) if following and not reading[i + 1] else NONE
