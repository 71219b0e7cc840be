"""Compares one word with its reference, letter by letter: mark for mark, or by pronunciation.

The marks of a letter are a hint, as `afad.script.marks` defines it. The codec is not the judge:
it calls a doubtful letter unknown, and a score must not forgive a system for being doubtful.
"""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from afad.evaluation.alignment import Accepted
from afad.script.codec import ends_closed, helping_vowel, typed_reading
from afad.script.marks import (
    DAMMA,
    FATHA,
    KASRA,
    SHADDA,
    TYPED_SHADDA,
    TYPED_SUKUN,
    TYPED_VOWEL,
    VOWEL_MARKS,
)
from afad.script.tokens import ANY_LETTER, Token

_AFTER_LETTER = re.compile(f"[{ANY_LETTER}]([^{ANY_LETTER}]*)")
_ALEFS = "اىآ"
_LENGTHENS = {"ا": FATHA, "ى": FATHA, "و": DAMMA, "ي": KASRA}
# An alef that lengthens nothing: a wasl after a prefix, or the one that closes a plural.
_SILENT_ALEF = re.compile("^[وف]?(?:ب|ا?ل|لل)ا(?=..)|وا$")
_ALLAH = re.compile("[وفبت]{0,2}ا?لله|اللهم")


class Letter(NamedTuple):
    wanted: int
    given: int | None
    """None if the word is lost."""
    wrong: bool


Verdict = tuple[Letter, ...]


@lru_cache(maxsize=1 << 16)
def judge(accepted: Accepted, answer: Token | None, *, strict: bool, before_wasl: bool) -> Verdict:
    """The letters of the accepted word that is nearest to the answer."""
    if answer is None:
        wanted = _written(accepted[0]) if strict else _pronounced(accepted[0])
        return tuple(Letter(marks, None, True) for marks in wanted)
    verdicts = (
        _by_marks(x, answer) if strict else _by_sound(x, answer, before_wasl) for x in accepted
    )
    return min(verdicts, key=lambda letters: sum(x.wrong for x in letters))


def _by_marks(reference: Token, answer: Token) -> Verdict:
    pairs = zip(_written(reference), _written(answer), strict=True)
    return tuple(Letter(wanted, given, wanted != given) for wanted, given in pairs)


def _by_sound(reference: Token, answer: Token, before_wasl: bool) -> Verdict:
    wanted = _pronounced(reference) if any(reference.hints) else reference.hints
    given = [x if x & TYPED_VOWEL else x | TYPED_SUKUN for x in _pronounced(answer)]
    if before_wasl and _differ_by_helping_vowel(reference, wanted[-1], given[-1]):
        given[-1] = wanted[-1]
    return tuple(
        Letter(x, y, x != y if x & TYPED_VOWEL else bool(x & ~y))
        for x, y in zip(wanted, given, strict=True)
    )


def _differ_by_helping_vowel(reference: Token, wanted: int, given: int) -> bool:
    letters, reading = reference.letters, typed_reading(reference)
    if {wanted, given} != {TYPED_SUKUN, helping_vowel(letters, reading, "ال")}:
        return False
    return wanted == TYPED_SUKUN or letters[-1] == "ت" or ends_closed(letters, reading)


def _written(token: Token) -> bytes:
    """Marks where they were typed: the token's own hints are moved off its alefs."""
    return bytes(
        next((VOWEL_MARKS.index(x) for x in marks if x in VOWEL_MARKS), 0)
        + TYPED_SHADDA * (SHADDA in marks)
        for marks in _AFTER_LETTER.findall(unicodedata.normalize("NFKC", token.text))
    )


def _pronounced(token: Token) -> bytes:
    """Marks with those added that spelling implies. A long vowel counts as a sukun."""
    letters = token.letters
    marks = bytearray(token.hints)
    silent = {found.end() - 1 for found in _SILENT_ALEF.finditer(letters)}
    for i, letter in enumerate(letters):
        if letter in _ALEFS and marks[i] < TYPED_SHADDA:  # the ى of إِلَىَّ is a ي
            marks[i] = 0
        elif letter == "إ" and not marks[i] & TYPED_VOWEL:
            marks[i] |= KASRA
        vowel = _LENGTHENS.get(letter)
        if not vowel or not i or marks[i] or i in silent or letters[i - 1] in _ALEFS:
            continue
        if not marks[i - 1] & TYPED_VOWEL:
            marks[i - 1] |= vowel
        if letter in "وي" and marks[i - 1] & TYPED_VOWEL == vowel and letters[i + 1 : i + 2] != "ا":
            marks[i] = TYPED_SUKUN
    if _ALLAH.fullmatch(letters):
        marks[letters.rindex("ل")] = TYPED_SHADDA | FATHA
    marks[0] &= TYPED_VOWEL  # a shadda here is assimilation to the word before
    return bytes(marks)
