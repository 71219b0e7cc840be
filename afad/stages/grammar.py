"""The closed lists and the morphology together: all that rules can say about a word."""

from collections.abc import Collection

from afad.morphology.stems import Analysis
from afad.stages.candidates import Candidates
from afad.stages.closed_list import ClosedList
from afad.stages.morphology import Morphology
from lexicon_db.lexicon import Lexicon

_NEGLIGIBLE = 1e-4  # of the likeliest analysis of the same word


class Grammar:
    def __init__(self, lexicon: Lexicon) -> None:
        self.closed_list = ClosedList(lexicon)
        self.morphology = Morphology(lexicon)

    def analyze(self, words: Collection[str]) -> dict[str, list[Analysis]]:
        return self._with_lists(words, self.morphology.analyze(words))

    def explain(self, words: Collection[tuple[str, bytes]]) -> dict[str, list[Analysis]]:
        """A quicker `analyze` for words whose readings are known. It may find nothing."""
        return self._with_lists({word for word, _ in words}, self.morphology.explain(words))

    def _with_lists(
        self, words: Collection[str], found: dict[str, list[Analysis]]
    ) -> dict[str, list[Analysis]]:
        for word, analyses in self.closed_list.analyze(words).items():
            found[word] = analyses + found.get(word, [])
        return found

    def propose(self, words: Collection[str]) -> dict[str, Candidates]:
        return {word: Candidates.of(_likely(found)) for word, found in self.analyze(words).items()}


def _likely(analyses: list[Analysis]) -> list[Analysis]:
    floor = _NEGLIGIBLE * max(analysis.probability for analysis in analyses)
    return [analysis for analysis in analyses if analysis.probability >= floor]
