import pytest

from afad.script.codec import helping_vowel, read_word, without_helping_vowel
from afad.script.marks import DAMMA, FATHA, KASRA, UNKNOWN
from afad.script.writer import spell


@pytest.mark.parametrize(
    ("habit", "standard"),
    [
        ("لاَ", "لَا"),
        ("كِتَاباً", "كِتَابًا"),
        ("إلَى", "إِلَى"),
        ("وَاَلَّذِي", "وَالَّذِي"),
        ("القَمَرُ", "الْقَمَرُ"),
        ("كِتابٌ", "كِتَابٌ"),
        ("ٱلرَّبُّ", "الرَّبُّ"),
        ("الاِسْمُ", "الِاسْمُ"),
        ("اللهِ", "اللَّهِ"),
        ("فِيْ", "فِي"),
        ("مَر\N{ARABIC FATHA}\N{ARABIC SHADDA}", "مَر\N{ARABIC SHADDA}\N{ARABIC FATHA}"),
    ],
)
def test_every_habit_gives_the_standard_spelling(habit, standard):
    assert spell(*read_word(habit)) == standard


@pytest.mark.parametrize(("word", "unknown"), [("قُلْت", [2]), ("كتب", [0, 1, 2]), ("كٌتُبٌ", [0])])
def test_a_bare_or_impossible_letter_is_unknown(word, unknown):
    _, reading = read_word(word)
    assert [i for i, label in enumerate(reading) if label == UNKNOWN] == unknown


@pytest.mark.parametrize(
    ("written", "stored"),
    [
        ("مِنَ", "مِنْ"),
        ("قَالَتِ", "قَالَتْ"),
        ("عَلَيْكُمُ", "عَلَيْكُمْ"),
        ("بَيْتِ", "بَيْتِ"),
        ("حُكْمُ", "حُكْمُ"),
    ],
)
def test_helping_vowels_are_stored_as_sukun(written, stored):
    letters, reading = read_word(written)
    assert spell(letters, without_helping_vowel(letters, reading)) == stored


@pytest.mark.parametrize(
    ("word", "following", "vowel"),
    [("مِنْ", "البيت", FATHA), ("مِنْ", "ابنه", KASRA), ("مَنْ", "الذي", KASRA), ("هُمْ", "الذين", DAMMA)],
)
def test_helping_vowel(word, following, vowel):
    assert helping_vowel(*read_word(word), following) == vowel
