"""Expands the closed lists with their clitics."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from afad.morphology import tags
from afad.morphology.clitics import join_suffix
from afad.morphology.stems import without_hamza
from afad.script.codec import typed_reading
from afad.script.marks import KASRA, MADDA
from afad.script.tokens import parse
from afad.training.lexicon.clitics import pronouns

_PROBABILITY = 2e-3
_WITHOUT_HAMZA = 0.1
_CONJUNCTIONS = [("وَ", tags.CONJUNCTION, 0.15), ("فَ", tags.CONJUNCTION, 0.03)]
_PARTICLES = {
    "p": [(text, tags.PREPOSITION, 0.03) for text in ("بِ", "لِ", "كَ")],
    "l": [("لَ", 0, 0.002)],
}
_TAGS = {
    "preposition": tags.PARTICLE | tags.PREPOSITION,
    "conjunction": tags.PARTICLE | tags.CONJUNCTION,
    "particle": tags.PARTICLE,
    "verb": tags.PERFECT,
    "adverb": tags.PARTICLE | tags.CONSTRUCT,
    "noun": tags.NOMINAL | tags.NOUN | tags.CONSTRUCT,
    "numeral": tags.NOMINAL | tags.NOUN | tags.PLURAL,
    "proper_noun": tags.NOMINAL | tags.NAME,
}
_LEMMAS = {
    form: lemma
    for lemma, forms in {
        "عَلَى": "عَلَيْ عَلَيَّ",
        "إِلَى": "إِلَيْ إِلَيَّ",
        "لَدَى": "لَدَيْ لَدَيَّ",
        "لِ": "لَ لِي",
        "سِوَى": "سِوَا",
        "أَب": "أَبُو أَبَا أَبِي",
        "أَخ": "أَخُو أَخَا أَخِي",
        "ابْن": "بْنُ بْنَ بْنِ",
        "اللَّه": "اللَّهُ اللَّهَ اللَّهِ بِاللَّهِ لِلَّهِ تَاللَّهِ",
    }.items()
    for form in forms.split()
}


def closed_word_rows(source: Path) -> Iterator[dict[str, Any]]:
    for line in source.read_text("utf-8").splitlines():
        if not line.startswith("#"):
            pos, takes, words = line.split("\t")
            for word in words.split():
                for row in _forms(word, takes, pos):
                    yield row
                    yield from _misspelt(row)


def _forms(entry: str, takes: str, pos: str) -> Iterator[dict[str, Any]]:
    word, bound, also_object = entry.partition("+")
    none = [("", 0, 1.0)]
    particles = none + [particle for key in takes for particle in _PARTICLES.get(key, [])]
    suffixes = {x.spelling + str(x.reading): x for x in pronouns(objects=False)}
    if also_object:
        suffixes |= {x.spelling + str(x.reading): x for x in pronouns(objects=True)}
    for conjunction, joined, chance in none + _CONJUNCTIONS * ("c" in takes):
        for particle, governed, share in particles:
            elided = re.sub("^ال?(?=ل)", "", word) if particle == "لِ" else word
            token = parse(conjunction + particle + elided)
            reading = typed_reading(token)
            reading = bytes(
                MADDA if x == "آ" else y for x, y in zip(token.letters, reading, strict=True)
            )
            row: dict[str, Any] = {
                "spelling": token.letters,
                "reading": reading,
                "tags": _TAGS.get(pos, tags.PRONOUN) | joined | governed | tags.BY_CLOSED_LIST,
                "frequency": _PROBABILITY * chance * share,
                "prefix_length": len(conjunction + particle) // 2,
                "suffix_length": 0,
                "lemma": _LEMMAS.get(word, word),
                "pos": pos,
            }
            if not bound:
                yield row
                continue
            for suffix in suffixes.values():
                # These words' own forms with ي and with a doubled nun are listed whole.
                merges = token.letters[-1] in "ينو" and not reading[-1]
                if merges and suffix.spelling in ("ي", token.letters[-1] + "ا"):
                    continue
                yield row | {
                    "spelling": token.letters + suffix.spelling,
                    "reading": join_suffix(token.letters, reading, suffix),
                    "tags": row["tags"] | tags.SUFFIXED,
                    "frequency": row["frequency"] * min(1, 5 * suffix.probability),
                    "suffix_length": len(suffix.spelling),
                }


def _misspelt(row: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The word as it is often typed: without its hamza, or with ى for a last ي."""
    spelling = row["spelling"]
    variants = {spelling, without_hamza(spelling)}
    if spelling[-1] == "ي" and row["reading"][-2] == KASRA:
        variants |= {variant[:-1] + "ى" for variant in variants}
    for variant in sorted(variants - {spelling}):
        yield row | {
            "spelling": variant,
            "tags": row["tags"] | tags.RESPELLED,
            "frequency": row["frequency"] * _WITHOUT_HAMZA,
        }
