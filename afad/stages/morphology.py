"""Isolates a word's clitics and finds its stem: in the lexicon, else by pattern and root."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from typing import Any

from afad.morphology.clitics import Clitics, Split
from afad.morphology.patterns import PatternMatcher
from afad.morphology.stems import Analysis, Stem, without_hamza
from afad.stages.candidates import Candidates
from lexicon_db.lexicon import Lexicon


class Morphology:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.matcher = PatternMatcher(lexicon)

    @cached_property
    def clitics(self) -> Clitics:
        return Clitics(self._lexicon)

    def analyze(self, words: Collection[str]) -> dict[str, list[Analysis]]:
        splits = {word: self.clitics.splits(word) for word in words}
        rows = self._lexicon.stems({x.key for ways in splits.values() for x in ways})
        found = self.attach(splits, _by_key(rows))
        if rest := {word: ways for word, ways in splits.items() if word not in found}:
            found |= self.attach(rest, self._match(rest))
        return found

    def explain(self, words: Collection[tuple[str, bytes]]) -> dict[str, list[Analysis]]:
        """Just the analyses whose stems are listed and vocalized as in these readings."""
        splits = {word: self.clitics.splits(word) for word, _ in words}
        wanted = {
            (key, reading[len(prefix) + 1 : len(prefix) + len(key) - 1])
            for word, reading in words
            for prefix, _, _, key, _ in splits[word]
        }
        return self.attach(splits, _by_key(self._lexicon.stems_read_as(wanted)))

    def propose(self, words: Collection[str]) -> dict[str, Candidates]:
        return {word: Candidates.of(found) for word, found in self.analyze(words).items()}

    def attach(
        self, splits: Mapping[str, list[Split]], stems: Mapping[str, list[Stem]]
    ) -> dict[str, list[Analysis]]:
        """The analyses of each word that has one of the stems, which are listed by their keys."""
        found = {
            word: [
                analysis
                for split in ways
                for stem in stems.get(split.key, ())
                for analysis in self.clitics.attach(word, split, stem)
            ]
            for word, ways in splits.items()
        }
        return {word: analyses for word, analyses in found.items() if analyses}

    def _match(self, splits: Mapping[str, list[Split]]) -> dict[str, list[Stem]]:
        spellings = sorted({x.stem for ways in splits.values() for x in ways if not x.slip})
        stems: dict[str, list[Stem]] = defaultdict(list)
        for spelling, matches in self.matcher.match(spellings).items():
            stems[without_hamza(spelling)] += [match.stem for match in matches]
        return stems


def _by_key(rows: Iterable[Any]) -> dict[str, list[Stem]]:
    stems = defaultdict(list)
    for row in rows:
        stems[row[0]].append(Stem._make(row[1:]))
    return stems
