"""Finds a word's case or mood ending, and leaves it out or gives it its form before a pause."""

import re

from afad.morphology import tags
from afad.script.marks import (
    FATHA,
    FATHATAN,
    IS_DOUBLED,
    KASRA,
    NONE,
    SHADDA,
    TANWIN,
    VOWEL_MARKS,
    VOWEL_OF,
)
from afad.script.writer import full_marks
from afad.stages.candidates import Candidates, Proposal
from afad.word_types import Line

_PRONOUN = re.compile("(?:[هك](?:ما|م|ن)?|ها|نا|ي)$")
_OBJECT = re.compile("(?:[هك](?:ما|م|ن)?|ها|نا|ني)$")
_INFLECTS = tags.NOMINAL | tags.IMPERFECT
_FUNCTION_WORD = tags.PARTICLE | tags.PRONOUN
_PAUSES = frozenset(".,:;?!")
_ENCLOSING = frozenset('")')
_SIBLING_SHARE = 0.2


def place(letters: str, reading: bytes, candidates: Candidates) -> int | None:
    """The letter that carries the ending, or None where no mark shows one."""
    index = _last_sounded(reading)
    same_stem = [x for x in candidates.unpack() if x.reading[:index] == reading[:index]]
    own = next((x for x in same_stem if x.reading == reading), None)
    if own is None:
        # The network's own guess is of the same kind as its nearest relation, or else a noun.
        own = Proposal(reading, same_stem[0].tags if same_stem else tags.NOMINAL)
    found = own.tags
    if found & tags.BY_CLOSED_LIST and found & _FUNCTION_WORD:
        return None
    if not _changes_last_vowel(own, same_stem):
        if found & (tags.PERFECT | tags.IMPERATIVE) and not found & tags.IMPERFECT:
            return None
        pronoun = (_OBJECT if found & tags.IMPERFECT else _PRONOUN).search(letters)
        if found & tags.SUFFIXED and pronoun:
            if pronoun[0] == "ي" or not pronoun.start():
                return None
            index = pronoun.start() - 1
        if _is_nun_of_number(letters[index], reading[index], found):
            return None
    if reading[index] == NONE:
        return index if found & tags.IMPERFECT and letters[index] not in "اوىي" else None
    # يَرْمِ shows its mood by a lost letter; the vowel that is left is the stem's.
    clipped = found & (tags.ANY_CASE | tags.JUSSIVE) == tags.JUSSIVE
    return None if clipped and not IS_DOUBLED[reading[index]] else index


def _changes_last_vowel(own: Proposal, same_stem: list[Proposal]) -> bool:
    """A reading has the tags of all its analyses: ذَهَبَ is a verb and a noun, مَالِكَ may be مال + ك.

    The cases of one word are about equally likely, so its other cases tell which analysis counts.
    """
    return any(
        other.reading != own.reading
        and other.tags & _INFLECTS
        and not other.tags & (tags.SUFFIXED | tags.PERFECT)
        and other.probability > _SIBLING_SHARE * own.probability
        for other in same_stem
    )


def _is_nun_of_number(letter: str, label: int, found: int) -> bool:
    """كِتَابَانِ, مُعَلِّمُونَ and تَكْتُبِينَ inflect by their letters."""
    marked = tags.DUAL | tags.PLURAL | (tags.FEMININE if found & tags.IMPERFECT else 0)
    return letter == "ن" and bool(found & marked) and label in (FATHA, KASRA)


def drop(marks: list[str], index: int | None) -> None:
    """Leave out the ending at this place. A shadda there is the stem's."""
    if index is not None:
        marks[index] = SHADDA * marks[index].startswith(SHADDA)


def pauses(line: Line) -> list[bool]:
    """For each token, whether a speaker stops after it: at punctuation or the end of the line."""
    stops, stop = [], True
    for word in reversed(line):
        stops.append(stop)
        symbol = word.token.letters
        stop = symbol in _PAUSES or (stop and symbol in _ENCLOSING)
    return stops[::-1]


def pause(marks: list[str], letters: str, reading: bytes, *, in_full: bool) -> None:
    """The last short vowel or tanwin is not said, and a fathatan becomes a long a."""
    index = _last_sounded(reading)
    vowel = VOWEL_OF[reading[index]]
    if not index or not vowel:
        return
    drop(marks, index)
    if not in_full:
        return
    if vowel == FATHATAN and letters[index] != "ة":
        marks[index] += VOWEL_MARKS[FATHA]
    elif not marks[index]:
        marks[index] = full_marks(letters[: index + 1], reading[:index] + bytes([NONE]))[index]


def _last_sounded(reading: bytes) -> int:
    """A silent letter may follow a tanwin: كِتَابًا, عَمْرٌو."""
    return len(reading) - 1 - (len(reading) > 2 and VOWEL_OF[reading[-2]] in TANWIN)
