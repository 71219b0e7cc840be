"""Finds the user's phrases in a line, and holds their words to the readings that were taught.

A phrase is an entry of several words, or a corrected word with its neighbours, its sentence or
cues to its subject. It is filed under its longest word, so most words of a text cost nothing.

A corrected sentence or passage is read as of its last correction, so that what is taught
elsewhere does not undo the work on it. Only entries and learned names still reach it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import TYPE_CHECKING, NamedTuple

from afad.learning.narrowing import as_entry, as_typed, respelled
from afad.morphology import tags
from afad.script.tokens import parse
from afad.stages.candidates import Stage
from afad.stages.user import User
from afad.word_types import Line, WordType, WordTypes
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

    def covers(self, start: int, sentence: range) -> bool:
        return start <= sentence.start < start + len(self.words)


_Match = tuple[Phrase, int]
"""With the place of its first word. A line's opening edge is at -1."""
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
    def __init__(self, store: "UserStore", user: User, shipped: Sequence[Stage]) -> None:
        self._store = store
        self._user = user
        self._shipped = shipped

    def hold(self, lines: list[Line]) -> list[Line]:
        """The lines, where each word of a phrase has only the readings that the phrase allows."""
        words = set(chain.from_iterable(lines))
        if new := [word for word in words if word.phrases is None]:
            self._look_up(new)
        taught = {word for word in words if word.phrases or _is_users(word)}
        return [line if taught.isdisjoint(line) else self._held(line) for line in lines]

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
        letters = tuple(outline(line))
        found = {x: list(_spelt_alike(line, letters, x)) for x in sentences(line)}
        proofread = list(filter(_is_proofread, chain.from_iterable(found.values())))
        then, matches = line.copy(), []
        for sentence, alike in found.items():
            places = slice(sentence.start, sentence.stop)
            last = max((x.correction for x, at in proofread if x.covers(at, sentence)), default=0)
            if last:
                alike = [(x, at) for x, at in alike if x.correction <= last]
            then[places] = [self._as_of(last, word) for word in line[places]]
            matches += _related(alike, then[places])
        held = list(map(respelled, then, line))
        for phrase, start in sorted(matches, key=lambda x: (x[0].rank, x[1], x[0].words)):
            if phrase.correction:
                for i, taught in enumerate(phrase.words, start):
                    if taught != EDGE and taught != line[i].token.letters:
                        held[i] = as_typed(then[i], taught) or held[i]
            elif start >= 0:
                places = slice(start, start + len(phrase.words))
                if words := as_entry(then[places], phrase.words, phrase.pos, self._user):
                    held[places] = words
        return held

    def _as_of(self, correction: int, word: WordType) -> WordType:
        """The word without the names that were learned after this correction."""
        if not _is_users(word):
            return word
        made = word.narrowed = word.narrowed or {}
        if (name := f"as of {correction}") not in made:
            types = WordTypes([self._user.as_of(correction), *self._shipped])
            ((made[name],),) = types.lines([[word.token.text]])
        return made[name] or word


def _is_users(word: WordType) -> bool:
    return word.candidates.any_tagged(tags.BY_USER)


def _is_proofread(match: _Match) -> bool:
    return match[0].words[0] == match[0].words[-1] == EDGE


def _related(matches: list[_Match], sentence: Line) -> list[_Match]:
    """Those that need no cues, or find enough in the sentence."""
    cues = subjects(sentence) if any(x.cues for x, _ in matches) else set()
    return [(x, at) for x, at in matches if not x.cues or len(x.cues & cues) >= _CUES_NEEDED]


def _spelt_alike(line: Line, letters: tuple[str, ...], sentence: range) -> Iterator[_Match]:
    """The phrases that are filed under a sentence's words, and have the letters around them."""
    for i in sentence:
        for (before, after), phrases in (line[i].phrases or {}).items():
            for phrase in phrases.get(letters[i + 1 - before : i + 1 + after], ()):
                yield phrase, i - before - (not phrase.correction)


def _first_tags(word: WordType) -> int:
    return word.candidates.tags_of(word.candidates.readings[: len(word.token.letters)])


def _letters(word: str) -> str:
    return word if word.isascii() else parse(word).letters
