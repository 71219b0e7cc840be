"""Learns from the corpus the nouns and foreign names that no dictionary has.

As stems they take every clitic and ending, where the corpus shows only a few.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from afad.morphology.inflection import Declension, decline
from afad.morphology.stems import Stem
from afad.script.codec import has_article
from afad.script.marks import DAMMA, FATHA, IS_DOUBLED, KASRA, NONE, SHADDA, UNKNOWN, VOWEL_OF
from afad.script.writer import spell
from afad.stages.grammar import Grammar
from afad.training.lexicon.words import Seen

# A word seen once would teach the network that every word is in the lexicon.
_LEAST_COUNT = 20
_LEAST_SHARE = 0.1  # of its spelling's count
_CORPUS_SIZE = 2e7  # weighted words
_INFLECTED = re.compile("(?:ون|ين|تان|يات)$")
_MAY_BE_ARABIC = re.compile("(?:[هكت]م|[^ا]ت)$")


def harvested_stems(grammar: Grammar, seen: Seen) -> Iterator[Stem]:
    frequent = {
        word: x for word, x in seen.items() if sum(x.values()) >= _LEAST_COUNT and len(word) > 1
    }
    counts: dict[tuple[str, Declension], float] = defaultdict(float)
    analysed = grammar.propose(frequent)
    for word, readings in frequent.items():
        known = {x.reading for x in analysed[word].unpack()} if word in analysed else set()
        floor = _LEAST_SHARE * sum(readings.values())
        for reading, count in readings.items():
            if reading not in known and count >= floor and (entry := _entry(word, reading, seen)):
                counts[entry] += count
    for (lemma, declension), count in counts.items():
        if count >= _LEAST_COUNT:
            yield from decline(lemma, declension, count / _CORPUS_SIZE)


def _entry(letters: str, reading: bytes, seen: Seen) -> tuple[str, Declension] | None:
    if has_article(letters, reading):
        declines = VOWEL_OF[reading[-1]] in (FATHA, DAMMA, KASRA) and not _INFLECTED.search(letters)
        return _noun(letters[2:], reading[2:]) if letters.startswith("ال") and declines else None
    has_prefix = letters[0] in "وفبلك" and reading[1:] in seen.get(letters[1:], ())
    # Foreign spelling writes its vowels as long ones, which few Arabic verbs have before a sukun.
    looks_foreign = letters[-1] not in "اوىي" or sum(map(letters.count, "اوي")) > 2
    if reading[-1] == NONE and looks_foreign and not (has_prefix or _MAY_BE_ARABIC.search(letters)):
        return spell(letters, reading), Declension.FOREIGN
    return None


def _noun(letters: str, reading: bytes) -> tuple[str, Declension] | None:
    if len(letters) < 3:
        return None
    if letters.endswith("ية") and IS_DOUBLED[reading[-2]]:
        letters, reading = letters[:-1], reading[:-1]
    first = VOWEL_OF[reading[0]] or reading[0]
    lemma = spell(letters, bytes([first, *reading[1:-1], UNKNOWN]))
    doubled = IS_DOUBLED[reading[-1]]
    kind = Declension.ADJECTIVE if doubled and letters[-1] == "ي" else Declension.NOUN
    return lemma + SHADDA * doubled, kind
