"""The stages that read the shipped lexicon, in the order that costs least."""

from collections.abc import Collection

from afad.stages.candidates import Candidates
from afad.stages.grammar import Grammar
from afad.stages.statistical import Statistical
from lexicon_db.lexicon import Lexicon


class Lexical:
    def __init__(self, lexicon: Lexicon) -> None:
        self.grammar = Grammar(lexicon)
        self.statistical = Statistical(lexicon)

    def propose(self, words: Collection[str]) -> dict[str, Candidates]:
        found = self.statistical.propose(words)
        if rest := [word for word in words if word not in found]:
            found |= self.grammar.propose(rest)
        return found
