"""Finds where the cuts between a passage's spans fall in its new text."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, pairwise
from os.path import commonprefix

from afad.errors import InputError
from afad.script.marks import MARKS

_MARKED = re.compile(f"[{MARKS}]*+.[{MARKS}]*", re.DOTALL)
_MARKUP = re.compile(r"([<>&*_`|\\\[\]{}\r\n])")
_TOKEN = re.compile(r"\d+(?:[.,:٫٬]\d+)*|[^\W\d]+|.", re.DOTALL)


def divide(old: str, new: str, cuts: list[int]) -> list[str]:
    """The parts of `new` that answer to the parts of `old` between the cuts.

    A mark goes with its letter, and a replaced token goes where the old one began.
    """
    if _without_marks(new) == old:  # the usual case, in a fraction of the time
        letters = _MARKED.findall(new) if cuts else [new]
        return ["".join(letters[start:end]) for start, end in pairwise([0, *cuts, None])]
    if _MARKUP.findall(old) != _MARKUP.findall(new):
        raise InputError(f"A passage may change its words, but not its markup: {new[:80]!r}.")
    if not cuts:
        return [new]
    old_letters, new_letters = _letter_positions(old), _letter_positions(new)
    moved = _moves(_skeleton(old), _skeleton(new))
    new_cuts = [0]
    for cut in cuts:
        letter = moved[old_letter := bisect_left(old_letters, cut)]
        position = new_letters[letter]
        if old[cut] in MARKS:  # a mark in a span of its own, to give it a colour, stays there
            marks = range(new_letters[letter - 1] if letter else 0, position)
            same = (i for i in marks if new[i] == old[cut])
            earlier = old.count(old[cut], old_letters[old_letter - 1] if old_letter else 0, cut)
            position = next(islice(same, earlier, None), position)
        new_cuts.append(max(position, new_cuts[-1]))
    return [new[start:end] for start, end in pairwise([*new_cuts, len(new)])]


def _letter_positions(text: str) -> list[int]:
    return [i for i, character in enumerate(text) if character not in MARKS] + [len(text)]


def _without_marks(text: str) -> str:
    for mark in MARKS:  # several times as fast as str.translate
        text = text.replace(mark, "")
    return text


def _skeleton(text: str) -> str:
    """The text without marks, and without the hamzas that may have been restored."""
    return _without_marks(text).replace("أ", "ا").replace("إ", "ا").replace("آ", "ا")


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
    moves: list[int] = []
    start = 0
    for before, after in _pairs(_TOKEN.findall(old), _TOKEN.findall(new)):
        moves += (start + offset for offset in _replacement_moves(before, after))
        start += len(after)
    return moves


def _pairs(old: list[str], new: list[str]) -> Iterator[tuple[str, str]]:
    """Each old token or replaced stretch with its new text.

    After a difference it resumes at the nearest shared word. difflib would take quadratic time.
    """
    places = defaultdict(list)
    for place, token in enumerate(new):
        if not token.isspace():
            places[token].append(place)
    i = j = 0
    while i < len(old):
        if j < len(new) and old[i] == new[j]:
            i_end, j_end = i + 1, j + 1
        else:
            i_end, j_end, ahead = len(old), len(new), i
            while ahead < len(old) and ahead + j < i_end + j_end:
                found = places[old[ahead]]
                nearest = bisect_left(found, j)
                if nearest < len(found) and ahead + found[nearest] < i_end + j_end:
                    i_end, j_end = ahead, found[nearest]
                ahead += 1
            while i_end > i and j_end > j and old[i_end - 1] == new[j_end - 1]:
                i_end, j_end = i_end - 1, j_end - 1
        yield "".join(old[i:i_end]), "".join(new[j:j_end])
        i, j = i_end, j_end


def _replacement_moves(old: str, new: str) -> list[int]:
    if len(old) == len(new):
        return list(range(len(old)))
    old_words, new_words = old.split(" "), new.split(" ")
    if not 1 < len(old_words) <= len(new_words):
        kept = len(commonprefix([old, new]))  # noqa: RUF071 (a clitic before a number, no path)
        return [i if i <= kept else len(new) for i in range(len(old))]
    # Nothing tells where one of several numbers ends. Equal shares leave no line empty.
    ends = (len(new_words) * i // len(old_words) for i in range(len(old_words) + 1))
    moves: list[int] = []
    start = 0
    for word, (first, last) in zip(old_words, pairwise(ends), strict=True):
        share = " ".join(new_words[first:last])
        moves += (start + offset for offset in [*_replacement_moves(word, share), len(share)])
        start += len(share) + 1
    return moves[:-1]
