"""Writes the hamzas that are missing from alefs: احمد is أحمد.

The passage is read as it was typed. Most hamzas show in that reading, as a vowel on an alef; the
lexicon supplies those that do not, as in رأس.
"""

import re
import unicodedata
from collections.abc import Sequence

from afad.morphology import tags
from afad.pipeline import Pipeline, ReadPassage
from afad.script.marks import KASRA, MADDA, NONE
from afad.script.passages import Passage
from afad.script.tokens import Token
from afad.speech import inna
from afad.word_types import WordType, WordTypes

_SEATS = {NONE: "ا", KASRA: "إ", MADDA: "آ"}
_WASL = re.compile("ال|است|ان?.ت.ا|ان..ا")  # the article, and verbal nouns such as اجتماع
# Tuned on the development sets.
_LEAD_IF_CAREFUL = 10  # how much commoner than the typed spelling another must be
_LEAD_IF_CARELESS = 3  # the same, where no word of the passage opens with a hamza
_LEAD_OVER_NETWORK = 30
_RARE = 1.0  # sightings
_CORPUS_SIZE = 4e6  # sightings that a probability of 1 stands for


def with_hamzas(read: Sequence[ReadPassage], pipeline: Pipeline) -> list[ReadPassage]:
    """A passage that gains a hamza is read again."""
    restored = enumerate(_restored(passage, pipeline.types) for passage in read)
    changed = {i: pieces for i, pieces in restored if pieces != read[i].pieces}
    again = dict(zip(changed, pipeline.read(list(changed.values())), strict=True))
    return [again.get(i, passage) for i, passage in enumerate(read)]


def _restored(passage: ReadPassage, types: WordTypes) -> Passage:
    if any(word.token.quranic for word in passage.words):
        return passage.pieces
    careful = any(word.token.letters[0] in "أإآ" for word in passage.words)
    pieces = passage.pieces.copy()
    for i, (word, reading) in enumerate(zip(passage.words, passage.readings, strict=True)):
        token = word.token
        if token.editable and "ا" in token.letters:
            spelling = inna.spelling(passage, i) or _spelling(word, reading, types, careful)
            if spelling != token.letters:
                pieces[2 * i + 1] = _respelt(token, spelling)
    return pieces


def _spelling(word: WordType, reading: bytes, types: WordTypes, careful: bool) -> str:
    typed = word.token.letters
    heard = _heard(typed, reading)
    found = word.candidates.tags_of(reading)
    if (word.token.hints[0] and typed[0] == "ا") or found & tags.BY_USER:
        return heard
    if heard == typed and found & tags.VERB and not found & tags.RESPELLED:
        return typed  # اكتب is rarer than أكتب, but it is a word
    frequency = _frequencies(word, heard, types)
    best = max(frequency, key=frequency.__getitem__)
    if heard == typed:
        lead = _LEAD_IF_CAREFUL if careful else _LEAD_IF_CARELESS
    else:
        lead = _LEAD_OVER_NETWORK
    if best != typed and frequency[best] > max(lead * frequency[heard], _RARE):
        return best
    if heard[0] != typed[0] or frequency[heard] > _RARE:
        return heard
    if not careful and typed[0] == "ا" and len(typed) > 2 and not _WASL.match(typed):
        return ("إ" if typed[1] == "ي" else "أ") + typed[1:]  # a foreign name
    return typed


def _frequencies(word: WordType, heard: str, types: WordTypes) -> dict[str, float]:
    """How common each spelling is that the word may stand for."""
    typed, proposals = word.token.letters, word.candidates.unpack()
    spellings = {typed, heard}
    if any(x.tags & tags.RESPELLED for x in proposals):
        spellings |= {_heard(typed, x.reading) for x in proposals}
        spellings |= {
            f"{x[:i]}أ{x[i + 1 :]}" for x in spellings for i in range(1, len(x)) if x[i] == "ا"
        }
    if typed[0] == "ا" and typed[1] != "ل":
        spellings |= {seat + typed[1:] for seat in "أإآ"}
    return {
        other.token.letters: sum(
            x.seen + _CORPUS_SIZE * x.probability
            for x in other.candidates.unpack()
            if not x.tags & tags.BY_ATTENTION
        )
        for other in types.lines([sorted(spellings)])[0]
    }


def _heard(letters: str, reading: bytes) -> str:
    """An alef that has a vowel of its own is a hamza."""
    return "".join(
        _SEATS.get(label, "أ") if letter == "ا" else letter
        for letter, label in zip(letters, reading, strict=True)
    )


def _respelt(token: Token, spelling: str) -> str:
    """The token's text with other alefs. Its marks, tatweel and the like stay."""
    text = token.text
    if text.count("ا") != token.letters.count("ا"):
        text = unicodedata.normalize("NFKC", text)  # a ligature or a decomposed hamza
    alefs = (new for old, new in zip(token.letters, spelling, strict=True) if old == "ا")
    return "".join(next(alefs, x) if x == "ا" else x for x in text)
