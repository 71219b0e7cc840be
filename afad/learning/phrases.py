"""Finds the user's phrases in a line, and holds their words to the readings that were taught.

A phrase is an entry of several words, or a corrected word with its neighbours or its whole
sentence. It is filed under its longest word, so that most words of a text cost nothing.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from afad.learning.narrowing import as_entry, as_typed
from afad.script.tokens import parse
from afad.stages.user import User
from afad.word_types import Line, WordType
from lexicon_db.user_rules import Rule

if TYPE_CHECKING:
    from lexicon_db.user import UserStore

EDGE = "."  # stands for any end of a sentence, and for both ends of a line
_ENDS = frozenset(".?!")


class Phrase(NamedTuple):
    rank: tuple[int, int]
    """Where phrases disagree the longer wins, and then the later."""
    words: list[str]
    is_entry: bool
    pos: str | None


_Filed = dict[tuple[int, int], dict[tuple[str, ...], list[Phrase]]]
"""Phrases by how far the letters to match reach on either side of a word, then by those."""


def outline(line: Line) -> list[str]:
    """Each token as phrases know it, with an edge before the first and after the last."""
    return [EDGE, *(EDGE if x.token.letters in _ENDS else x.token.letters for x in line), EDGE]


def phrase_rule(words: Sequence[str], pos: str | None = None, first_anchor: int = 0) -> Rule:
    key = max(map(_letters, words[first_anchor:]), key=_rarity)
    return Rule(True, key, " ".join(words), pos)


def _rarity(letters: str) -> tuple[int, bool]:
    return len(letters), not letters.isascii()


def _letters(word: str) -> str:
    return word if word.isascii() else parse(word).letters


class Phrases:
    def __init__(self, store: "UserStore", user: User) -> None:
        self._store = store
        self._user = user

    def hold(self, lines: list[Line]) -> list[Line]:
        """The lines, where each word of a phrase has only the readings that the phrase allows."""
        if new := [word for word in set(chain.from_iterable(lines)) if word.phrases is None]:
            self._look_up(new)
        return [self._held(line) if any(x.phrases for x in line) else line for line in lines]

    def _look_up(self, words: list[WordType]) -> None:
        filed: dict[str, _Filed] = defaultdict(lambda: defaultdict(lambda: defaultdict(list)))
        rules = self._store.rules({word.token.letters for word in words}, is_phrase=True)
        for key, diacritized, pos, correction, _, _ in rules:
            taught = diacritized.split(" ")
            phrase = Phrase((len(taught), correction or 0), taught, correction is None, pos)
            # An entry's first word may have clitics, so it is not matched by its letters.
            letters = tuple(map(_letters, taught[phrase.is_entry :]))
            before = letters.index(key)
            filed[key][before, len(letters) - before][letters].append(phrase)
        for word in words:
            word.phrases = filed.get(word.token.letters, ())

    def _held(self, line: Line) -> Line:
        held = line.copy()
        for phrase, start in sorted(_matches(line), key=lambda x: (x[0][:2], x[1])):
            if not phrase.is_entry:
                for i, taught in enumerate(phrase.words, start):
                    if 0 <= i < len(line) and taught != line[i].token.letters and taught != EDGE:
                        held[i] = as_typed(line[i], taught) or held[i]
            elif start >= 0:
                places = slice(start, start + len(phrase.words))
                if words := as_entry(line[places], phrase.words, phrase.pos, self._user):
                    held[places] = words
        return held


def _matches(line: Line) -> Iterator[tuple[Phrase, int]]:
    """Each phrase with the place of its first word; the line's opening edge is at -1."""
    letters = tuple(outline(line))
    for i, word in enumerate(line, 1):
        if word.phrases:
            for (before, after), phrases in word.phrases.items():
                if before <= i:
                    for phrase in phrases.get(letters[i - before : i + after], ()):
                        yield phrase, i - 1 - before - phrase.is_entry
