"""The clitics: what each one needs of a stem, and how often a stem takes it."""

from collections.abc import Iterator

from afad.morphology import tags as t
from afad.morphology.clitics import Clitic
from afad.script.codec import typed_reading
from afad.script.tokens import parse

_CONJUNCTIONS = [("", 0, 1.0), ("وَ", t.CONJUNCTION, 0.15), ("فَ", t.CONJUNCTION, 0.02)]
_PARTICLES = [
    ("", 0, 0, 1.0),
    ("بِ", t.GENITIVE, t.PREPOSITION, 0.08),
    ("لِ", t.GENITIVE, t.PREPOSITION, 0.06),
    ("كَ", t.GENITIVE, t.PREPOSITION, 0.005),
    ("ال", t.DEFINITE, 0, 1.0),
    ("بِال", t.DEFINITE | t.GENITIVE, t.PREPOSITION, 0.08),
    ("كَال", t.DEFINITE | t.GENITIVE, t.PREPOSITION, 0.005),
    ("لِل", t.DEFINITE | t.GENITIVE, t.PREPOSITION, 0.06),
    ("لِ", t.DEFINITE | t.GENITIVE, t.PREPOSITION, 0.06),
    ("سَ", t.IMPERFECT | t.NOMINATIVE, 0, 0.05),
    ("لِ", t.IMPERFECT | t.ACCUSATIVE, 0, 0.05),
    ("لَ", t.PERFECT, 0, 0.002),
    ("لَ", t.NOMINATIVE, 0, 0.0005),
]
_COMMANDS = [("لِ", 0, 0.001), ("وَلْ", t.CONJUNCTION, 0.002), ("فَلْ", t.CONJUNCTION, 0.003)]
_QUESTION = 0.0003
_PRONOUNS = {
    "هُ": 0.1,
    "هَا": 0.07,
    "هُمْ": 0.03,
    "هُمَا": 0.005,
    "هُنَّ": 0.001,
    "كَ": 0.01,
    "كِ": 0.002,
    "كُمْ": 0.005,
    "كُمَا": 0.0003,
    "كُنَّ": 0.0001,
    "نَا": 0.015,
}


def _clitic(text: str, needs: int, adds: int, probability: float) -> Clitic:
    if not text:
        return Clitic("", b"", needs, adds, probability)
    token = parse(text)
    return Clitic(token.letters, typed_reading(token), needs, adds, probability)


def prefixes() -> Iterator[Clitic]:
    for conjunction, joined, chance in _CONJUNCTIONS:
        for particle, needs, adds, share in _PARTICLES:
            yield _clitic(conjunction + particle, needs, joined | adds, chance * share)
    for text, adds, share in _COMMANDS:
        yield _clitic(text, t.IMPERFECT | t.JUSSIVE, adds, share)
    for needs in (t.PERFECT, t.NOMINATIVE):
        yield _clitic("أَ", needs, 0, _QUESTION)


def pronouns(*, objects: bool) -> Iterator[Clitic]:
    """The pronouns that a verb takes as objects, or those that a noun takes as owners."""
    speaker = {"نِي": 0.01} if objects else {"ي": 0.01}
    for text, share in (_PRONOUNS | speaker).items():
        yield _clitic(text, t.TRANSITIVE if objects else t.CONSTRUCT, t.SUFFIXED, share)


def suffixes() -> list[Clitic]:
    return [_clitic("", 0, 0, 1.0), *pronouns(objects=False), *pronouns(objects=True)]
