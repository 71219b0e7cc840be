"""Puts the chosen readings on a line's words, with the helping vowels between them."""

from collections.abc import Sequence
from operator import attrgetter

from afad.morphology import tags
from afad.script.codec import ends_closed, helping_vowel
from afad.script.marks import DAMMA, FATHA, NONE, VOWEL_OF
from afad.script.writer import write
from afad.word_types import Line, WordType

_TAKES_HELP = tags.VERB | tags.BY_CLOSED_LIST | tags.SUFFIXED | tags.DUAL | tags.PLURAL
_is_quranic = attrgetter("quranic")


def render(line: Line, readings: Sequence[bytes]) -> list[str]:
    """The text of each token."""
    return [
        (word.written.get(reading) or written(word, reading)) if reading else word.token.text
        for word, reading in zip(line, connected(line, readings), strict=True)
    ]


def connected(line: Line, readings: Sequence[bytes]) -> list[bytes]:
    """Each reading as it is said before the next word; empty if the token stays as typed."""
    tokens = [word.token for word in line]
    said = [x if token.editable else b"" for token, x in zip(tokens, readings, strict=True)]
    if any(map(_is_quranic, tokens)):
        # In Quranic spelling a bare letter has a meaning, so words with any marks stay as they are.
        said = [b"" if any(token.hints) else x for token, x in zip(tokens, said, strict=True)]
    if all(not x or word.complete for word, x in zip(line, said, strict=True)):
        return [b""] * len(line)
    for i, reading in enumerate(said[:-1]):
        if reading and not reading[-1]:
            following = tokens[i + 1].letters
            if following[0] == "ا" and not readings[i + 1][0]:
                said[i] = _helped(line[i], reading, following)
    return said


def written(word: WordType, reading: bytes) -> str:
    if reading not in word.written:
        word.written[reading] = write(word.token, reading)
    return word.written[reading]


def _helped(word: WordType, reading: bytes, following: str) -> bytes:
    """Two vowelless letters cannot meet. Long vowels and foreign names need no help."""
    letters, hints = word.token.letters, word.token.hints
    if len(letters) < 2 or hints[-1]:
        return reading
    if letters.endswith("وا") and len(letters) > 2 and VOWEL_OF[reading[-3]] == FATHA:
        return reading if reading[-2] or hints[-2] else reading[:-2] + bytes([DAMMA, NONE])
    if letters[-1] in "اى" or (letters[-1] in "وي" and VOWEL_OF[reading[-2]] != FATHA):
        return reading
    found = word.candidates.tags_of(reading)
    if found & _TAKES_HELP or (ends_closed(letters, reading) and not found & tags.NAME):
        return reading[:-1] + bytes([helping_vowel(letters, reading, following)])
    return reading
