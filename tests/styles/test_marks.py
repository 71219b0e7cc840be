"""Each style on a given reading, so that no model is involved."""

import pytest

from afad.morphology.tags import PERFECT
from afad.script.codec import typed_reading
from afad.script.marks import bare
from afad.script.tokens import parse
from afad.script.writer import full_marks, insert
from afad.stages.candidates import Candidates, Proposal
from afad.styles import ambiguous, endings, light, tashkeela


def read(word):
    return parse(bare(word)), typed_reading(parse(word))


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("إِلَى", "إلَى"),
        ("وَإِنْ", "وَإِنْ"),
        ("وَاللَّهُ", "وَاَللَّهُ"),
        ("بِالَّذِي", "بِاَلَّذِي"),
        ("وَالشَّمْسُ", "وَالشَّمْسُ"),
        ("انْظُرْ", "اُنْظُرْ"),
        ("اتُّهِمَ", "اُتُّهِمَ"),
        ("الْتُزِمَ", "اُلْتُزِمَ"),
        ("ابْنُهُ", "ابْنُهُ"),
        ("الْكُتُبُ", "الْكُتُبُ"),
    ],
)
def test_tashkeela(word, expected):
    token, reading = read(word)
    assert insert(token, tashkeela.marks(token.letters, reading)) == expected


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("الْمَدْرَسَةِ", "المَدرَسةِ"),
        ("يَقُولُونَ", "يَقولونَ"),
        ("إِلَى", "إلى"),
        ("بَيْتًا", "بَيتًا"),
        ("الطَّالِبِينَ", "الطّالِبينَ"),
        ("قُوَّةٌ", "قُوّةٌ"),
    ],
)
def test_light(word, expected):
    token, reading = read(word)
    assert insert(token, light.marks(token.letters, reading)) == expected


@pytest.mark.parametrize(
    ("word", "expected"),
    [("كَتَبَ", "كتب"), ("كُتِبَ", "كُتب"), ("كَتَّبَ", "كتَّب")],
)
def test_ambiguous_marks_only_the_rarer_readings(word, expected):
    seen = {"كَتَبَ": 100, "كُتِبَ": 10, "كَتَّبَ": 1}
    candidates = Candidates.pack(Proposal(read(x)[1], PERFECT, 0.1, n) for x, n in seen.items())
    token, reading = read(word)
    assert insert(token, ambiguous.marks(token.letters, reading, candidates)) == expected


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("كِتَابُهُ", "كِتَابهُ"),
        ("بِكِتَابِهِمْ", "بِكِتَابهِمْ"),
        ("كِتَابًا", "كِتَابا"),
        ("الْحَقُّ", "الْحَقّ"),
        ("يَكْتُبْ", "يَكْتُب"),
        ("يُعْجِبُنِي", "يُعْجِبنِي"),
        ("الْقَوَانِينَ", "الْقَوَانِين"),
        ("تَكُونَ", "تَكُون"),
        *((x, x) for x in ["مِنْ", "هَذَا", "كَتَبَ", "هُوَ", "كِتَابِي", "عَلَيْهِ", "ذَهَبَ"]),
        *((x, x) for x in ["الْمُعَلِّمُونَ", "كِتَابَانِ", "يَكْتُبُونَ", "اكْتُبْ"]),
    ],
)
def test_the_place_of_the_ending(diacritizer, word, expected):
    token, reading = read(word)
    [[known]] = diacritizer._pipeline.types.lines([[token.text]])
    marks = full_marks(token.letters, reading)
    endings.drop(marks, endings.place(token.letters, reading, known.candidates))
    assert insert(token, marks) == expected


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("كِتَابٌ", "كِتَابْ"),
        ("كِتَابًا", "كِتَابَا"),
        ("كِتَابُهُ", "كِتَابُهْ"),
        ("مَدْرَسَةً", "مَدْرَسَةْ"),
        ("حَقٌّ", "حَقّ"),
        ("هُوَ", "هُو"),
        ("هَذَا", "هَذَا"),
        ("وَ", "وَ"),
    ],
)
def test_pausal_forms(word, expected):
    token, reading = read(word)
    marks = full_marks(token.letters, reading)
    endings.pause(marks, token.letters, reading, in_full=True)
    assert insert(token, marks) == expected
