"""Refuses entries and corrected words whose marks cannot be meant, and says which mark it is."""

import re

from afad.errors import InputError, NotTextError
from afad.morphology.entries import KINDS, Entry, Headword
from afad.script.codec import allowed_labels, typed_reading
from afad.script.marks import (
    KASRA,
    MARKS,
    SHADDA,
    TYPED_SHADDA,
    TYPED_SUKUN,
    UNKNOWN,
)
from afad.script.tokens import ANY_LETTER, INVISIBLE, TATWEEL, Token, parse

LONGEST_ENTRY = 200  # characters

_VOWEL = f"[{MARKS.replace(SHADDA, '')}]"
_TWO_VOWELS = re.compile(f"({_VOWEL}){SHADDA}?(?!\\1){_VOWEL}")
_INVISIBLE = re.compile(f"[{INVISIBLE}\N{ZERO WIDTH SPACE}]")
# With a letter first, no field can be taken for a formula by a spreadsheet.
_FIELD = re.compile(f"[{ANY_LETTER}][{ANY_LETTER}{MARKS}{TATWEEL} .-]*")


class CheckedEntry(Entry):
    """Keeps what the checks parsed, which is much of the cost of an import."""

    words: list[Headword]
    form: str
    """Its words, the same in whatever order and habit their marks were typed."""


def checked_word(text: str) -> Token:
    """One Arabic word with some marks, all of them possible."""
    text = _tidied(text, "A vocalized word")
    token = parse(text) if text else None
    if token is None or not token.is_word:
        raise InputError(f"{text!r} is not one Arabic word.")
    if not token.editable:
        raise InputError(f"{text} is an abbreviation, or has signs that afad does not write.")
    if not any(token.hints):
        raise InputError(f"{text} has no vowel marks.")
    if _TWO_VOWELS.search(text):
        raise InputError(f"{text} has two vowels on one letter.")
    possible = allowed_labels(token.letters, bytes(len(token.letters)))
    for i, (hint, label) in enumerate(zip(token.hints, typed_reading(token), strict=True)):
        if hint == TYPED_SHADDA:
            label = typed_reading(token._replace(hints=bytes([hint + KASRA])))[0]
        if hint and (hint == TYPED_SHADDA + TYPED_SUKUN or not possible[i, label]):
            raise _misplaced(token, i)
    return token


def checked_entry(entry: Entry) -> CheckedEntry:
    """The entry without stray spaces and invisible characters."""
    diacritized = _tidied(entry.diacritized, "An entry")
    words = list(map(_headword, diacritized.split(" ")))
    pos = re.sub("[ -]", "_", _tidied(entry.pos or "", "A part of speech").lower())
    if pos and pos not in KINDS:
        raise InputError(f"The part of speech must be one of {', '.join(KINDS)}, not {pos!r}.")
    root, pattern = _field(entry.root, "root"), _field(entry.pattern, "pattern")
    checked = CheckedEntry(diacritized, pos or None, root, pattern)
    checked.words, checked.form = words, " ".join(word.text for word in words)
    return checked


def _headword(word: str) -> Headword:
    token = checked_word(word)
    if len(token.letters) < 2:
        raise InputError(f"{word} is a single letter; write it joined to its word.")
    for i, (letter, hint) in enumerate(zip(token.letters, token.hints, strict=True)):
        if i and letter == "ا" and hint not in (0, TYPED_SUKUN):
            raise _misplaced(token, i)  # an entry is spelt with its hamzas
    head = Headword.whole(token)
    if (missing := head.inside.find(UNKNOWN)) >= 0:
        raise InputError(f"{word} lacks a vowel or a sukun on {_letter(token, missing)}.")
    return head


def _field(value: str | None, name: str) -> str | None:
    value = _tidied(value or "", f"A {name}")
    if value and not _FIELD.fullmatch(value):
        raise InputError(f"The {name} must be in Arabic letters, not {value!r}.")
    return value or None


def _tidied(text: object, subject: str) -> str:
    if not isinstance(text, str):
        raise NotTextError(f"{subject} must be a string, not {type(text).__name__}.")
    if len(text) > LONGEST_ENTRY:
        raise InputError(f"{subject} may have {LONGEST_ENTRY} characters at most.")
    return " ".join(_INVISIBLE.sub("", text).split())


def _misplaced(token: Token, i: int) -> InputError:
    return InputError(f"{token.text} has a mark that cannot stand on {_letter(token, i)}.")


def _letter(token: Token, i: int) -> str:
    return f"letter {i + 1} ({token.letters[i]})"
