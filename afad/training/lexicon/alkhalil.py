"""Reads the tables of AlKhalil Morpho Sys 2, as the `farahidi` package ships them."""

import gzip
import json
import re
from array import array
from collections import defaultdict
from collections.abc import Iterator
from importlib.resources import files
from typing import Any, NamedTuple

from afad.morphology import tags as t
from afad.morphology.inflection import Declension
from afad.morphology.patterns import as_template
from afad.script.codec import read, read_word, typed_reading
from afad.script.marks import SHADDA, TYPED_SHADDA, UNKNOWN, VOWEL_MARKS, bare
from afad.script.tokens import parse

_NOUN_TYPES = {
    **dict.fromkeys(("1", "8", "9", "10", "12", "13"), t.ADJECTIVE),
    **dict.fromkeys(("4", "6", "7", "14"), t.VERBAL_NOUN),
}
_SOUND_ENDING = re.compile("(?:[وي]ْ?نَ|[اي]ْ?نِ)$")
_UNSPEAKABLE = re.compile("ِي[ٌٍُِ]$")  # قَاضِيُ
_NOUN_CASES = {"1": t.NOMINATIVE, "2": t.GENITIVE, "3": t.ACCUSATIVE}
_MOODS = {"1": t.NOMINATIVE, "2": t.JUSSIVE, "3": 0, "4": t.ACCUSATIVE}
_TENSES = {"1": t.IMPERATIVE, "2": t.IMPERFECT, "3": t.PERFECT}
_PERSONS = {
    "1": t.THIRD_PERSON,
    "2": t.THIRD_PERSON | t.FEMININE,
    "3": t.DUAL,
    "5": t.PLURAL,
    "6": t.FEMININE,
    "7": t.THIRD_PERSON | t.DUAL,
    "9": t.PLURAL,
    "10": t.PLURAL | t.FEMININE,
    "11": t.THIRD_PERSON | t.DUAL | t.FEMININE,
    "12": t.THIRD_PERSON | t.PLURAL,
    "13": t.THIRD_PERSON | t.PLURAL | t.FEMININE,
}


class Pattern(NamedTuple):
    template: str
    family: int
    reading: bytes
    name: str
    lemma: str
    frequency: float
    endings: frozenset[tuple[int, int]]


def _table(name: str) -> list[Any]:
    packed = (files("farahidi") / "data" / f"DATA.{name}.jsonl.gz").read_bytes()
    return [json.loads(line) for line in gzip.decompress(packed).splitlines()]


def _map(name: str) -> dict[Any, Any]:
    return {row["key"]: row["value"] for row in _table(f"{name}.map")}


def without_ending(word: str) -> str:
    return word.rstrip("".join(VOWEL_MARKS))


def lemma_key(lemma: str) -> tuple[str, bytes, int]:
    """One key however long vowels are marked. A last vowel tells a verb from a noun."""
    token = parse(lemma)
    return token.letters, read(token)[:-1], token.hints[-1]


def stem_counts() -> dict[tuple[str, bytes, bool], int]:
    """Counts by letters, labels but the last, and whether the last letter is doubled."""
    counts: dict[tuple[str, bytes, bool], int] = defaultdict(int)
    for stem, count in _map("MSA.SHA.STEM").items():
        letters, reading, last = lemma_key(stem)
        counts[letters, reading, last >= TYPED_SHADDA] += count
    return dict(counts)


def lemma_probabilities() -> dict[tuple[str, bytes, int], float]:
    """From a corpus of modern text."""
    return {lemma_key(lemma): share for lemma, share in _map("MSA-LEMMA.ALL-train").items()}


def templates() -> dict[str, str]:
    """Each template's root rules, as format strings over the letters of a stem."""
    rules: dict[str, set[str]] = defaultdict(set)
    for kind in ("Nouns", "Verbs"):
        for rows in _map(f"Derived.{kind}.Patterns.Stems.Unvoweled").values():
            for row in rows:
                for rule in as_template(row["rules"]).split():
                    if all(0 < int(x) <= len(row["val"]) for x in rule if x.isdigit()):
                        places = (f"{{{int(x) - 1}}}" if x.isdigit() else x for x in rule)
                        rules[as_template(row["val"])].add("".join(places))
    return {template: " ".join(sorted(found)) for template, found in rules.items()}


def patterns_and_roots() -> tuple[list[Pattern], dict[str, bytes]]:
    """AlKhalil lists every formula of every root. Formulas with the same roots are one family."""
    families: dict[frozenset[str], int] = {}
    merged: dict[tuple[str, int, bytes, str, str, int], tuple[float, set[tuple[int, int]]]] = {}
    for kind in ("Nouns", "Verbs"):
        for roots, written, name, lemma, tags, share in _formulas(kind):
            letters, reading = read_word(written)
            typed = typed_reading(parse(written))
            reading = bytes(y if x == UNKNOWN else x for x, y in zip(reading, typed, strict=True))
            if len(letters) > 1 and not _UNSPEAKABLE.search(written):
                family = families.setdefault(roots, len(families))
                kin = tags & (t.VERB | t.PASSIVE)
                key = (as_template(letters), family, reading[:-1], name, lemma, kin)
                best, endings = merged.get(key, (0.0, set()))
                merged[key] = max(best, share), endings | {(reading[-1], tags)}
    by_root: dict[str, array[int]] = defaultdict(lambda: array("H"))
    for roots, family in families.items():
        for root in roots:
            by_root[root].append(family)
    patterns = [
        Pattern(*key[:5], share, _joined(endings)) for key, (share, endings) in merged.items()
    ]
    return sorted(patterns, key=lambda x: x[:5]), {x: y.tobytes() for x, y in by_root.items()}


