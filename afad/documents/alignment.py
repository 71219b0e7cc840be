"""Finds where the cuts between a passage's spans fall in its new text."""

import re
from bisect import bisect_left
from difflib import SequenceMatcher
from itertools import accumulate, pairwise
from os.path import commonprefix

from afad.errors import InputError
from afad.script.marks import MARKS

_MARK = re.compile(f"[{MARKS}]")
_MARKUP = re.compile(r"([<>&*_`|\\\[\]{}\r\n])")
_TOKEN = re.compile(r"\d+|[^\W\d]+|.", re.DOTALL)


def divide(old: str, new: str, cuts: list[int]) -> list[str]:
    """The parts of `new` that answer to the parts of `old` between the cuts.

    A mark goes with its letter, and a replaced token goes where the old one began.
    """
    if _MARKUP.findall(old) != _MARKUP.findall(new):
        raise InputError(f"A passage may change its words, but not its markup: {new[:80]!r}.")
    if not cuts:
        return [new]
    old_letters, new_letters = _letter_positions(old), _letter_positions(new)
    moved = _moves(_skeleton(old), _skeleton(new))
    new_cuts = [0]
    for cut in cuts:
        letter = moved[bisect_left(old_letters, cut)]
        position = new_letters[letter]
        if old[cut] in MARKS:  # a mark in a span of its own, to give it a colour, stays there
            typed = new.find(old[cut], new_letters[letter - 1] if letter else 0, position)
            position = typed if typed >= 0 else position
        new_cuts.append(max(position, new_cuts[-1]))
    return [new[start:end] for start, end in pairwise([*new_cuts, len(new)])]


def _letter_positions(text: str) -> list[int]:
    return [i for i, character in enumerate(text) if character not in MARKS] + [len(text)]


def _skeleton(text: str) -> str:
    """The text without marks, and without the hamzas that may have been restored."""
    return _MARK.sub("", text).replace("أ", "ا").replace("إ", "ا").replace("آ", "ا")


def _moves(old: str, new: str) -> range | list[int]:
    """For each offset in `old`, its end included, the offset in `new`."""
    if old == new:
        return range(len(old) + 1)
    moves: list[int] = []
    start = 0
    # Comparing between the characters of markup keeps each in its own span, escaped as it was.
    for before, after in zip(_MARKUP.split(old), _MARKUP.split(new), strict=True):
        moves += (start + offset for offset in _token_moves(before, after))
        start += len(after)
    return [*moves, start]


def _token_moves(old: str, new: str) -> list[int]:
    tokens = _TOKEN.findall(old), _TOKEN.findall(new)
    old_at, new_at = (list(accumulate(map(len, x), initial=0)) for x in tokens)
    moves: list[int] = []
    for _, i, i_end, j, j_end in SequenceMatcher(str.isspace, *tokens).get_opcodes():
        before, after = old[old_at[i] : old_at[i_end]], new[new_at[j] : new_at[j_end]]
        moves += (new_at[j] + offset for offset in _replacement_moves(before, after))
    return moves


def _replacement_moves(old: str, new: str) -> list[int]:
    if len(old) == len(new):
        return list(range(len(old)))
    old_words, new_words = old.split(" "), new.split(" ")
    if not 1 < len(old_words) <= len(new_words):
        kept = len(commonprefix([old, new]))  # a clitic before a number
        return [i if i <= kept else len(new) for i in range(len(old))]
    # Nothing tells where one of several numbers ends. Equal shares leave no line empty.
    ends = (len(new_words) * i // len(old_words) for i in range(len(old_words) + 1))
    moves, start = [], 0
    for word, (first, last) in zip(old_words, pairwise(ends), strict=True):
        share = " ".join(new_words[first:last])
        moves += (start + offset for offset in [*_replacement_moves(word, share), len(share)])
        start += len(share) + 1
    return moves[:-1]
