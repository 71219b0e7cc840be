"""The seat of a hamza follows from the vowels around it, and so rules readings out."""

from afad.script.marks import DAMMA, FATHA, KASRA, MADDA, NONE, VOWEL_OF

HAMZAS = "ءأإؤئ"
_SHORT = bytes([NONE, FATHA, DAMMA, KASRA, FATHA, DAMMA, KASRA])
_SEAT_OF = {KASRA: "ئ", DAMMA: "ؤ", FATHA: "أ"}


def seats(letters: str, reading: bytes, i: int) -> str:
    """The accepted spellings of the hamza at `i`, the usual one first."""
    own = _SHORT[VOWEL_OF[reading[i]]]
    if i == 0:
        return "إ" if own == KASRA else "أ"
    before = _SHORT[VOWEL_OF[reading[i - 1]]]
    previous = letters[i - 1] if reading[i - 1] in (NONE, MADDA) else ""
    if i == len(letters) - 1:
        return _SEAT_OF.get(before, "ء") + "إ" * (before == FATHA and own == KASRA)
    if KASRA in (own, before) or (i == 1 and previous == "ا"):
        return "ئؤ" if own == NONE and previous else "ئ"
    if previous == "ي":
        return "ئأ"
    if previous == "و" or (previous in ("ا", "آ") and own != DAMMA):
        return "ءؤأ" if previous == "و" else "ء"
    if DAMMA in (own, before):
        return "ؤئءأ" if letters[i + 1] == "و" else "ؤ"
    return "أءئ" if letters[i + 1] == "ا" else "أ"


def well_seated(letters: str, reading: bytes) -> bool:
    return all(
        letter in seats(letters, reading, i) for i, letter in enumerate(letters) if letter in HAMZAS
    )


def reseated(letters: str, reading: bytes) -> str:
    return "".join(
        seats(letters, reading, i)[0] if letter in HAMZAS else letter
        for i, letter in enumerate(letters)
    )
