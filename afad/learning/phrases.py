"""Finds the user's phrases in a line, and holds their words to the readings that were taught.

A phrase is an entry of several words, or a corrected word with its neighbours, its sentence or
cues to its subject. It is filed under its longest word, so most words of a text cost nothing.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import TYPE_CHECKING, NamedTuple

from afad.learning.narrowing import as_entry, as_typed
from afad.morphology import tags
from afad.script.tokens import parse
from afad.stages.user import User
from afad.word_types import Line, WordType
from lexicon_db.user_rules import Rule

if TYPE_CHECKING:
    from lexicon_db.user import UserStore

EDGE = "."  # stands for any end of a sentence, and for both ends of a line
_ENDS = frozenset(".?!")
_CUES_NEEDED = 2


class Phrase(NamedTuple):
    words: list[str]
    correction: int
    """0 for an entry."""
    pos: str | None
    cues: frozenset[str]

    @property
    def rank(self) -> tuple[int, int]:
        """Where phrases disagree the longer wins, and then the later."""
        return len(self.words), self.correction


_Filed = dict[tuple[int, int], dict[tuple[str, ...], list[Phrase]]]
"""Phrases by how far the letters to match reach on either side of a word, then by those."""


def outline(line: Line) -> list[str]:
    """Each token as phrases know it, with an edge before the first and after the last."""
    return [EDGE, *(EDGE if x.token.letters in _ENDS else x.token.letters for x in line), EDGE]


def sentences(line: Line) -> list[range]:
    """The tokens of each sentence, without the mark that ends it."""
    edges = [i for i, letters in enumerate(outline(line)) if letters == EDGE]
    return [range(start, end - 1) for start, end in pairwise(edges)]


def subjects(words: Iterable[WordType]) -> set[str]:
    """The lemmas of the words that are no particles."""
    return {
        word.candidates.lemma or word.token.letters
        for word in words
        if word.token.is_word and not _first_tags(word) & tags.BY_CLOSED_LIST
    }


def phrase_rule(words: Sequence[str], pos: str | None = None, first_anchor: int = 0) -> Rule:
    key = max(map(_letters, words[first_anchor:]), key=lambda x: (len(x), not x.isascii()))
    return Rule(True, key, " ".join(words), pos)


def subject_rule(word: str, cues: set[str]) -> list[Rule]:
    """The rule that holds a word in sentences with enough of the cues, if there are enough."""
    rule = phrase_rule([word])._replace(cues=" ".join(sorted(x for x in cues if " " not in x)))
    return [rule] if len(cues) >= _CUES_NEEDED else []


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
        for rule in self._store.rules({word.token.letters for word in words}, is_phrase=True):
            cues = frozenset((rule.cues or "").split())
            phrase = Phrase(rule.diacritized.split(" "), rule.correction or 0, rule.pos, cues)
            # An entry's first word may have clitics, so it is not matched by its letters.
            letters = tuple(map(_letters, phrase.words[not phrase.correction :]))
            before = letters.index(rule.key)
            filed[rule.key][before, len(letters) - before][letters].append(phrase)
        for word in words:
            word.phrases = filed.get(word.token.letters, ())

    def _held(self, line: Line) -> Line:
        held = line.copy()
        for phrase, start in sorted(_matches(line), key=lambda x: (x[0].rank, x[1], x[0].words)):
            if phrase.correction:
                for i, taught in enumerate(phrase.words, start):
                    if taught != EDGE and taught != line[i].token.letters:
                        held[i] = as_typed(line[i], taught) or held[i]
            elif start >= 0:
                places = slice(start, start + len(phrase.words))
                if words := as_entry(line[places], phrase.words, phrase.pos, self._user):
                    held[places] = words
        return held


def _matches(line: Line) -> Iterator[tuple[Phrase, int]]:
    """Each phrase with the place of its first word; the line's opening edge is at -1."""
    letters = tuple(outline(line))
    for sentence in sentences(line):
        found = [
            (phrase, i - before - (not phrase.correction))
            for i in sentence
            for (before, after), phrases in (line[i].phrases or {}).items()
            for phrase in phrases.get(letters[i + 1 - before : i + 1 + after], ())
        ]
        cues = subjects(line[i] for i in sentence) if any(x.cues for x, _ in found) else set()
        # Once a sentence has been proofread, it takes no mere hint from a later correction.
        own = [x.correction for x, _ in found if len(x.words) == len(sentence) + 2]
        proofread = min(own, default=math.inf)
        for phrase, start in found:
            if phrase.cues and len(phrase.cues & cues) < _CUES_NEEDED:
                continue
            if len(phrase.words) > 2 or phrase.correction <= proofread:
                yield phrase, start


def _first_tags(word: WordType) -> int:
    return word.candidates.tags_of(word.candidates.readings[: len(word.token.letters)])


def _letters(word: str) -> str:
    return word if word.isascii() else parse(word).letters
