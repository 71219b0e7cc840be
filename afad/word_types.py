"""What is worked out once for each distinct token, and kept in a bounded cache."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from afad.script.tokens import Token, parse
from afad.script.writer import is_complete
from afad.stages.candidates import Candidates, Stage

_MOST_KEPT = 40_000  # types
_AT_ONCE = 2000  # new types: their analyses take much more memory than what is kept of them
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
        self._known: dict[str, WordType] = {}
        self._reused: set[str] = set()

    def lines(self, lines: Sequence[Sequence[str]]) -> list[Line]:
        known, reused = self._known, self._reused
        texts = set().union(*lines)
        absent = texts.difference(known)
        reused.update(texts - absent)
        if len(known) + len(absent) > _MOST_KEPT:
            # Most types occur once, so only those that came again stay.
            known = self._known = {x: known[x] for x in texts | reused if x in known}
            self._reused = set()
        waiting = iter(absent)
        while some := self._work_out(islice(waiting, _AT_ONCE)):
            known.update(some)
        if max(map(len, absent), default=0) > _LONGEST_KEPT:
            self._known = {x: y for x, y in known.copy().items() if len(x) <= _LONGEST_KEPT}
        return [list(map(known.__getitem__, line)) for line in lines]

    def _work_out(self, texts: Iterable[str]) -> dict[str, WordType]:
        """Each word goes to the stages in turn, until one has a reading that fits its marks."""
        types = {text: WordType(parse(text), _NONE) for text in texts}
        waiting = [word for word in types.values() if word.token.is_word]
        for stage in self._stages:
            if not waiting:
                break
            proposed = stage.propose({word.token.letters for word in waiting})
            for word in waiting:
                letters, hints = word.token.letters, word.token.hints
                found = proposed.get(letters, _NONE)
                word.candidates = found.fitting(letters, hints) if any(hints) else found
                if found.facts and not word.candidates.facts and stage is self._stages[-1]:
                    word.candidates = found.bent(letters, hints)
            waiting = [word for word in waiting if not word.candidates.facts]
        return types
