"""Sets what the user has taught before the shipped stages, and notices when it changes."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, NamedTuple

from afad.learning.lexicon import UserLexicon
from afad.morphology.stems import Analysis
from afad.stages.candidates import Stage
from afad.stages.grammar import Grammar
from afad.stages.lexical import Lexical
from afad.word_types import Line, WordTypes
from lexicon_db.lexicon import Lexicon

if TYPE_CHECKING:
    from afad.learning.phrases import Phrases
    from afad.stages.user import User


class _Snapshot(NamedTuple):
    revision: str | None
    types: WordTypes
    user: "User | None" = None
    phrases: "Phrases | None" = None


class UserLayer:
    """Word types for the user lexicon as it is now. A write, by any process, starts them anew."""

    def __init__(
        self, user_lexicon: UserLexicon, lexicon: Lexicon, lexical: Lexical, last: Stage
    ) -> None:
        self._user_lexicon = user_lexicon
        self._lexicon = lexicon
        self._lexical = lexical
        self._shipped = lexical, last
        self._snapshot = self._opened(None)

    @property
    def types(self) -> WordTypes:
        return self._snapshot.types

    def lines(self, lines: Sequence[Sequence[str]]) -> list[Line]:
        _, types, _, phrases = self._current()
        return phrases.hold(types.lines(lines)) if phrases else types.lines(lines)

    def analyze(self, words: Collection[str]) -> dict[str, list[Analysis]]:
        user = self._snapshot.user
        return user.analyze(words) if user else {}

    def _current(self) -> _Snapshot:
        # One object is replaced whole, so a thread that is behind spoils nothing for the others.
        snapshot, revision = self._snapshot, self._user_lexicon.revision()
        if revision != snapshot.revision:
            snapshot = self._snapshot = self._opened(revision)
        return snapshot

    def _opened(self, revision: str | None) -> _Snapshot:
        if revision is None:
            return _Snapshot(None, WordTypes(self._shipped))
        from afad.learning.phrases import Phrases
        from afad.stages.user import User

        store = self._user_lexicon.store
        user = User(store, self._lexicon, self._lexical)
        phrases = Phrases(store, user, self._shipped) if store.has_rules(is_phrase=True) else None
        if not store.has_rules(is_phrase=False):
            return _Snapshot(revision, WordTypes(self._shipped), None, phrases)
        return _Snapshot(revision, WordTypes([user, *self._shipped]), user, phrases)


class TaughtGrammar(Grammar):
    """Describes a reading by the user's entry, where there is one."""

    def __init__(self, shipped: Grammar, taught: UserLayer) -> None:
        self.closed_list, self.morphology = shipped.closed_list, shipped.morphology
        self._taught = taught

    def _with_lists(
        self, words: Collection[str], found: dict[str, list[Analysis]]
    ) -> dict[str, list[Analysis]]:
        found = super()._with_lists(words, found)
        for word, own in self._taught.analyze(words).items():
            readings = {analysis.reading for analysis in own}
            found[word] = own + [x for x in found.get(word, ()) if x.reading not in readings]
        return found
