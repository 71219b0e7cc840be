"""Turns marks into readings, whatever the habits of the person who typed them.

A reading records pronunciation, not typography: لاَ and لَا, كتاباً and كِتَابًا, مِنَ and مِنْ
before the article each give one reading.
"""

import re
from functools import cache

import numpy as np
from numpy.typing import NDArray

from afad.script.marks import (
    DAMMA,
    DOUBLED,
    FATHA,
    FATHATAN,
    IS_DOUBLED,
    KASRA,
    LABEL_COUNT,
    MADDA,
    NONE,
    SUN_LETTERS,
    TANWIN,
    TYPED_SHADDA,
    TYPED_SUKUN,
    TYPED_VOWEL,
    UNKNOWN,
    VOWEL_OF,
)
from afad.script.tokens import Token, parse

_ARTICLE = re.compile("[وف]?(?:[بك]?ال|لل)(?=..)")
_ALLAH = re.compile("[وف]?(?:[بت]?ال|ل)له|اللهم")
_CLOSED_PARTICLE = re.compile("[وف]?[لبك]?(?:م?من|عن|أن|إن|لكن|قد|بل|هل|أو|إذ|لو|كم|أم|لم|لن)")
_PLURAL_PRONOUNS = ("هم", "كم", "تم")


def read(token: Token) -> bytes:
    """The reading of a vocalized word, with UNKNOWN where its marks do not tell."""
    letters, hints = token.letters, token.hints
    if not any(hints):
        return bytes([UNKNOWN]) * len(letters)
    labels = bytearray(map(_label, hints))
    article = _ARTICLE.match(letters)
    for i, letter in enumerate(letters):
        if letter in "اآإ" or (letter == "ى" and not (i and hints[i - 1] == KASRA)):
            labels[i] = _alef_label(letters, hints, i)
        elif article and i == article.end() - 1 and not hints[i] and letters[i + 1] != "ا":
            if letters[i + 1] not in SUN_LETTERS or hints[i + 1] & TYPED_SHADDA:
                labels[i] = NONE
        elif labels[i] == UNKNOWN:
            labels[i] = _implied_label(letters, hints, labels, i)
    if article and labels[article.end() - 1] == UNKNOWN and letters[article.end()] != "ا":
        labels[article.end()] = UNKNOWN  # its shadda may have been left out too
    if _ALLAH.fullmatch(letters):
        lam = letters.rindex("ل")
        labels[lam - 1 : lam + 1] = NONE if "ا" in letters else KASRA, FATHA + DOUBLED
    if IS_DOUBLED[labels[0]]:
        labels[0] = VOWEL_OF[labels[0]]  # assimilation to the word before
    possible = _possible(letters)
    return bytes(x if x in ok else UNKNOWN for x, ok in zip(labels, possible, strict=True))


def read_word(text: str) -> tuple[str, bytes]:
    """The letters and the reading of one vocalized word."""
    token = parse(text)
    return token.letters, read(token)


def typed_reading(token: Token) -> bytes:
    """Just what is typed, with NONE for the rest."""
    return bytes(_label(hint) % UNKNOWN for hint in token.hints)


def _label(hint: int) -> int:
    vowel = hint & TYPED_VOWEL
    if hint == TYPED_SUKUN:
        return NONE
    if vowel in (0, TYPED_SUKUN):
        return UNKNOWN
    return vowel + DOUBLED * (hint >= TYPED_SHADDA)


def _alef_label(letters: str, hints: bytes, i: int) -> int:
    if letters[i] != "ا":
        return {"آ": MADDA, "إ": KASRA}.get(letters[i], NONE)
    # An alef stands for a hamza where it can be neither a long vowel nor a wasl.
    if i == 0:
        before_vowel = any(0 < hint < TYPED_SUKUN for hint in hints[1:2])
        is_hamza = letters[1:3] != "لا" and (
            before_vowel or (hints[0] == FATHA and letters[1:2] != "ل")
        )
    else:
        is_hamza = hints[i - 1] == TYPED_SUKUN and letters[i - 1] == "ل"
        if is_hamza and hints[i] == KASRA:
            return UNKNOWN  # many write الْاِسْمُ for الِاسْمُ
    return _label(hints[i]) if is_hamza else NONE


def _implied_label(letters: str, hints: bytes, labels: bytearray, i: int) -> int:
    """The label of a letter without a vowel, where its neighbours leave no doubt."""
    letter, rest = letters[i], letters[i + 1 :]
    before = VOWEL_OF[labels[i - 1]] if i else NONE
    shadda = hints[i] & TYPED_SHADDA
    if letter == "و" and rest == "ا":
        return NONE if before == DAMMA and not shadda else UNKNOWN
    if rest[:1] in ("ا", "ى"):
        may_be_clitic = letter in "بل" and i < 4 and len(rest) > 3
        may_be_tanwin = rest == "ا" and i > 1 and letter not in "هنم"
        doubtful = may_be_clitic or may_be_tanwin or rest.startswith("ائة")
        return UNKNOWN if doubtful else FATHA + DOUBLED * bool(shadda)
    lengthens = before == {"و": DAMMA, "ي": KASRA, "ى": KASRA}.get(letter)
    silent = letter == "و" and before in TANWIN
    return NONE if (lengthens or silent) and not shadda and rest[:1] != "ة" else UNKNOWN


