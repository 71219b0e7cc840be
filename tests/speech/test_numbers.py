import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from afad.script.tokens import parse
from afad.script.writer import is_complete
from afad.speech.number_words import LARGEST, Case, cardinal
from afad.styles import strip

NOMINATIVE, ACCUSATIVE, GENITIVE = Case


@pytest.mark.parametrize(
    ("number", "case", "feminine", "counting", "expected"),
    [
        (0, NOMINATIVE, False, False, "صِفْرٌ"),
        (2, GENITIVE, True, False, "اثْنَتَيْنِ"),
        (3, ACCUSATIVE, False, True, "ثَلَاثَةَ"),
        (8, NOMINATIVE, True, False, "ثَمَانٍ"),
        (8, GENITIVE, True, True, "ثَمَانِي"),
        (10, NOMINATIVE, True, True, "عَشْرُ"),
        (10, NOMINATIVE, False, True, "عَشَرَةُ"),
        (11, GENITIVE, True, True, "إِحْدَى عَشْرَةَ"),
        (12, GENITIVE, False, True, "اثْنَيْ عَشَرَ"),
        (18, NOMINATIVE, True, True, "ثَمَانِيَ عَشْرَةَ"),
        (25, ACCUSATIVE, True, True, "خَمْسًا وَعِشْرِينَ"),
        (200, NOMINATIVE, False, True, "مِئَتَا"),
        (300, ACCUSATIVE, False, False, "ثَلَاثَمِئَةٍ"),
        (2000, GENITIVE, False, True, "أَلْفَيْ"),
        (3000, NOMINATIVE, True, True, "ثَلَاثَةُ آلَافِ"),
        (11_000, NOMINATIVE, False, False, "أَحَدَ عَشَرَ أَلْفًا"),
        (101_000, NOMINATIVE, False, False, "مِئَةُ أَلْفٍ وَأَلْفٌ"),
        (5_000_000, GENITIVE, False, False, "خَمْسَةِ مَلَايِينَ"),
    ],
)
def test_cardinals(number, case, feminine, counting, expected):
    assert cardinal(number, case, feminine=feminine, counting=counting) == expected


@given(st.integers(0, LARGEST), st.sampled_from(Case), st.booleans(), st.booleans())
def test_number_words_lack_no_mark(number, case, feminine, counting):
    words = cardinal(number, case, feminine=feminine, counting=counting).split()
    assert all(is_complete(parse(word)) for word in words)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("مع 3 طالبات", "مَعَ ثَلَاثِ طَالِبَاتٍ"),
        ("في ٣ مؤتمرات", "فِي ثَلَاثَةِ مُؤْتَمَرَاتٍ"),
        ("في 5 مدارس و12 جامعة", "فِي خَمْسِ مَدَارِسَ وَاثْنَتَيْ عَشْرَةَ جَامِعَةً"),
        ("بـ200 دينار", "بِمِئَتَيْ دِينَارٍ"),
        ("مع 100 ألف رجل", "مَعَ مِئَةِ أَلْفِ رَجُلٍ"),
        ("إلى 1,500 رجل", "إِلَى أَلْفٍ وَخَمْسِمِئَةِ رَجُلٍ"),
        ("في عام 2013", "فِي عَامِ أَلْفَيْنِ وَثَلَاثَةَ عَشَرَ"),
        ("في سنة 2013م", "فِي سَنَةِ أَلْفَيْنِ وَثَلَاثَ عَشْرَةَ م"),
        ("إلى 50%", "إِلَى خَمْسِينَ فِي الْمِئَةِ"),
        ("إلى ٪٣٫٠٥", "إِلَى ثَلَاثَةٍ فَاصِلَةُ صِفْرٍ خَمْسَةٍ فِي الْمِئَةِ"),
    ],
)
def test_agreement(diacritizer, text, expected):
    assert diacritizer.diacritize(text, spell_numbers=True) == expected


@pytest.mark.parametrize(
    "text",
    [
        *["0501234567", "+20 100 123 4567", "(212) 555-1234", "هاتف: 123456", "رقم 911"],
        *["10:30", "الساعة 5", "1.2.3", "الإصدار 3.11", "Windows 11", "A4", "3/4", "2010-2014"],
        *["1.234", "الـ20", "9" * 40, "http://example.org/3"],
    ],
)
def test_codes_stay_digits(diacritizer, text):
    assert strip(diacritizer.diacritize(f"هذا {text}", spell_numbers=True)) == f"هذا {text}"


def test_styles_apply_to_number_words(diacritizer):
    result = diacritizer.diacritize("مع 3", spell_numbers=True, endings="pausal")
    assert result == "مَعَ ثَلَاثَةْ"


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")
def test_the_example_speaks(tmp_path):
    example = Path(__file__).parents[2] / "examples" / "speak.py"
    sound = tmp_path / "out.wav"
    subprocess.run([sys.executable, example, "مع 3 طالبات", "-w", sound], check=True)
    assert sound.stat().st_size > 10_000
