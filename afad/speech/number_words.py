"""A whole number in vocalized words, by its case and the gender of what it counts."""

from enum import IntEnum
from typing import NamedTuple

from pyarabic import araby

LARGEST = 10**15 - 1


class Case(IntEnum):
    NOMINATIVE = 0
    ACCUSATIVE = 1
    GENITIVE = 2


_VOWELS: tuple[str, ...] = (araby.DAMMA, araby.FATHA, araby.KASRA)
_TANWIN: tuple[str, ...] = (araby.DAMMATAN, araby.FATHATAN, araby.KASRATAN)
_UNITS = ("", "", "", "ثَلَاث", "أَرْبَع", "خَمْس", "سِتّ", "سَبْع", "ثَمَانِي", "تِسْع", "عَشْر")
_TENS = ("", "", "عِشْر", "ثَلَاث", "أَرْبَع", "خَمْس", "سِتّ", "سَبْع", "ثَمَان", "تِسْع")
_HUNDRED = "مِئَة"  # not مِائَة, whose silent alef a synthesizer would say
_AND = "وَ"


class _Scale(NamedTuple):
    size: int
    singular: str
    plural: str


_SCALES = (
    _Scale(10**12, "تِرِلْيُون", "تِرِلْيُونَات"),
    _Scale(10**9, "مِلْيَار", "مِلْيَارَات"),
    _Scale(10**6, "مِلْيُون", "مَلَايِين"),
    _Scale(10**3, "أَلْف", "آلَاف"),
)


def cardinal(number: int, case: Case, *, feminine: bool = False, counting: bool = False) -> str:
    """`counting` says that the counted noun follows, which takes the last word's tanwin or nun."""
    if not number:
        return _declined("صِفْر", case, counting)
    parts = []
    for scale in _SCALES:
        count, number = divmod(number, scale.size)
        if count:
            parts += _scaled(count, scale, case, counting and not number)
    return f" {_AND}".join(parts + _below_thousand(number, case, feminine, counting))


def case_of_counted(number: int) -> Case | None:
    """The case that a number gives its noun. One and two give none."""
    rest = number % 100
    return None if rest in (1, 2) else Case.ACCUSATIVE if rest > 10 else Case.GENITIVE


def _scaled(count: int, scale: _Scale, case: Case, bound: bool) -> list[str]:
    """A scale is a masculine noun, counted like any other."""
    rest = count % 100
    if rest in (1, 2):
        last = (_declined if rest == 1 else _dual)(scale.singular, case, bound)
        return [*(_scaled(count - rest, scale, case, False) if count > 2 else []), last]
    if 3 <= rest <= 10:
        diptote = scale.plural.endswith("ين") and not bound
        noun = scale.plural + "َ" if diptote else _declined(scale.plural, Case.GENITIVE, bound)
    else:
        noun = _declined(scale.singular, Case.ACCUSATIVE if rest else Case.GENITIVE, bound)
    *parts, last = _below_thousand(count, case, False, True)
    return [*parts, f"{last} {noun}"]


def _below_thousand(number: int, case: Case, feminine: bool, bound: bool) -> list[str]:
    hundreds, rest = divmod(number, 100)
    tens, units = divmod(rest, 10)
    parts = [_hundreds(hundreds, case, bound and not rest)] if hundreds else []
    if tens > 1:
        if units:
            parts.append("إِحْدَى" if units == 1 and feminine else _unit(units, case, feminine, False))
        parts.append(_TENS[tens] + ("ُونَ" if case == Case.NOMINATIVE else "ِينَ"))
    elif rest > 10:
        parts.append(_teen(units, case, feminine))
    elif rest:
        parts.append(_unit(rest, case, feminine, bound and rest > 2))
    return parts


def _hundreds(count: int, case: Case, bound: bool) -> str:
    if count <= 2:
        return (_declined if count == 1 else _dual)(_HUNDRED, case, bound)
    unit = "ثَمَانِ" if count == 8 else _declined(_UNITS[count], case, True)
    return unit + _declined(_HUNDRED, Case.GENITIVE, bound)


def _teen(units: int, case: Case, feminine: bool) -> str:
    if units == 1:
        first = "إِحْدَى" if feminine else "أَحَدَ"
    else:
        first = _unit(units, case if units == 2 else Case.ACCUSATIVE, feminine, True)
    return first + (" عَشْرَةَ" if feminine else " عَشَرَ")


def _unit(number: int, case: Case, feminine: bool, bound: bool) -> str:
    """One and two have their noun's gender, and three to ten the other."""
    if number == 1:
        return _declined("وَاحِدَة" if feminine else "وَاحِد", case, bound)
    if number == 2:
        return _dual("اثْنَت" if feminine else "اثْن", case, bound)
    if not feminine:
        return _declined("عَشَرَة" if number == 10 else _UNITS[number] + "َة", case, bound)
    if number == 8 and case != Case.ACCUSATIVE:
        return _UNITS[8] if bound else "ثَمَانٍ"
    return _declined(_UNITS[number], case, bound)


def _declined(noun: str, case: Case, bound: bool) -> str:
    if bound:
        return noun + _VOWELS[case]
    return noun + _TANWIN[case] + "ا" * (case == Case.ACCUSATIVE and noun[-1] != "ة")


def _dual(noun: str, case: Case, bound: bool) -> str:
    return noun.replace("ة", "ت") + ("َا" if case == Case.NOMINATIVE else "َيْ") + "نِ" * (not bound)
