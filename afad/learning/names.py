"""Finds in a corrected word the stem of a name or of an unknown word, which holds everywhere."""

from collections.abc import Iterator

from afad.morphology import tags
from afad.morphology.clitics import Split
from afad.morphology.entries import Entry, Headword, stems
from afad.morphology.stems import Analysis
from afad.script.marks import (
    DAMMATAN,
    FATHATAN,
    IS_DOUBLED,
    KASRA,
    NONE,
    TANWIN,
    TYPED_SUKUN,
    UNKNOWN,
    VOWEL_OF,
)
from afad.stages.candidates import Candidates, Proposal
from afad.stages.lexical import Lexical
from afad.stages.user import is_unmarked_name

_SHORTEST_STEM = 3
_ORDINARY = tags.NOUN | tags.VERBAL_NOUN | tags.ADJECTIVE | tags.VERB | tags.BY_CLOSED_LIST
# Shares of running text, tuned on the development sets.
_COMMON = 1e-5  # an ordinary word as frequent as this is not given up for a name
_KNOWN = 1e-7  # a rarer noun is as good as unknown
_ATTESTED = 1e-9  # anything rarer is a guess from a pattern


class Names:
    def __init__(self, lexical: Lexical) -> None:
        self._lexical = lexical
        self._clitics = lexical.grammar.morphology.clitics

    def taught_by(self, word: Headword, stem_changed: bool) -> list[Entry]:
        """The entries that follow from a corrected word: none, if it is ambiguous."""
        if UNKNOWN in word.inside or not self._is_free(word):
            return []
        known = self._known(word)
        if not stem_changed and (known or self._is_seen(word)):
            return []
        return [
            Entry(stem.text, pos) for stem, pos in self._stems(word, known) if self._is_free(stem)
        ]

    def is_indeclinable(self, word: Headword) -> bool:
        """Whether it ends in a sukun of its own: not a verb's mood, nor a pause on a pronoun."""
        return word.ending == TYPED_SUKUN and not any(
            x.tags & tags.VERB or x.suffix_length for x in self._known(word._replace(ending=0))
        )

    def _is_free(self, word: Headword) -> bool:
        """Whether it is a name or unknown, and no common word is spelt the same."""
        definite = word.with_article()
        found = self._lexical.propose([word.letters, definite.letters])
        own, others = _divided(word, found.get(word.letters))
        if is_unmarked_name(word.letters, others):
            others = []
        others += _divided(definite, found.get(definite.letters))[1]
        if _ordinary_share(others) > _COMMON:
            return False
        if is_unmarked_name(word.letters, own) or any(x.tags & tags.NAME for x in own):
            return True
        is_noun = any(x.tags & tags.NOMINAL for x in own)
        return _ordinary_share(own) < (_KNOWN if is_noun else _ATTESTED)

    def _stems(
        self, word: Headword, known: list[Analysis]
    ) -> Iterator[tuple[Headword, str | None]]:
        """Each way in which the word's marks can be a stem and clitics, with its part of speech."""
        cuts = {(x.prefix_length, x.suffix_length) for x in known}
        has_number = any(x.tags & (tags.DUAL | tags.PLURAL) for x in known)
        if word.letters[-1] == "ا" and word.inside and VOWEL_OF[word.inside[-1]] == FATHATAN:
            doubled = IS_DOUBLED[word.inside[-1]]
            word = Headword(word.letters[:-1], word.inside[:-1], doubled, FATHATAN)
        for split in self._clitics.splits(word.letters):
            cut = len(split.prefix), len(split.suffix)
            is_short = any(cut) and len(split.stem) < _SHORTEST_STEM
            if split.slip or is_short or (cuts and cut not in cuts):
                continue
            if stem := self._stem(word, split):
                yield _cited(stem, split, has_number)

    def _known(self, word: Headword) -> list[Analysis]:
        analyses = self._lexical.grammar.analyze([word.letters]).get(word.letters, ())
        return [x for x in analyses if word.is_stem_of(x.reading) and x.probability > _ATTESTED]

    def _is_seen(self, word: Headword) -> bool:
        found = self._lexical.statistical.propose([word.letters]).get(word.letters)
        return any(x.seen for x in _divided(word, found)[0])

    def _stem(self, word: Headword, split: Split) -> Headword | None:
        """What is left without these clitics, if the word's marks are theirs."""
        start, end = len(split.prefix), len(word.letters) - len(split.suffix)
        inside = word.inside[start : end - 1]
        if len(split.stem) != end - start or (start and not _can_open(split, inside)):
            return None
        if _has_article(split):
            inside = bytes([VOWEL_OF[inside[0]]]) + inside[1:]
        if not split.suffix:
            stem = word._replace(letters=split.stem, inside=inside)
        elif word.ending != TYPED_SUKUN or split.suffix.endswith("م"):
            stem = Headword(split.stem, inside, IS_DOUBLED[word.inside[end - 1]], 0)
        else:
            return None
        attached = (
            analysis.reading[:-1]
            for x in stems(stem._replace(ending=0), "noun")
            if x.spelling == split.stem
            for analysis in self._clitics.attach(word.letters, split, x)
        )
        return stem if split.suffix != "ي" and word.inside in attached else None


def _divided(word: Headword, found: Candidates | None) -> tuple[list[Proposal], list[Proposal]]:
    """The readings that have the word's stem, and the others."""
    proposals = found.unpack() if found else []
    own = [x for x in proposals if word.is_stem_of(x.reading)]
    return own, [x for x in proposals if x not in own]


def _ordinary_share(proposals: list[Proposal]) -> float:
    return sum(x.frequency for x in proposals if x.tags & _ORDINARY)


def _has_article(split: Split) -> bool:
    return split.prefix.endswith(("ال", "لل"))


def _can_open(split: Split, inside: bytes) -> bool:
    """A longer foreign name can open with two consonants, but no word with a long vowel."""
    if inside[0] != NONE or _has_article(split):
        return True
    is_wasl = split.stem[0] == "ا" and inside[1] == NONE
    return len(split.stem) > _SHORTEST_STEM + 1 and (is_wasl or split.stem[0] not in "اوي")


def _cited(stem: Headword, split: Split, has_number: bool) -> tuple[Headword, str | None]:
    """The dictionary form of a word that was met with this ending, and its part of speech."""
    is_noun = _has_article(split) or bool(split.suffix)
    is_plural = _has_article(split) and stem.letters.endswith(("ون", "ين"))
    if stem.ending == TYPED_SUKUN or is_plural or (has_number and stem.letters.endswith("ن")):
        return stem, None
    if stem.ends_in_i and not (stem.ending or stem.doubled or split.suffix):
        # Nothing shows that it is a noun, so it takes no pronoun: الْمُوجِي is not in موجيك.
        return stem.with_article() if _has_article(split) else stem, "proper_noun"
    if stem.ending in TANWIN:
        return stem._replace(ending=DAMMATAN), None
    return stem._replace(ending=0), "noun" if is_noun or stem.ending == KASRA else None
