"""Writes a passage in any style: the style gives each word's marks, and the endings trim them."""

from functools import lru_cache

from afad.pipeline import ReadPassage
from afad.script.writer import full_marks, insert
from afad.stages.candidates import Candidates
from afad.styles import ambiguous, endings, full, light, tashkeela
from afad.styles.options import Endings, Marks, Style
from afad.word_types import WordType


def render(passage: ReadPassage, style: Style) -> list[str]:
    """The text of each token."""
    line, readings = passage.words, passage.readings
    words = zip(line, readings, full.connected(line, readings), endings.pauses(line), strict=True)
    return [
        _written(word, reading, said, stop, style) if said else word.token.text
        for word, reading, said, stop in words
    ]


def without_doubtful_words(passage: ReadPassage, min_confidence: float) -> ReadPassage:
    """The passage with its less certain words fixed as they were typed."""
    words = [
        WordType(word.token._replace(editable=False), word.candidates)
        if word.token.editable and passage.alternatives(i)[0][1] < min_confidence
        else word
        for i, word in enumerate(passage.words)
    ]
    return passage._replace(words=words)


def _written(word: WordType, reading: bytes, said: bytes, stop: bool, style: Style) -> str:
    kept = "all" if style.endings == "pausal" and not stop else style.endings
    marks = _marks(word.token.letters, word.candidates, reading, said, style.style, kept)
    return insert(word.token, marks)


@lru_cache(1 << 15)
def _marks(
    letters: str, candidates: Candidates, reading: bytes, said: bytes, style: Marks, kept: Endings
) -> list[str]:
    match style:
        case "full":
            marks = full_marks(letters, said)
        case "light":
            marks = light.marks(letters, said)
        case "ambiguous":
            marks = ambiguous.marks(letters, reading, candidates)
        case "tashkeela":
            marks = tashkeela.marks(letters, reading)
    if kept == "none":
        endings.drop(marks, endings.place(letters, reading, candidates))
    elif kept == "pausal":
        endings.pause(marks, letters, reading, in_full=style in ("full", "tashkeela"))
    return marks
