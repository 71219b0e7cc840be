"""The root of afad's errors. It lives here because both packages raise it."""


class AfadError(Exception):
    """Base of every error that afad raises on purpose."""


class LexiconError(AfadError):
    """A lexicon is missing, damaged or of a format that this version cannot read."""
