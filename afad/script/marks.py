"""The two small alphabets that every other module shares.

A *label* is the pronunciation of one letter, and a *reading* is a word's labels as bytes.
A *hint* is what somebody typed on one letter.
"""

from pyarabic import araby

# Labels. NONE is a sukun, a long vowel or a silent letter: the writer tells them apart.
NONE, FATHA, DAMMA, KASRA, FATHATAN, DAMMATAN, KASRATAN = range(7)
DOUBLED = 6  # added to a vowel's label for a shadda
MADDA = 13  # an alef that is, or stands for, آ
LABEL_COUNT = 14
UNKNOWN = 14  # a letter that its source left bare

VOWEL_OF = bytes([*range(7), *range(1, 7), NONE, NONE])
IS_DOUBLED = tuple(DOUBLED < label < MADDA for label in range(UNKNOWN + 1))
TANWIN = (FATHATAN, DAMMATAN, KASRATAN)

# Hints: 0 for nothing, a vowel's label or TYPED_SUKUN, plus TYPED_SHADDA.
TYPED_SUKUN = 7
TYPED_SHADDA = 8
TYPED_VOWEL = 7  # a mask
HINT_COUNT = 16

SHADDA: str = araby.SHADDA
SUKUN: str = araby.SUKUN
VOWEL_MARKS: tuple[str, ...] = (
    "",
    araby.FATHA,
    araby.DAMMA,
    araby.KASRA,
    araby.FATHATAN,
    araby.DAMMATAN,
    araby.KASRATAN,
    SUKUN,
)
MARKS = "".join(VOWEL_MARKS) + SHADDA

LETTERS = "ءآأؤإئابةتثجحخدذرزسشصضطظعغفقكلمنهوىي"
SUN_LETTERS = frozenset(araby.SUN)

_WITHOUT_MARKS = dict.fromkeys(map(ord, MARKS))


def bare(text: str) -> str:
    """The text without the eight marks that afad writes."""
    return text.translate(_WITHOUT_MARKS)


def with_vowel(label: int, vowel: int) -> int:
    """The label with another vowel and the same shadda."""
    return vowel + DOUBLED if IS_DOUBLED[label] and vowel else vowel
