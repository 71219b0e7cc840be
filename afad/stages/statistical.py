"""Readings seen in vocalized text, with their counts.

The lexicon stores them merged with what the closed lists and the morphology propose for the same
words, so that a word of the corpus costs one lookup.
"""

from collections.abc import Collection

from afad.stages.candidates import Candidates
from lexicon_db.lexicon import Lexicon


class Statistical:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def propose(self, words: Collection[str]) -> dict[str, Candidates]:
        return {
            word: Candidates(lemma, readings, facts)
            for word, lemma, readings, facts in self._lexicon.words(words)
        }