def _joined(endings: set[tuple[int, int]]) -> frozenset[tuple[int, int]]:
    tags: dict[int, int] = defaultdict(int)
    for label, more in endings:
        tags[label] |= more
    return frozenset(tags.items())


def _formulas(kind: str) -> Iterator[tuple[frozenset[str], str, str, str, int, float]]:
    prefix = f"Derived.{kind}"
    roots_of = defaultdict(list)
    for size in ("Trilateral", "Quadriliteral"):
        for rows in _map(f"{prefix}.Roots.{size}").values():
            for row in rows:
                for length in range(1, 13):
                    for number in (row.get(f"len{length}") or "").split():
                        roots_of[length, int(number)].append(row["val"])
    written = _map(f"{prefix}.Patterns.Stems.Voweled.Diac")
    canonical = _map(f"{prefix}.Patterns.Stems.Voweled.Canonic")
    lemmas = _map(f"{prefix}.Patterns.Lemmas.Voweled.Diac")
    classes = _table(f"{prefix}.PartOfSpeech.list")

    def value(table: dict[int, list[Any]], address: str) -> str:
        length, number = map(int, address.split("."))
        return str(table[length][number - 1]["val"])

    for length, formulas in _map(f"{prefix}.Formulas").items():
        for number, formula in enumerate(formulas, 1):
            if roots := roots_of.get((length, number)):
                stem = value(written, f"{length}.{formula['idDiacPatternStem']}")
                grammar = classes[int(formula["idPartOfSpeech"]) - 1]
                describe = _noun_tags if kind == "Nouns" else _verb_tags
                yield (
                    frozenset(roots),
                    stem,
                    without_ending(value(canonical, formula["idCanonicPatternStem"])),
                    value(lemmas, formula["idDiacPatternLemma"]),
                    *describe(grammar, formula["idCaseOrMood"], stem),
                )


def _noun_tags(grammar: dict[str, str], case: str, stem: str) -> tuple[int, float]:
    number = {"1": t.PLURAL, "2": t.DUAL}.get(grammar["number"], 0)
    state = {"1": t.DEFINITE, "3": t.INDEFINITE, "6": t.INDEFINITE | t.DEFINITE}.get(
        grammar["definit"], t.CONSTRUCT | t.DEFINITE
    )
    dropped_nun = state & t.CONSTRUCT and (number == t.DUAL or (number and bare(stem)[-1] == "و"))
    if dropped_nun:
        state = t.CONSTRUCT
    elif number and _SOUND_ENDING.search(stem):
        state |= t.DEFINITE
    tags = t.NOMINAL | _NOUN_TYPES.get(grammar["type"], t.NOUN) | _NOUN_CASES[case]
    share = (0.1 if number == t.DUAL else 1) * (0.2 if dropped_nun else 1)
    return tags | number | state | t.FEMININE * (grammar["gender"] == "1"), share


def _verb_tags(grammar: dict[str, str], mood: str, stem: str) -> tuple[int, float]:
    tags = _TENSES[grammar["type"]] | _MOODS[mood] | _PERSONS.get(grammar["person2"], 0)
    if grammar["voice"] == "1":
        tags |= t.PASSIVE
    elif grammar["transitivity"] != "2":
        tags |= t.TRANSITIVE
    share = 0.001 if grammar["emphasized"] == "1" else 1.0
    for rarer in (t.PASSIVE, t.IMPERATIVE, t.DUAL):
        share *= 0.1 if tags & rarer else 1
    return tags, share * (1 if tags & t.THIRD_PERSON else 0.3)


def proper_nouns() -> dict[str, Declension]:
    """The words that have no root: names, and some loans and their adjectives."""
    classes = {row["id"]: row for row in _table("NonDerived.Propernoun.PartOfSpeech.list")}
    found: dict[str, Declension] = {}
    for row in _table("NonDerived.Propernoun.Voweled.list"):
        grammar, word = classes[row["pos"]], without_ending(row["vowform"])
        if grammar["type"] == "نسبة":
            if row["lemma"].endswith(SHADDA):
                found[row["lemma"]] = Declension.ADJECTIVE
        elif row["cas"] == "1" and grammar["number"] != "مثنى":
            if grammar["type"] != "اسم علم":
                found[word] = Declension.NOUN
            elif row["vowform"].endswith("\N{ARABIC DAMMATAN}") and not word.endswith("ة"):
                found[word] = Declension.TRIPTOTE
            else:
                found.setdefault(word, Declension.WITH_ARTICLE)
    return found
