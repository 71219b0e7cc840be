"""What is worked out once for each distinct token, and kept in a bounded cache."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from afad.script.tokens import Token, parse
from afad.script.writer import is_complete
from afad.stages.candidates import Candidates, Stage

_GENERATION = 20_000  # types; the cache holds two generations
_LONGEST_KEPT = 100  # characters
_NONE = Candidates()


@dataclass(slots=True, eq=False)
class WordType:
    token: Token
    candidates: Candidates
    """The stages' readings that agree with the typed marks."""
    encoded: Any = None
    """The ranker's own notes."""
    written: dict[bytes, str] = field(default_factory=dict)
    """The text with each reading that has been chosen so far."""
    phrases: Any = None
    """The user's phrases that are filed under it, once they have been looked up."""
    narrowed: "dict[str, WordType | None] | None" = None
    """What it becomes in such phrases."""

    @property
    def complete(self) -> bool:
        return is_complete(self.token)


Line = list[WordType]


class WordTypes:
    """Safe to share between threads: at worst two of them work out the same type."""

    def __init__(self, stages: Sequence[Stage]) -> None:
        self._stages = stages
        self.clear()

    def clear(self) -> None:
        self._recent: dict[str, WordType] = {}
        self._older: dict[str, WordType] = {}

    def lines(self, lines: Sequence[Sequence[str]]) -> list[Line]:
        if len(self._recent) > _GENERATION:
            self._recent, self._older = {}, self._recent
        recent, older = self._recent, self._older
        absent = set().union(*lines).difference(recent)
        recent.update({text: older[text] for text in absent if text in older})
        recent.update(self._work_out(text for text in absent if text not in older))
        if any(len(text) > _LONGEST_KEPT for text in absent):
            self._recent = {x: y for x, y in list(recent.items()) if len(x) <= _LONGEST_KEPT}
        return [list(map(recent.__getitem__, line)) for line in lines]

    def _work_out(self, texts: Iterable[str]) -> dict[str, WordType]:
        """Each word goes to the stages in turn, until one has a reading that fits its marks."""
        types = {text: WordType(parse(text), _NONE) for text in texts}
        waiting = [word for word in types.values() if word.token.is_word]
        for stage in self._stages:
            if not waiting:
                break
            proposed = stage.propose({word.token.letters for word in waiting})
            for word in waiting:
                _, letters, hints, *_ = word.token
                found = proposed.get(letters, _NONE)
                word.candidates = found.fitting(letters, hints) if any(hints) else found
                if found.facts and not word.candidates.facts and stage is self._stages[-1]:
                    word.candidates = found.bent(letters, hints)
            waiting = [word for word in waiting if not word.candidates.facts]
        return types
