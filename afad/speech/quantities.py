"""Finds the digits that are read as a quantity, and not as a phone number, a time or a code."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from afad.pipeline import ReadPassage
from afad.speech.context import is_word_at, letters_at, plain_at
from afad.speech.number_words import LARGEST

# Each has a group for the whole part and one for the fraction.
_FORMS = tuple(
    map(
        re.compile,
        (
            r"(\d{1,6}|\d+000)()",  # a longer run is most likely a phone number
            r"(\d{1,3}(?:[,٬]\d{3})+)(?:[.٫](\d{1,6}))?",
            r"(\d{1,3}(?:\.\d{3}){2,}|\d{1,3}\.000)(?:,(\d{1,6}))?",
            r"(\d+)٫(\d{1,6})",
            r"(\d+)[.,](\d{1,2})",  # 1.234 is a thousand to some and one to others
            r"(0)[.,](\d{1,6})",
        ),
    )
)
_PREFIX = re.compile("[وف]?[بلك]?")
_CLITICS = "[وف]?(?:[بل]?ال|لل|[بل])?"
_OWNER = "(?:ي|ك|نا|ه|ها)?"
_NAMES_A_CODE = re.compile(f"{_CLITICS}(?:هاتف|جوال|فاكس|تلي?فون|رمز|كود|بريدي|اصدار|نسخة){_OWNER}")
_NEEDS_ANOTHER_FORM = re.compile("[وف]?(?:[بك]?ال|لل|الساعة)")  # الـ20, الساعة 5
_NAMES_A_NUMBER = re.compile(f"{_CLITICS}(?:رقم{_OWNER}|اتصل)")
_LONGEST_LABEL = 2  # digits: رقم 12 is said as a number, رقم 911 digit by digit
_MAY_TOUCH = frozenset('.,;?!"()%')
_LATIN = "A"


class Quantity(NamedTuple):
    at: int
    """The token of its digits."""
    first: int
    last: int
    """Its tokens, with a prefix such as بـ and a percent sign."""
    whole: int
    fraction: str
    prefix: str
    percent: bool


def quantities(passage: ReadPassage) -> Iterator[Quantity]:
    for i in range(len(passage.words)):
        digits = _digits(passage, i)
        form = digits and next(filter(None, (x.fullmatch(digits) for x in _FORMS)), None)
        if not form or re.match(r"0\d", digits):
            continue
        whole = int(re.sub(r"\D", "", form[1]))
        last = i + (letters_at(passage, i + 1) == "%" and not _touches_digits(passage, i + 1))
        first = i - (
            last == i and letters_at(passage, i - 1) == "%" and not _digits(passage, i - 2)
        )
        if whole > LARGEST or _is_code(passage, first, last, digits):
            continue
        prefix = letters_at(passage, first - 1)
        prefix = prefix if _PREFIX.fullmatch(prefix) else ""
        yield Quantity(i, first - bool(prefix), last, whole, form[2] or "", prefix, first < last)


def _digits(passage: ReadPassage, i: int) -> str:
    """A number's text in ASCII digits; empty for any other token."""
    if not letters_at(passage, i).isdecimal():
        return ""
    return re.sub(r"\d", lambda digit: str(int(digit[0])), passage.words[i].token.text)


def _touches_digits(passage: ReadPassage, i: int) -> bool:
    return bool(_digits(passage, i + 1)) and not passage.pieces[2 * i + 2]


def _is_code(passage: ReadPassage, first: int, last: int, digits: str) -> bool:
    before, after = letters_at(passage, first - 1), letters_at(passage, last + 1)
    for step, edge, gap in ((-1, first, 2 * first), (1, last, 2 * last + 2)):
        near, far = letters_at(passage, edge + step), letters_at(passage, edge + 2 * step)
        is_symbol = near and not is_word_at(passage, edge + step)
        bracketed = near in ("(", ")") and far.isdecimal() and len(digits) > 2
        if first == last and (near.isdecimal() or bracketed):
            return True  # 555 123 4567, (212) 555
        if is_symbol and not passage.pieces[gap]:
            joins = far.isdecimal() or far == _LATIN
            unspaced = joins and not passage.pieces[gap + 2 * step]
            if unspaced or not (near in _MAY_TOUCH or near == ":"):
                return True  # A4, +20, 3/4, 2010-2014, v.2
    if _LATIN in (before, after):
        return True  # Windows 11, or a line in another language
    name = plain_at(passage, first - 1 - (before == ":"))
    if _NAMES_A_NUMBER.fullmatch(name):
        return len(digits) > _LONGEST_LABEL
    return bool(_NAMES_A_CODE.fullmatch(name) or _NEEDS_ANOTHER_FORM.fullmatch(name))
