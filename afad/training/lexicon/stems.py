"""Chooses the stems to store, and estimates how frequent each is in modern text."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from afad.morphology.clitics import Clitics
from afad.morphology.inflection import Declension, decline
from afad.morphology.patterns import Match, PatternMatcher
from afad.morphology.stems import Stem
from afad.script.marks import IS_DOUBLED
from afad.training.lexicon import alkhalil
from lexicon_db.lexicon import Lexicon

_CLASSICAL = 0.3  # its share in a stem's probability
_RARE = 2e-9
_NEGLIGIBLE = 1e-4  # of the likeliest stem with the same spelling
_BATCH = 100_000


class _Evidence(NamedTuple):
    match: Match
    classical_count: float
    modern_lemma: float


def dictionary_stems(
    lexicon: Lexicon, names: Path, everywhere: Counter[str], in_plain: Counter[str]
) -> list[tuple[Stem, int | None]]:
    """The stems that the corpus's words may have, each with its pattern's number if it has one."""
    splits = Clitics(lexicon).splits
    spellings = {
        x.stem
        for word, count in everywhere.items()
        if count > 1
        for x in splits(word)
        if not x.slip
    }
    total = in_plain.total()
    listed = _listed(names, {word: count / total for word, count in in_plain.items()})
    return [
        *_derived(PatternMatcher(lexicon), spellings),
        *((x, None) for x in listed if x.spelling in spellings or x.probability > 50 * _RARE),
    ]


def _derived(matcher: PatternMatcher, spellings: Collection[str]) -> Iterator[Match]:
    """Analyses of the spellings whose stem or lemma AlKhalil's corpora attest.

    Its stem counts are classical and its lemma frequencies modern, so a stem's modern frequency
    is its lemma's, times its share of that lemma's classical count.
    """
    counts = alkhalil.stem_counts()
    total = sum(counts.values())
    attested = list(_attested(matcher, sorted({*spellings, *(key[0] for key in counts)}), counts))
    lemma_counts: dict[str, float] = defaultdict(float)
    for match, count, _ in chain.from_iterable(attested):
        lemma_counts[match.stem.lemma] += count
    for homographs in attested:
        scored = []
        for (stem, pattern_id), count, modern in homographs:
            usual, of_lemma = stem.probability / matcher.UNATTESTED, lemma_counts[stem.lemma]
            share = (count + usual * (1 + of_lemma / 500)) / (of_lemma + 10)
            probability = _CLASSICAL * count / total + (1 - _CLASSICAL) * modern * share
            scored.append(Match(stem._replace(probability=probability), pattern_id))
        floor = max(_NEGLIGIBLE * max(match.stem.probability for match in scored), _RARE / 10)
        yield from (match for match in scored if match.stem.probability >= floor)


def _attested(
    matcher: PatternMatcher, spellings: list[str], counts: dict[tuple[str, bytes, bool], int]
) -> Iterator[list[_Evidence]]:
    lemmas = alkhalil.lemma_probabilities()
    in_modern_text = cache(lambda lemma: lemmas.get(alkhalil.lemma_key(lemma), 0.0))
    for start in range(0, len(spellings), _BATCH):
        for spelling, matches in matcher.match(spellings[start : start + _BATCH]).items():
            # AlKhalil counts a vocalized stem once: its analyses share that count.
            keys = [(spelling, x.reading, IS_DOUBLED[x.endings[0]]) for x, _ in matches]
            weights = [(in_modern_text(x.lemma) + _RARE) * x.probability for x, _ in matches]
            sums: dict[object, float] = defaultdict(float)
            for key, weight in zip(keys, weights, strict=True):
                sums[key] += weight
            found = [
                _Evidence(x, counts.get(key, 0) * weight / sums[key], in_modern_text(x.stem.lemma))
                for x, key, weight in zip(matches, keys, weights, strict=True)
            ]
            if found := [x for x in found if x.classical_count > 0.3 or x.modern_lemma]:
                yield found


def _listed(names: Path, frequencies: dict[str, float]) -> Iterator[Stem]:
    """Names and loans: ours, with their frequency in plain text, and AlKhalil's."""
    ours = dict(line.split("\t") for line in names.read_text("utf-8").splitlines()[1:])
    known = set()
    for lemma, declension in ours.items():
        key = alkhalil.lemma_key(lemma)
        known.add(key[:2])
        forms = (key[0], f"ال{key[0]}") if declension != Declension.FOREIGN else key[:1]
        probability = sum(frequencies.get(form, 0) for form in forms)
        yield from decline(lemma, Declension(declension), 0.5 * probability + 100 * _RARE)
    lemmas = alkhalil.lemma_probabilities()
    for lemma, kind in alkhalil.proper_nouns().items():
        if (key := alkhalil.lemma_key(lemma))[:2] not in known:
            yield from decline(lemma, kind, 0.3 * lemmas.get(key, 0) + 10 * _RARE)
