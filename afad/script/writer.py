"""Writes a reading on a token. It only ever inserts marks, and never a second vowel."""

from operator import add

from afad.script.codec import typed_reading
from afad.script.marks import (
    DAMMA,
    IS_DOUBLED,
    KASRA,
    SHADDA,
    SUKUN,
    TANWIN,
    TYPED_SHADDA,
    TYPED_VOWEL,
    VOWEL_MARKS,
    VOWEL_OF,
)
from afad.script.tokens import Token

_MARKS = tuple(
    SHADDA * doubled + VOWEL_MARKS[vowel]
    for doubled, vowel in zip(IS_DOUBLED, VOWEL_OF, strict=True)
)
_SILENT_AFTER = {"و": (DAMMA, *TANWIN), "ي": (KASRA,)}


def full_marks(letters: str, reading: bytes) -> list[str]:
    """Each letter's marks: a sukun on every vowelless consonant, long vowels bare."""
    marks = [_MARKS[label] for label in reading]
    i = reading.find(0)
    while i >= 0:
        letter = letters[i]
        if letter == "ل":
            silent = i + 1 < len(reading) and IS_DOUBLED[reading[i + 1]]
        elif letter in _SILENT_AFTER:
            silent = i > 0 and VOWEL_OF[reading[i - 1]] in _SILENT_AFTER[letter]
        else:
            silent = letter in "اىآ"
        if not silent:
            marks[i] = SUKUN
        i = reading.find(0, i + 1)
    return marks


def insert(token: Token, marks: list[str]) -> str:
    """The token's text with those of the marks that are not typed already."""
    if token.slots is None:
        return "".join(map(add, token.text, marks))
    pieces: list[str] = []
    done = 0
    for slot, hint, mark in zip(token.slots, token.hints, marks, strict=True):
        if slot < 0:
            continue
        if hint & TYPED_VOWEL:
            mark = mark[:1] if mark[:1] == SHADDA else ""
        if hint & TYPED_SHADDA:
            mark = mark.removeprefix(SHADDA)
        pieces += token.text[done:slot], mark
        done = slot
    return "".join(pieces) + token.text[done:]


def write(token: Token, reading: bytes) -> str:
    if not token.editable:
        return token.text
    if token.slots is not None:
        # What is typed decides whether its neighbour is a long vowel.
        reading = bytes(
            label or typed for label, typed in zip(reading, typed_reading(token), strict=True)
        )
    return insert(token, full_marks(token.letters, reading))


def spell(letters: str, reading: bytes) -> str:
    """The vocalized word."""
    return "".join(map(add, letters, full_marks(letters, reading)))


def is_complete(token: Token) -> bool:
    """Whether the token lacks no mark, as everything that `write` returns."""
    return write(token, typed_reading(token)) == token.text
