"""afad restores the vowel marks of Arabic text."""

import os

# ONNX Runtime reports its use over the network unless this is set before it loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

from afad.analysis import Alternative, Word
from afad.api import add_entry, analyze, correct, diacritize
from afad.diacritizer import Diacritizer
from afad.errors import AfadError
from afad.learning.lexicon import Correction
from afad.morphology.entries import Entry
from afad.styles import strip

__all__ = [
    "AfadError",
    "Alternative",
    "Correction",
    "Diacritizer",
    "Entry",
    "Word",
    "add_entry",
    "analyze",
    "correct",
    "diacritize",
    "strip",
]
