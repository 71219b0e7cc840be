"""Writes a passage in any style: the style gives each word's marks, and the endings trim them."""

from afad.pipeline import ReadPassage
from afad.script.writer import full_marks, insert
from afad.styles import ambiguous, endings, full, light, tashkeela
from afad.styles.options import Style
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
    letters = word.token.letters
    match style.style:
        case "full":
            marks = full_marks(letters, said)
        case "light":
            marks = light.marks(letters, said)
        case "ambiguous":
            marks = list(ambiguous.marks(letters, reading, word.candidates))
        case "tashkeela":
            marks = tashkeela.marks(letters, reading)
    if style.endings == "none":
        endings.drop(marks, endings.place(letters, reading, word.candidates))
    elif style.endings == "pausal" and stop:
        endings.pause(marks, letters, reading, in_full=style.style in ("full", "tashkeela"))
    return insert(word.token, marks)
