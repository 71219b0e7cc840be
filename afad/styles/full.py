"""Puts the chosen readings on a line's words, with the helping vowels between them."""

from collections.abc import Sequence

from afad.morphology import tags
from afad.script.codec import ends_closed, helping_vowel
from afad.script.marks import DAMMA, FATHA, NONE, VOWEL_OF
from afad.script.writer import write
from afad.word_types import Line, WordType

_TAKES_HELP = tags.VERB | tags.BY_CLOSED_LIST | tags.SUFFIXED | tags.DUAL | tags.PLURAL


def render(line: Line, readings: Sequence[bytes]) -> list[str]:
    """The text of each token."""
    return [
        (word.written.get(reading) or _written(word, reading)) if reading else word.token.text
        for word, reading in zip(line, connected(line, readings), strict=True)
    ]


def connected(line: Line, readings: Sequence[bytes]) -> list[bytes]:
    """Each reading as it is said before the next word; empty if the token stays as typed."""
    # In Quranic spelling a bare letter has a meaning, so words with any marks stay as they are.
    quranic = any(word.token.quranic for word in line)
    kept = [quranic and any(word.token.hints) for word in line]
    if all(keep or word.complete for word, keep in zip(line, kept, strict=True)):
        return [b""] * len(line)
    said = []
    before_wasl = ""
    for word, reading, keep in zip(reversed(line), reversed(readings), reversed(kept), strict=True):
        token = word.token
        if keep or not token.editable:
            said.append(b"")
        elif before_wasl and not reading[-1]:
            said.append(_helped(word, reading, before_wasl))
        else:
            said.append(reading)
        before_wasl = token.letters if token.letters[0] == "ا" and not reading[0] else ""
    return said[::-1]


def _written(word: WordType, reading: bytes) -> str:
    text = word.written[reading] = write(word.token, reading)
    return text


def _helped(word: WordType, reading: bytes, following: str) -> bytes:
    """Two vowelless letters cannot meet. Long vowels and foreign names need no help."""
    _, letters, hints, *_ = word.token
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
