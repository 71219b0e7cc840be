"""A walk through the doubtful words of some passages, with undo."""

from typing import NamedTuple

from afad.analysis import Word
from afad.diacritizer import Diacritizer
from afad.errors import InputError
from afad.proofreading.words import choose, is_doubtful


class Doubt(NamedTuple):
    passage: int
    text: str
    words: list[Word]
    place: int

    @property
    def word(self) -> Word:
        return self.words[self.place]

    @property
    def choices(self) -> list[tuple[str, float]]:
        return [(self.word.diacritized, self.word.confidence), *self.word.alternatives]


class Review:
    def __init__(self, diacritizer: Diacritizer, passages: list[str], *, below: float) -> None:
        self.passages = passages
        self.edits: dict[int, str] = {}
        self._diacritizer = diacritizer
        self._below = below
        self._passage = self._place = 0
        self._steps: list[tuple[Doubt, int | None]] = []

    @property
    def saved(self) -> int:
        return sum(correction is not None for _, correction in self._steps)

    def next_doubt(self) -> Doubt | None:
        """Each passage is read when it is reached, so it gains from all the earlier choices."""
        while self._passage < len(self.passages):
            text = self.edits.get(self._passage, self.passages[self._passage])
            words = self._diacritizer.analyze(text)
            for place in range(self._place, len(words)):
                if is_doubtful(words[place], self._below):
                    return Doubt(self._passage, text, words, place)
            self._passage, self._place = self._passage + 1, 0
        return None

    def choose(self, doubt: Doubt, diacritized: str) -> None:
        correction, text = choose(self._diacritizer, doubt.text, doubt.place, diacritized)
        self.edits[doubt.passage] = text
        self._pass(doubt, correction.id)

    def skip(self, doubt: Doubt) -> None:
        self._pass(doubt, None)

    def undo(self) -> None:
        if not self._steps:
            raise InputError("There is nothing to undo.")
        doubt, correction = self._steps.pop()
        if correction is not None:
            self._diacritizer.user_lexicon.undo(correction)
        self.edits[doubt.passage] = doubt.text
        self._passage, self._place = doubt.passage, doubt.place

    def _pass(self, doubt: Doubt, correction: int | None) -> None:
        self._steps.append((doubt, correction))
        self._place = doubt.place + 1