def has_article(letters: str, reading: bytes) -> bool:
    article = _ARTICLE.match(letters)
    if article is None:
        return False
    lam = article.end() - 1
    return reading[lam] == NONE or letters[lam + 1] == "ا"


def helping_vowel(letters: str, reading: bytes, following: str) -> int:
    """The vowel that replaces a final sukun before the wasl alef of the following word."""
    before = VOWEL_OF[reading[-2]] if len(reading) > 1 else NONE
    if letters.endswith("من") and before == KASRA and _CLOSED_PARTICLE.fullmatch(letters):
        return FATHA if following.startswith("ال") else KASRA
    return DAMMA if letters.endswith(_PLURAL_PRONOUNS) and before in (DAMMA, KASRA) else KASRA


def ends_closed(letters: str, reading: bytes) -> bool:
    """Whether the word is of a kind that always ends in a sukun: مِنْ, عَلَيْهِمْ, قَالَتْ."""
    before = reading[-2] if len(reading) > 1 else NONE
    if letters.endswith(_PLURAL_PRONOUNS) and before in (DAMMA, KASRA):
        return letters[-2] == "ه" or before == DAMMA
    if letters.endswith("ت"):
        return VOWEL_OF[before] == FATHA and not has_article(letters, reading)
    return bool(_CLOSED_PARTICLE.fullmatch(letters))


def without_helping_vowel(letters: str, reading: bytes) -> bytes:
    """The reading of a word that was written before a wasl alef."""
    helping = (helping_vowel(letters, reading, following) for following in ("ال", "ا"))
    if reading[-1] in helping and ends_closed(letters, reading):
        return reading[:-1] + bytes([NONE])
    return reading


def fits(letters: str, hints: bytes, reading: bytes) -> bool:
    """Whether a reading agrees with the typed marks."""
    return all(
        not hint or label in _agreeing(hint, letter in "اى")
        for letter, hint, label in zip(letters, hints, reading, strict=True)
    )


def nearest_fit(letters: str, hints: bytes, reading: bytes) -> bytes:
    """The reading with what is typed in the place of each label that disagrees with it."""
    return bytes(
        label if allowed[label] else allowed.argmax()
        for label, allowed in zip(reading, allowed_labels(letters, hints), strict=True)
    )


def allowed_labels(letters: str, hints: bytes) -> NDArray[np.bool_]:
    """For each letter, the labels that Arabic spelling and the typed marks allow."""
    rows = zip(_possible(letters), hints, letters, strict=True)
    return np.array([_mask(possible, hint, letter in "اى") for possible, hint, letter in rows])


@cache
def _mask(possible: frozenset[int], hint: int, on_alef: bool) -> NDArray[np.bool_]:
    typed = _agreeing(hint, on_alef)
    return np.isin(np.arange(LABEL_COUNT), list(possible & typed or typed))


@cache
def _agreeing(hint: int, on_alef: bool) -> frozenset[int]:
    vowel = hint & TYPED_VOWEL
    if vowel == TYPED_SUKUN:
        return frozenset([NONE])
    # A typed vowel leaves the shadda open: people often type one without the other.
    labels = [
        label
        for label in range(LABEL_COUNT)
        if vowel in (0, VOWEL_OF[label]) and (hint < TYPED_SHADDA or IS_DOUBLED[label])
    ]
    return frozenset(labels + [NONE] * on_alef)


def _possible(letters: str) -> list[frozenset[int]]:
    last = len(letters) - 1
    return [
        _possible_on(letter, i == 0, letters[i + 1 :] if i >= last - 1 else "..")
        for i, letter in enumerate(letters)
    ]


@cache
def _possible_on(letter: str, first: bool, rest: str) -> frozenset[int]:
    if letter == "آ":
        return frozenset([MADDA])
    vowels = [KASRA] if letter == "إ" else [FATHA, DAMMA, KASRA]
    if letter == "ا":
        return frozenset([NONE, MADDA, *vowels])
    if not first and rest in ("", "ا", "ى"):
        vowels += [FATHATAN] if rest else TANWIN
    if letter == "ر" and rest == "و":
        vowels += TANWIN[1:]  # عَمْرٌو
    doubled = [] if first or letter in "ةءإ" else [vowel + DOUBLED for vowel in vowels]
    return frozenset(vowels + doubled + [NONE] * (letter != "إ" and not (first and letter == "أ")))
