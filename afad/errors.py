"""Every error that afad raises on purpose. Each message names the cause."""

from lexicon_db.errors import AfadError, LexiconError

__all__ = ["AfadError", "InputError", "LexiconError", "ModelError", "NotTextError"]


class InputError(AfadError, ValueError):
    """An argument or a file cannot be used."""


class NotTextError(AfadError, TypeError):
    """Something other than a string was given as text."""


class ModelError(AfadError):
    """A model folder is missing, damaged or of a format that this version cannot read."""
