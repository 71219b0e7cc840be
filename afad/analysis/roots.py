"""Finds a root where the lexicon gives none, and chooses one where it gives two."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from afad.morphology import tags
from afad.morphology.stems import Analysis
from afad.script.marks import VOWEL_OF
from afad.stages.grammar import Grammar

_NOUN_SUFFIXES = re.compile("(?:ات)?ي?(?:ة|ت|ات|ت?[اي]ن|ون|ا)?")
_SEATED_HAMZA = re.compile("ء(?=.)|(?<![وي])ء")
_SHORTEST_BASE = 3
_SIMPLE_IMPERFECT = "يَفْع"

VocalizedStem = tuple[str, bytes]


class Roots:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar

    def by_pattern(self, words: Collection[str]) -> dict[str, list[Analysis]]:
        """What roots and patterns make of the words, whether or not their stems are listed."""
        if not words:
            return {}
        clitics, matcher = self._grammar.morphology.clitics, self._grammar.morphology.matcher
        splits = {word: [x for x in clitics.splits(word) if not x.slip] for word in words}
        matches = matcher.match({x.stem for ways in splits.values() for x in ways})
        return {
            word: [
                analysis
                for split in ways
                for match in matches.get(split.stem, ())
                for analysis in clitics.attach(word, split, match.stem)
            ]
            for word, ways in splits.items()
        }

    def by_base(self, stems: Collection[VocalizedStem]) -> dict[VocalizedStem, list[Analysis]]:
        """The nouns that each stem is built on, the likeliest first: احتكار for احتكارية."""
        bases = {stem: list(_bases(*stem)) for stem in stems}
        analyses = self._grammar.analyze({x for found in bases.values() for x, _ in found})
        return {
            stem: sorted(
                (
                    x
                    for letters, inside in found
                    for x in analyses.get(letters, ())
                    if x.tags & (tags.NOMINAL if x.root else tags.NAME)
                    and not (x.prefix_length or x.suffix_length)
                    and x.reading.startswith(inside)
                ),
                key=lambda x: -x.probability,
            )
            for stem, found in bases.items()
        }

    def frequencies(self, roots: Collection[str]) -> Mapping[str, float]:
        """How common each root's simple verb is. Its imperfect shows the weak letter: يَبِيعُ."""
        analyses = self._grammar.analyze({f"ي{root}" for root in roots})
        return {
            root: sum(
                x.probability
                for x in analyses.get(f"ي{root}", ())
                if x.root == root and (x.pattern or "").startswith(_SIMPLE_IMPERFECT)
            )
            for root in roots
        }


def rival_roots(analyses: Sequence[Analysis]) -> list[str]:
    """The roots that give the first analysis's lemma and pattern: بيع and بوع for بَائِع."""
    first = analyses[0]
    alike = (x for x in analyses if (x.lemma, x.pattern) == (first.lemma, first.pattern))
    return list(dict.fromkeys(x.root for x in alike if x.root))


def as_printed(root: str) -> str:
    """With the hamza that dictionaries write: أكل, سأل, قرأ, but شيء."""
    return _SEATED_HAMZA.sub("أ", root)


def _bases(letters: str, reading: bytes) -> Iterator[VocalizedStem]:
    """The stem without each run of noun suffixes, and the labels that it keeps."""
    reading = bytes([VOWEL_OF[reading[0]] or reading[0]]) + reading[1:]  # the article's shadda
    for end in range(_SHORTEST_BASE, len(letters)):
        if _NOUN_SUFFIXES.fullmatch(letters, end):
            yield letters[:end], reading[: end - 1]
            yield letters[:end] + "ة", reading[: end - 1]
