"""A reading's clitics, root, pattern, lemma and part of speech.

They come from the analysis that fits the reading. A root that is still missing is sought, in
turn, in the patterns, in the noun that the word is built on, and in an analysis that nearly fits.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from afad.analysis.choice import fitting, looks_foreign, nearest
from afad.analysis.roots import Roots, VocalizedStem, as_printed, rival_roots
from afad.morphology import tags
from afad.morphology.stems import Analysis
from afad.script.codec import has_article
from afad.script.marks import DAMMA, FATHA, SUKUN, VOWEL_MARKS, VOWEL_OF
from afad.script.tokens import Token
from afad.stages.grammar import Grammar

_MAY_HAVE_ROOT = ("noun", "adjective", "verb", "numeral", "adverb", "proper_noun")
_LEAST_NAMESAKE = 0.03  # of a name's probability: a rarer common noun is a coincidence
_VERB_ENDINGS = {tags.PERFECT: VOWEL_MARKS[FATHA], tags.IMPERFECT: VOWEL_MARKS[DAMMA]}


class Structure(NamedTuple):
    prefix: str | None
    stem: str
    suffix: str | None
    root: str | None
    pattern: str | None
    lemma: str | None
    pos: str | None


@dataclass(slots=True)
class _Search:
    token: Token
    reading: bytes
    analyses: Sequence[Analysis]
    best: Analysis | None = None
    """The analysis of this very reading."""
    roots: list[str] = field(default_factory=list)
    pattern: str | None = None
    cuts: tuple[int, int] | None = None
    """The lengths of the prefix and the suffix."""

    def explain(self, analyses: Sequence[Analysis]) -> None:
        """Take what is still missing from those of the analyses that fit."""
        if not (found := fitting(self.token, self.reading, analyses)):
            return
        best = self.best = self.best or found[0]
        self.cuts = best.prefix_length, best.suffix_length
        if not best.root and (_pos(best) not in _MAY_HAVE_ROOT or best.tags & tags.FOREIGN):
            return
        floor = _LEAST_NAMESAKE * best.probability if best.tags & tags.NAME else 0
        rooted = [
            x
            for x in found
            if x.root
            and (x.prefix_length, x.suffix_length) == self.cuts
            and bool(x.tags & tags.VERB) == bool(best.tags & tags.VERB)
            and x.probability >= floor
        ]
        if rooted:
            self.roots, self.pattern = rival_roots(rooted), _pattern(rooted[0])

    @property
    def lacks_root(self) -> bool:
        if self.roots:
            return False
        if self.best:
            return not self.best.tags & (tags.NAME | tags.BY_CLOSED_LIST | tags.BY_USER)
        return not looks_foreign(self.token, self.reading)

    @property
    def span(self) -> slice:
        letters = self.token.letters
        if self.cuts:
            return slice(self.cuts[0], len(letters) - self.cuts[1])
        if has_article(letters, self.reading):
            return slice(letters.index("ل", 1 + (letters[1:3] == "لل")) + 1, len(letters))
        return slice(0, len(letters))

    @property
    def stem(self) -> VocalizedStem:
        return self.token.letters[self.span], self.reading[self.span]


class StructureFinder:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._roots = Roots(grammar)

    def find(self, words: Sequence[tuple[Token, bytes]]) -> list[Structure]:
        analyses = self._grammar.explain([(token.letters, reading) for token, reading in words])
        searches = [_Search(x, reading, analyses.get(x.letters, ())) for x, reading in words]
        for search in searches:
            search.explain(search.analyses)
        self._try_all_stems([x for x in searches if not x.best])
        waiting = searches
        for step in (self._try_patterns, self._try_bases, self._try_nearest):
            if waiting := [x for x in waiting if x.lacks_root]:
                step(waiting)
        frequencies = self._roots.frequencies({y for x in searches if x.roots[1:] for y in x.roots})
        return [
            _structure(x, max(x.roots, key=lambda root: frequencies.get(root, 0), default=None))
            for x in searches
        ]

    def _try_all_stems(self, searches: list[_Search]) -> None:
        analyses = self._grammar.analyze({x.token.letters for x in searches}) if searches else {}
        for search in searches:
            search.analyses = analyses.get(search.token.letters, ())
            search.explain(search.analyses)

    def _try_patterns(self, searches: list[_Search]) -> None:
        # The grammar has already tried them on a word for which it has nothing.
        analyses = self._roots.by_pattern({x.token.letters for x in searches if x.analyses})
        for search in searches:
            search.explain(analyses.get(search.token.letters, ()))

    def _try_bases(self, searches: list[_Search]) -> None:
        # An unknown word without an article is more often a name than a derived noun.
        searches = [x for x in searches if x.best or x.span.start]
        bases = self._roots.by_base({search.stem for search in searches})
        for search in searches:
            if found := bases[search.stem]:
                search.roots = rival_roots(found)

    def _try_nearest(self, searches: list[_Search]) -> None:
        for search in searches:
            if not search.best and (near := nearest(search.reading, search.analyses)):
                search.roots = rival_roots([near, *search.analyses])
                search.cuts = near.prefix_length, near.suffix_length


def _structure(search: _Search, root: str | None) -> Structure:
    letters, span, best = search.token.letters, search.span, search.best
    if root and not (best and best.tags & tags.BY_USER):
        root = as_printed(root)
    return Structure(
        prefix=letters[: span.start] or None,
        stem=letters[span],
        suffix=letters[span.stop :] or None,
        root=root,
        pattern=search.pattern or (best.pattern if best else None),
        lemma=(best.lemma or None) if best else None,
        pos=_pos(best) if best else None,
    )


def _pos(analysis: Analysis) -> str | None:
    return analysis.pos or tags.part_of_speech(analysis.tags)


def _pattern(analysis: Analysis) -> str | None:
    """A verb's pattern is quoted with its last vowel: فَعَلَ, يَفْعُلُ, فَعَلْتُ."""
    pattern, found = analysis.pattern, analysis.tags
    if not pattern or not found & tags.VERB or found & tags.BY_USER:
        return pattern
    if pattern.endswith("ل"):
        return pattern + next((x for bit, x in _VERB_ENDINGS.items() if found & bit), SUKUN)
    last = VOWEL_OF[analysis.reading[-analysis.suffix_length - 1]]
    return pattern if pattern[-1] in "اوي" else pattern + (VOWEL_MARKS[last] or SUKUN)
