"""The user's stems, with their clitics and endings, in the place of the shipped readings."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING

from afad.morphology import tags
from afad.morphology.clitics import Clitics, Split
from afad.morphology.entries import Entry, Headword, spare_stems, stems
from afad.morphology.stems import Analysis, Stem, without_hamza
from afad.script.marks import TANWIN, VOWEL_OF, bare
from afad.stages.candidates import Candidates, Proposal
from afad.stages.lexical import Lexical
from lexicon_db.lexicon import Lexicon
from lexicon_db.user_rules import StoredRule

if TYPE_CHECKING:
    from lexicon_db.user import UserStore

_WELL_SEEN = 20


class User:
    def __init__(
        self, store: "UserStore", lexicon: Lexicon, lexical: Lexical, last: float = math.inf
    ) -> None:
        self._store = store
        self._lexicon = lexicon
        self._lexical = lexical
        self._last = last
        self.clitics: Clitics = lexical.grammar.morphology.clitics

    def as_of(self, correction: int) -> "User":
        """The stage without what later corrections taught."""
        return User(self._store, self._lexicon, self._lexical, correction)

    def propose(self, words: Collection[str]) -> dict[str, Candidates]:
        found = self.analyze(words)
        if not found:
            return {}
        # Only a word that is not the entry itself, letter for letter, can be another word.
        doubtful = [word for word, own in found.items() if not _exact(word, own)]
        shipped = self._lexical.propose(doubtful) if doubtful else {}
        analyses = self._lexical.grammar.analyze(shipped) if shipped else {}
        proposed = {word: Candidates.of(own) for word, own in found.items()}
        for word, candidates in shipped.items():
            rivals = _rivals(candidates, analyses.get(word, ()), found[word])
            strength = sum(max(x.probability, x.frequency) for x in rivals)
            if strength > sum(x.probability for x in found[word]):
                taken = {x.reading for x in rivals}
                own = [x for x in proposed[word].unpack() if x.reading not in taken]
                proposed[word] = Candidates.pack(rivals + own, candidates.lemma)
        return proposed

    def analyze(self, words: Collection[str]) -> dict[str, list[Analysis]]:
        """The words that the user's stems can explain."""
        # Few words have an entry, so their splits are made twice rather than all kept.
        cut = [(x.stem, word) for word in words for x in self.clitics.splits(word)]
        keys = without_hamza(" ".join(stem for stem, _ in cut)).split()
        rules = self._store.rules(set(keys), is_phrase=False)
        entries = _in_force([x for x in rules if (x.correction or 0) <= self._last])
        if not entries:
            return {}
        heads = {x: Headword.of(x.diacritized) for found in entries.values() for x in found}
        listed = self.listed(heads.values())
        analyses: dict[str, list[Analysis]] = defaultdict(list)
        for word in {word for (_, word), key in zip(cut, keys, strict=True) if key in entries}:
            for split in self.clitics.splits(word):
                for entry in entries.get(split.key, ()):
                    head = heads[entry]
                    usual = stems(head, entry.pos, listed[head.letters])
                    if found := self.attach(word, split, entry, usual) or self.attach(
                        word, split, entry, spare_stems(head, entry.pos)
                    ):
                        analyses[word] += found
        return {word: _exact(word, own) or own for word, own in analyses.items()}

    def listed(self, heads: Iterable[Headword]) -> dict[str, list[Stem]]:
        """The shipped stems that are spelt as the words are."""
        found = defaultdict(list)
        for _, *fields in self._lexicon.stems({without_hamza(x.letters) for x in heads}):
            found[fields[0]].append(Stem(*fields))
        in_an = [spelling for spelling in found if spelling.endswith("ان")]
        for spelling, seen in self._lexical.statistical.propose(in_an).items() if in_an else ():
            found[spelling] = [
                stem
                for stem in found[spelling]
                if not is_unmarked_name(
                    spelling, [x for x in seen.unpack() if x.reading[:-1] == stem.reading]
                )
            ]
        return found

    def attach(self, word: str, split: Split, entry: Entry, found: list[Stem]) -> list[Analysis]:
        if split.suffix and entry.pos == "proper_noun":
            return []
        key = split.key
        return [
            x._replace(
                tags=by_user(x.tags),
                lemma=entry.diacritized,
                root=entry.root or x.root,
                pattern=entry.pattern or x.pattern,
                pos=entry.pos,
            )
            for stem in found
            if without_hamza(stem.spelling) == key
            for x in self.clitics.attach(word, split, stem)
        ]


def is_unmarked_name(letters: str, readings: Sequence[Proposal]) -> bool:
    """Dictionaries list عَمَّان as they list بُسْتَان. Only the corpus shows that it has no tanwin."""
    with_tanwin = sum(x.seen for x in readings if VOWEL_OF[x.reading[-1]] in TANWIN)
    nominal = all(not x.tags & (tags.VERB | tags.DUAL) or x.tags & tags.NOUN for x in readings)
    total = sum(x.seen for x in readings)
    return letters.endswith("ان") and nominal and total > _WELL_SEEN and with_tanwin < total / 20


def by_user(features: int) -> int:
    return features & ~tags.BY_ATTENTION | tags.BY_USER


def _in_force(rules: Sequence[StoredRule]) -> dict[str, list[Entry]]:
    """By key: for each spelling all its entries, or without any what was taught last."""
    taught: dict[tuple[str, str], dict[float, set[Entry]]] = defaultdict(lambda: defaultdict(set))
    for x in rules:
        entry = Entry(x.diacritized, x.pos, x.root, x.pattern)
        taught[x.key, bare(x.diacritized)][x.correction or math.inf].add(entry)
    found: dict[str, list[Entry]] = defaultdict(list)
    for (key, _), by_age in sorted(taught.items()):
        found[key] += sorted(by_age[max(by_age)], key=str)
    return found


def _exact(word: str, own: list[Analysis]) -> list[Analysis]:
    return [analysis for analysis in own if bare(analysis.lemma) == word]


def _rivals(
    shipped: Candidates, analyses: Sequence[Analysis], own: list[Analysis]
) -> list[Proposal]:
    """The shipped readings in which the word has another stem than the user's."""
    lemmas = {bare(x.lemma) for x in own}
    size = len(own[0].reading)
    cuts = {
        (x.prefix_length, x.suffix_length)
        for x in own
        if not x.tags & tags.RESPELLED
        and size - x.prefix_length - x.suffix_length <= len(bare(x.lemma))
    }
    same: set[bytes] = set()
    other: set[bytes] = set()
    for x in analyses:
        is_same = (x.prefix_length, x.suffix_length) in cuts or bare(x.lemma) in lemmas
        (same if is_same else other).add(x.reading)
    prefixes = tuple(x.reading[: x.prefix_length] for x in own if x.prefix_length and cuts)
    return [
        x
        for x in shipped.unpack()
        if x.reading in other or not (x.reading in same or x.reading.startswith(prefixes))
    ]
