"""Takes marks off: a whole text's, or those typed on a passage that is to be read afresh."""

from afad.errors import NotTextError
from afad.script.marks import bare
from afad.script.passages import Passage
from afad.script.tokens import parse


def strip(text: str) -> str:
    """The text without its vowels, tanwin, shaddas, sukuns and dagger alefs."""
    if not isinstance(text, str):
        raise NotTextError(f"Expected a string, not {type(text).__name__}.")
    return bare(text).replace("\N{ARABIC LETTER SUPERSCRIPT ALEF}", "")


def without_typed_marks(passage: Passage) -> Passage:
    """Addresses and Quranic spelling keep their marks, because afad would not put them back."""
    tokens = list(map(parse, passage[1::2]))
    if any(token.quranic for token in tokens):
        return passage
    pieces = passage.copy()
    pieces[1::2] = [strip(token.text) if token.is_word else token.text for token in tokens]
    return pieces
