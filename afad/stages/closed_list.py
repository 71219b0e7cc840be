"""Particles, pronouns, demonstratives and the like, with their clitics."""

from collections import defaultdict
from collections.abc import Collection

from afad.morphology.stems import Analysis
from afad.stages.candidates import Candidates
from lexicon_db.lexicon import Lexicon


class ClosedList:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def analyze(self, words: Collection[str]) -> dict[str, list[Analysis]]:
        found = defaultdict(list)
        for word, reading, tags, share, start, end, lemma, pos in self._lexicon.closed_words(words):
            found[word].append(Analysis(reading, tags, share, start, end, lemma, pos=pos))
        return dict(found)

    def propose(self, words: Collection[str]) -> dict[str, Candidates]:
        return {word: Candidates.of(found) for word, found in self.analyze(words).items()}
