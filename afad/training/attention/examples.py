"""What an attention model learns from: single words, or running text."""

from collections.abc import Iterator, Sequence

import numpy as np

from afad.script.marks import UNKNOWN
from afad.stages.attention import as_letters, runs
from afad.stages.grammar import Grammar
from afad.training.corpus import Form
from afad.training.recipe import Source
from lexicon_db.lexicon import Lexicon

_BATCH = 10_000


def rootless_words(sources: Sequence[Source], lexicon: Lexicon) -> list[Form]:
    """The distinct names and loans: words that no root or closed list explains, like those
    that reach the attention stage."""
    forms = sorted(
        {
            (letters, reading)
            for source in sources
            for (letters, reading), count in source.text.counts()
            if count and len(reading) > 1 and UNKNOWN not in reading[:-1]
        }
    )
    grammar = Grammar(lexicon)
    found = []
    for start in range(0, len(forms), _BATCH):
        batch = forms[start : start + _BATCH]
        analyses = grammar.analyze({letters for letters, _ in batch})
        found += [
            (letters, reading)
            for letters, reading in batch
            if not any(
                (x.root or x.pos) and x.reading[:-1] == reading[:-1]
                for x in analyses.get(letters, ())
            )
        ]
    return found


def sequences(sources: Sequence[Source]) -> list[Form]:
    return [sequence for source in sources for sequence in _sequences(source)]


def _sequences(source: Source) -> Iterator[Form]:
    for number in np.flatnonzero(source.text.vocalized_lines()).tolist():
        forms, _ = source.text.line(number)
        for run in runs([letters for letters, _ in forms]):
            readings = (reading or bytes([UNKNOWN]) for _, reading in forms[run])
            yield as_letters(x for x, _ in forms[run]), bytes([UNKNOWN]).join(readings)
