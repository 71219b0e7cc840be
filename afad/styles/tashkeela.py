"""The habits of the Tashkeela corpus, which published results are scored against mark for mark.

It writes no helping vowels, so each word is written without regard to its neighbours.
"""

import re

from afad.script.marks import DAMMA, DOUBLED, FATHA, IS_DOUBLED, NONE, VOWEL_MARKS
from afad.script.writer import full_marks

_FUSED_ARTICLE = re.compile("[وف]?[وفبكت](ا)ل(?:له|ذي|تي|ذين)")
# The wasl alef of these is said with a kasra, although a damma follows: ابْنُ, امْشُوا.
_WASL_WITH_KASRA = re.compile("ا(?:بن|سم|مر|..وا?$|ل[^ت])")


def marks(letters: str, reading: bytes) -> list[str]:
    written = full_marks(letters, reading)
    if letters[0] == "إ":
        written[0] = ""
    elif _opens_with_damma(letters, reading):
        written[0] = VOWEL_MARKS[DAMMA]
    elif (fused := _FUSED_ARTICLE.fullmatch(letters)) and any(IS_DOUBLED[x] for x in reading):
        written[fused.start(1)] = VOWEL_MARKS[FATHA]
    return written


def _opens_with_damma(letters: str, reading: bytes) -> bool:
    """اُنْظُرْ, اُتُّهِمَ."""
    return (
        letters[0] == "ا"
        and reading.startswith((bytes([NONE, NONE, DAMMA]), bytes([NONE, DAMMA + DOUBLED])))
        and not _WASL_WITH_KASRA.match(letters)
    )
