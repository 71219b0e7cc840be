"""Writes the chosen readings as text, in the style that the user asked for."""

from collections.abc import Sequence

from afad.pipeline import Pipeline
from afad.script.passages import Passage
from afad.styles.full import render
from afad.styles.options import Style
from afad.styles.stripping import strip, without_typed_marks

__all__ = ["rewrite", "strip"]


def rewrite(batch: Sequence[Passage], pipeline: Pipeline, style: Style) -> list[str]:
    """The text of each passage. Whatever only an option needs is imported when it is chosen."""
    if style.discard_marks:
        batch = list(map(without_typed_marks, batch))
    read = pipeline.read(batch)
    if style.restore_hamzas:
        from afad.speech.hamzas import with_hamzas

        read = with_hamzas(read, pipeline)
    if style.min_confidence:
        from afad.styles.marking import without_doubtful_words

        read = [without_doubtful_words(x, style.min_confidence) for x in read]
    if style.spell_numbers:
        from afad.speech.numbers import with_numbers_spelt

        read = with_numbers_spelt(read, pipeline)
    if (style.style, style.endings) == ("full", "all"):
        return [x.joined(render(x.words, x.readings)) for x in read]
    from afad.styles import marking

    return [x.joined(marking.render(x, style)) for x in read]
