"""Writes the chosen readings as text, in the style that the user asked for."""

from collections.abc import Sequence

from afad.pipeline import Pipeline
from afad.script.passages import Passage
from afad.styles.full import render
from afad.styles.options import Style


def rewrite(batch: Sequence[Passage], pipeline: Pipeline, style: Style) -> list[str]:
    """The text of each passage."""
    return [x.joined(render(x.words, x.readings)) for x in pipeline.read(batch)]
