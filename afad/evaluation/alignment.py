"""Finds the words of a reference, and the word that a system gave for each."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import accumulate, zip_longest
from typing import NamedTuple

from afad.errors import InputError
from afad.morphology.stems import without_hamza
from afad.script.passages import split
from afad.script.tokens import Token, parse
from afad.styles.stripping import strip

Accepted = tuple[Token, ...]
"""The answers that the reference allows for one word."""
Answers = list[Token | None]
"""A system's word for each word of a reference line, or None where it changed or lost it."""

_LOOK_ALIKE = str.maketrans("ىة", "يه")
_LONGEST_REALIGNED = 5000  # words in a line: matching two different lines is quadratic

_parse = lru_cache(maxsize=1 << 16)(parse)


class ReferenceLine(NamedTuple):
    words: list[Accepted]
    question: str
    """The line as a system gets it: each word once, without marks."""
    spans: list[tuple[int, int]]
    """Where each word is in the question."""

    @classmethod
    def of(cls, line: str) -> "ReferenceLine":
        """Spellings of one word that are joined as a/b are its accepted answers."""
        words: list[Accepted] = []
        places = []
        pieces = split(line)
        kept = pieces.copy()
        for i in range(1, len(pieces), 2):
            if not (token := _parse(pieces[i])).is_word:
                continue
            joined = i > 4 and pieces[i - 3 : i] == ["", "/", ""]
            if joined and _spelling(_parse(pieces[i - 4])) == _spelling(token):
                words[-1] += (token,)
                kept[i - 2] = kept[i] = ""
            else:
                words.append((token,))
                places.append(i)
        kept = [strip(x).replace("\N{ARABIC LETTER ALEF WASLA}", "ا") for x in kept]
        offsets = list(accumulate(map(len, kept), initial=0))
        return cls(words, "".join(kept), [(offsets[i], offsets[i + 1]) for i in places])


def aligned(
    reference: Sequence[ReferenceLine], output: Sequence[str], *, allow_changes: bool
) -> Iterator[Answers]:
    """The answers of each line. Hamza on an alef, ى or ي, and ة or ه make no other word."""
    same_length = len(reference) == len(output)
    for number, (line, text) in enumerate(zip(reference, output, strict=False), 1):
        tokens = [token for token in map(_parse, split(text)[1::2]) if token.is_word]
        wanted, given = [_spelling(x[0]) for x in line.words], list(map(_spelling, tokens))
        if wanted == given:
            yield list(tokens)
        elif allow_changes and same_length and max(len(wanted), len(given)) <= _LONGEST_REALIGNED:
            answers: Answers = [None] * len(wanted)
            matcher = SequenceMatcher(None, wanted, given, autojunk=False)
            for to, start, size in matcher.get_matching_blocks():
                answers[to : to + size] = tokens[start : start + size]
            yield answers
        else:
            if not same_length:
                advice = _line_counts(reference, output)
            elif allow_changes:
                advice = f"A line of over {_LONGEST_REALIGNED} words cannot be realigned."
            else:
                advice = "To count such words as wrong, allow changes (--allow-changes)."
            raise InputError(f"Line {number} differs: {_difference(line.words, tokens)}. {advice}")
    if not same_length:
        number = min(len(reference), len(output)) + 1
        raise InputError(f"Line {number} is in one text only. {_line_counts(reference, output)}")


@lru_cache(maxsize=1 << 16)
def _spelling(token: Token) -> str:
    return without_hamza(token.letters).translate(_LOOK_ALIKE)


def _difference(words: list[Accepted], tokens: list[Token]) -> str:
    return next(
        f"word {number} is {x.text if x else 'missing'} in the reference"
        f" and {y.text if y else 'missing'} in the output"
        for number, (x, y) in enumerate(zip_longest((x[0] for x in words), tokens), 1)
        if not (x and y) or _spelling(x) != _spelling(y)
    )


def _line_counts(reference: Sequence[ReferenceLine], output: Sequence[str]) -> str:
    return f"Lines in the reference: {len(reference)}; in the output: {len(output)}."
