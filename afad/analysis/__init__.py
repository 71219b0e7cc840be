"""Explains each word of a text: its reading, its rivals and its structure."""

from afad.analysis.describer import Describer
from afad.analysis.word import Alternative, Word

__all__ = ["Alternative", "Describer", "Word"]
