"""Chooses between إن and أن, the commonest doubt in text without hamzas, by the rules of grammar.

The deciding word may be far back, as in قال رئيس الوزراء في بيان له إن.
"""

import re

from afad.morphology import tags
from afad.pipeline import ReadPassage
from afad.speech.context import governs_genitive, letters_at, plain_at, tags_at

_PARTICLE = re.compile("ان(?:[هك](?:ما|م|ن)?|ها|ن[اي]|ي)?")
_SAYING = re.compile("[وف]?(?:قال(?:ت|ا|وا)?|قل(?:ت|نا|تم)?|قيل|[يتنا]قو?ل(?:ون)?|يقال|قائل[اة]?)")
_SENTENCE_ENDS = frozenset(["", ".", "?", "!"])
_OPENERS = _SENTENCE_ENDS | {":", "حيث", "اذ", "ثم", "بل", "كلا"}
_ENCLOSING = frozenset('"()-')
_REACH = 30  # tokens


def spelling(passage: ReadPassage, i: int) -> str | None:
    """The word with its hamza, or None if it is not this particle or the user has decided."""
    _, letters, hints, *_ = passage.words[i].token
    if not _PARTICLE.fullmatch(letters) or hints[0] or tags_at(passage, i) & tags.BY_USER:
        return None
    return ("إ" if _takes_kasra(passage, i) else "أ") + letters[1:]


def _takes_kasra(passage: ReadPassage, i: int) -> bool:
    before, after = _neighbour(passage, i, -1), _neighbour(passage, i, 1)
    if governs_genitive(passage, before):
        return False
    if letters_at(passage, i) == "ان":
        following = tags_at(passage, after)
        if letters_at(passage, after) == "لم" or following & tags.PERFECT:
            return not following & tags.IMPERFECT  # a condition
        if following & tags.IMPERFECT and not following & tags.NOMINAL:
            return False
    return plain_at(passage, before) in _OPENERS or _is_quoted(passage, i)


def _neighbour(passage: ReadPassage, i: int, step: int) -> int:
    i += step
    while letters_at(passage, i) in _ENCLOSING:
        i += step
    return i


def _is_quoted(passage: ReadPassage, i: int) -> bool:
    """Whether the nearest verb before it is one of saying."""
    for j in range(i - 1, i - _REACH, -1):
        letters = plain_at(passage, j)
        if _SAYING.fullmatch(letters):
            return True
        found = tags_at(passage, j)
        is_verb = found & tags.VERB and not found & (tags.NOMINAL | tags.PARTICLE)
        if is_verb or letters in _SENTENCE_ENDS or _PARTICLE.fullmatch(letters):
            break
    return False
