"""Isolates a word's clitics and finds its stem: in the lexicon, else by pattern and root."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import cached_property

from afad.morphology.clitics import Clitics, Split
from afad.morphology.patterns import PatternMatcher
from afad.morphology.stems import Analysis, Stem, without_hamza
from afad.stages.candidates import Candidates
from lexicon_db.lexicon import Lexicon


class Morphology:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._matcher = PatternMatcher(lexicon)

    @cached_property
    def clitics(self) -> Clitics:
        return Clitics(self._lexicon)

    def analyze(self, words: Collection[str]) -> dict[str, list[Analysis]]:
        splits = {word: self.clitics.splits(word) for word in words}
        listed = defaultdict(list)
        for key, *stem in self._lexicon.stems({x.key for ways in splits.values() for x in ways}):
            listed[key].append(Stem(*stem))
        found = self.attach(splits, listed)
        if rest := {word: ways for word, ways in splits.items() if word not in found}:
            found |= self.attach(rest, self._match(rest))
        return found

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
        for spelling, matches in self._matcher.match(spellings).items():
            stems[without_hamza(spelling)] += [match.stem for match in matches]
        return stems
