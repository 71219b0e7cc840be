"""afad restores the vowel marks of Arabic text."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

from afad.errors import AfadError

# ONNX Runtime reports its use over the network unless this is set before it loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

if TYPE_CHECKING:
    from afad.analysis import Alternative, Word
    from afad.api import add_entry, analyze, correct, diacritize
    from afad.diacritizer import Diacritizer
    from afad.learning.lexicon import Correction
    from afad.morphology.entries import Entry
    from afad.styles import strip
else:
    # Loaded on first use, so that the command can take over Ctrl-C before the slow imports.
    _MODULES = {
        "analysis": ("Alternative", "Word"),
        "api": ("add_entry", "analyze", "correct", "diacritize"),
        "diacritizer": ("Diacritizer",),
        "learning.lexicon": ("Correction",),
        "morphology.entries": ("Entry",),
        "styles": ("strip",),
    }

    def __getattr__(name):
        for module, names in _MODULES.items():
            if name in names:
                return globals().setdefault(name, getattr(import_module(f"afad.{module}"), name))
        raise AttributeError(f"module 'afad' has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})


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
