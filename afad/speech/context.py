"""Questions about a passage's tokens. Beyond either end there are no letters and no tags."""

from afad.morphology import tags
from afad.morphology.stems import without_hamza
from afad.pipeline import ReadPassage

_ADVERB = tags.BY_CLOSED_LIST | tags.PARTICLE | tags.CONSTRUCT
_PREPOSITION = tags.BY_CLOSED_LIST | tags.PARTICLE | tags.PREPOSITION
_COMPLETE = ("ا", "ك", "ئذ", "الآن", "أمس", "فقط", "حيث")  # أيضا, آنذاك and حينئذ govern nothing


def letters_at(passage: ReadPassage, i: int) -> str:
    return passage.words[i].token.letters if 0 <= i < len(passage.words) else ""


def plain_at(passage: ReadPassage, i: int) -> str:
    return without_hamza(letters_at(passage, i))


def is_word_at(passage: ReadPassage, i: int) -> bool:
    return 0 <= i < len(passage.words) and passage.words[i].token.is_word


def tags_at(passage: ReadPassage, i: int) -> int:
    if not 0 <= i < len(passage.words):
        return 0
    return passage.words[i].candidates.tags_of(passage.readings[i])


def governs_genitive(passage: ReadPassage, i: int) -> bool:
    """Whether the token is a preposition, or an adverb such as بعد, that awaits its noun."""
    found = tags_at(passage, i)
    if found & tags.SUFFIXED or letters_at(passage, i).endswith(_COMPLETE):
        return False
    return found & _ADVERB == _ADVERB or found & _PREPOSITION == _PREPOSITION
