"""The keys under which an entry is stored."""

from collections.abc import Iterator

from afad.learning.checks import CheckedEntry
from afad.learning.phrases import phrase_rule
from afad.morphology.entries import Entry, Headword, spare_stems, stems
from afad.morphology.stems import without_hamza
from lexicon_db.user_rules import Rule


def rules(entry: CheckedEntry) -> Iterator[Rule]:
    """The entry under each key by which a text can call for it."""
    if len(entry.words) > 1:
        yield phrase_rule(entry.diacritized.split(), entry.pos, first_anchor=1)
    else:
        yield from stem_rules(entry, entry.words[0].without_article())


def stem_rules(entry: Entry, word: Headword) -> Iterator[Rule]:
    found = stems(word, entry.pos) + spare_stems(word, entry.pos)
    spellings = {word.letters, *(stem.spelling for stem in found)}
    if entry.pos == "proper_noun" and not word.ending:
        spellings.add(word.letters + "ا")  # the shipped lexicon may say that it takes tanwin
    for key in {without_hamza(spelling) for spelling in spellings}:
        yield Rule(False, key, entry.diacritized, entry.pos)
