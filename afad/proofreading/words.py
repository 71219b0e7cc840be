"""Which words a proofreader should look at, and what a choice does to its passage."""

from afad.analysis import Word
from afad.diacritizer import Diacritizer
from afad.learning.lexicon import Correction
from afad.script.marks import bare
from afad.script.tokens import parse

DOUBTFUL_BELOW = 0.8


def is_editable(word: Word) -> bool:
    return parse(word.text).editable


def is_doubtful(word: Word, below: float = DOUBTFUL_BELOW) -> bool:
    """A word that afad adds nothing to is the author's own."""
    return word.confidence < below and word.diacritized != word.text


def choose(
    diacritizer: Diacritizer, text: str, index: int, diacritized: str
) -> tuple[Correction, str]:
    """Save a correction. The text comes back without the typed marks that would overrule it."""
    correction = diacritizer.correct(text, index, diacritized)
    word = diacritizer.analyze(text)[index]
    if word.diacritized != correction.diacritized:
        text = text[: word.start] + bare(word.text) + text[word.end :]
    return correction, text
