"""What one piece of text is: a word with its typed marks, or a symbol that only gives context.

A token keeps its text exactly. Its `letters` are the word that the text stands for, so that
tatweel, Persian letters, decomposed hamza and presentation forms need no care further on.
"""

import re
import unicodedata
from typing import NamedTuple

from afad.script.marks import (
    FATHA,
    FATHATAN,
    KASRA,
    LETTERS,
    MARKS,
    SHADDA,
    TYPED_SHADDA,
    TYPED_VOWEL,
    VOWEL_MARKS,
)

LONGEST_WORD = 24

# Character classes, for regular expressions.
ANY_LETTER = (
    "\u0620-\u063f\u0641-\u064a\u066e\u066f\u0671-\u06d3\u06d5\u06ee\u06ef\u06fa-\u06ff"
    "\u0750-\u077f\u08a0-\u08c9\ufb50-\ufbb1\ufbd3-\ufd3d\ufd50-\ufdc7\ufe80-\ufefc"
)
QURANIC_SIGN = "\u06d6-\u06dc\u06df-\u06e8\u06ea-\u06ed\u08ca-\u08e1\u08e3-\u08ff"
ANY_MARK = f"\u0610-\u061a\u064b-\u065f\u0670\ufe70-\ufe7f{QURANIC_SIGN}"
INVISIBLE = "\u00ad\u034f\u061c\u200c-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"
TATWEEL = "\N{ARABIC TATWEEL}"

# A symbol reaches the networks as one of these characters. Digits stand for the ranges of
# numbers that govern a counted noun differently.
SYMBOLS = '.,:;?!"()-%/A*1234567'
_PUNCTUATION = {
    character: symbol
    for symbol, characters in {
        ".": ".…۔",
        ",": ",،",
        ":": ":",
        ";": ";؛",
        "?": "?؟",
        "!": "!",
        '"': "\"'«»“”‘’",
        "(": "([{\N{ORNATE RIGHT PARENTHESIS}",
        ")": ")]}\N{ORNATE LEFT PARENTHESIS}",
        "-": f"-–—_{TATWEEL}",
        "%": "%٪",
        "/": "/\\|",
    }.items()
    for character in characters
}

_STANDS_FOR = str.maketrans("ٱیېکڪھہەپچڤگژ", "اييككهههبجفكز")
_HAMZA_SIGNS = "\u0653-\u0655"
_PLAIN = re.compile(f"[{LETTERS}]{{2,{LONGEST_WORD}}}")
_WORD = re.compile(f"[{ANY_LETTER}][{ANY_LETTER}{ANY_MARK}{TATWEEL}{INVISIBLE}]*")
_CLUSTER = re.compile(f"([{ANY_LETTER}][{_HAMZA_SIGNS}]?)([^{ANY_LETTER}]*)")
_HAMZA_SIGN = re.compile(f"[{_HAMZA_SIGNS}]")
_FOREIGN_MARK = re.compile(f"(?![{MARKS}{_HAMZA_SIGNS}])[{ANY_MARK}]")
_QURANIC = re.compile(f"[\N{ARABIC LETTER ALEF WASLA}{QURANIC_SIGN}]")
_VOWEL = re.compile(f"[{''.join(VOWEL_MARKS)}]")
_ONE_LETTER_WORDS = frozenset("وفبلكأ")


class Token(NamedTuple):
    text: str
    letters: str
    """A word's letters, or one of SYMBOLS."""
    hints: bytes
    is_word: bool = True
    editable: bool = True
    """False for symbols, abbreviations and words with marks that afad does not write."""
    quranic: bool = False
    slots: tuple[int, ...] | None = None
    """Where in the text each letter's marks go, or -1. None if the text is just its letters."""


def parse(text: str) -> Token:
    if _PLAIN.fullmatch(text):
        return Token(text, text, bytes(len(text)))
    return (_word(text) if _WORD.fullmatch(text) else None) or _symbol(text)


def _word(text: str) -> Token | None:
    letters, hints, slots = "", bytearray(), []
    for cluster in _CLUSTER.finditer(text):
        base, rest = cluster.groups()
        if base not in LETTERS:
            base = _compose(base + "".join(_HAMZA_SIGN.findall(rest)))
        elif sign := _HAMZA_SIGN.search(rest):
            base = _compose(base + sign[0])
        if not base or base.strip(LETTERS) or len(letters) + len(base) > LONGEST_WORD:
            return None
        vowel = _VOWEL.search(rest)
        # A ligature has room for the marks of one letter: the last that is no bare alef.
        carrier = max(len(base.rstrip("اآ")) - 1, 0)
        for index in range(len(base)):
            if index != carrier:
                hints.append(0)
                slots.append(-1)
            else:
                shadda_at = rest.find(SHADDA)
                hint = VOWEL_MARKS.index(vowel[0]) if vowel else 0
                hints.append(hint + TYPED_SHADDA * (shadda_at >= 0))
                slots.append(cluster.end(1) + (vowel.start() if vowel else shadda_at + 1))
        letters += base
    _move_marks_off_alefs(letters, hints)
    abbreviation = len(letters) == 1 and letters not in _ONE_LETTER_WORDS
    quranic = bool(_QURANIC.search(text))
    editable = not (abbreviation or quranic or _FOREIGN_MARK.search(text))
    return Token(text, letters, bytes(hints), True, editable, quranic, tuple(slots))


def _compose(cluster: str) -> str:
    letters = unicodedata.normalize("NFKC", cluster).translate(_STANDS_FOR)
    return _HAMZA_SIGN.sub("", unicodedata.normalize("NFC", letters))


def _move_marks_off_alefs(letters: str, hints: bytearray) -> None:
    """كتاباً, لاَ and الاِسم carry on the alef a mark of the letter before it."""
    for i in range(1, len(letters)):
        vowel, before = hints[i] & TYPED_VOWEL, hints[i - 1] & TYPED_VOWEL
        if not vowel or letters[i] not in "اى" or letters[i - 1] in "اىآ":
            continue
        after_lam = letters[i - 1 : i + 1] == "لا"
        if (vowel == FATHATAN and before in (0, FATHA, FATHATAN)) or (
            not before and (vowel == FATHA or (vowel == KASRA and after_lam))
        ):
            hints[i - 1] = (hints[i - 1] | hints[i]) & TYPED_SHADDA | vowel
            hints[i] = 0


def _symbol(text: str) -> Token:
    if text[0].isdecimal():
        symbol = _number_class(text)
    else:
        symbol = "A" if text[0].isalpha() else _PUNCTUATION.get(text[0], "*")
    return Token(text, symbol, b"\0", False, False, bool(_QURANIC.match(text)))


def _number_class(text: str) -> str:
    digits = re.sub(r"[,.٬](?=\d{3}(?!\d))", "", text)
    if not digits.isdecimal() or len(digits) > 15:
        return "7"
    number = int(digits)
    if digits == text and 1000 < number < 2100:
        return "6"  # most likely a year
    if number in (1, 2):
        return str(number)
    return "3" if 3 <= number % 100 <= 10 else "4" if number % 100 > 10 else "5"
