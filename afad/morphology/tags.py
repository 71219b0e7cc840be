"""What a reading can be, as bits. Plain integers, because enum flags are slow to combine.

A reading with several analyses has the tags of them all.
"""

(
    NOMINAL,  # any word that has a case: set with each of the next five
    NOUN,
    VERBAL_NOUN,
    ADJECTIVE,
    NAME,
    FOREIGN,
    PARTICLE,
    PRONOUN,
    PERFECT,
    IMPERFECT,
    IMPERATIVE,
    PASSIVE,
    TRANSITIVE,
    THIRD_PERSON,
    FEMININE,
    DUAL,
    PLURAL,
    NOMINATIVE,  # of a verb: indicative
    ACCUSATIVE,  # of a verb: subjunctive
    GENITIVE,
    JUSSIVE,
    INDEFINITE,
    CONSTRUCT,
    DEFINITE,  # of a stem: it can take the article
    CONJUNCTION,
    PREPOSITION,
    SUFFIXED,
    RESPELLED,  # the word is typed without its hamza, or with a like slip
    # The stage that proposed the reading.
    BY_CLOSED_LIST,
    BY_MORPHOLOGY,
    BY_ATTENTION,
    BY_USER,
) = (1 << bit for bit in range(32))

GRAMMAR_BITS = 28
VERB = PERFECT | IMPERFECT | IMPERATIVE
ANY_CASE = NOMINATIVE | ACCUSATIVE | GENITIVE
ANY_STATE = INDEFINITE | CONSTRUCT | DEFINITE

_PARTS_OF_SPEECH = {
    NAME: "proper_noun",
    VERB: "verb",
    NOUN | VERBAL_NOUN: "noun",
    ADJECTIVE: "adjective",
    PRONOUN: "pronoun",
    PARTICLE: "particle",
}


def part_of_speech(tags: int) -> str | None:
    return next((name for bits, name in _PARTS_OF_SPEECH.items() if tags & bits), None)
