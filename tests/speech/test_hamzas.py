import pytest

from afad.styles import strip


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("ذهب احمد الى المدرسة", "ذهب أحمد إلى المدرسة"),
        ("في الاسلام الان", "في الإسلام الآن"),
        ("تاثير الشمس على الراس", "تأثير الشمس على الرأس"),
        ("قال رئيس الوزراء في بيان ان الوضع جيد", "قال رئيس الوزراء في بيان إن الوضع جيد"),
        ("اكد الوزير ان الوضع جيد", "أكد الوزير أن الوضع جيد"),
        ("يريد ان يذهب", "يريد أن يذهب"),
        ("ان لم تحضر", "إن لم تحضر"),
        ("الـــى اﻻمر", "إلـــى الأمر"),
    ],
)
def test_restores(diacritizer, typed, expected):
    assert strip(diacritizer.diacritize(typed, restore_hamzas=True)) == expected


@pytest.mark.parametrize(
    "text", ["استقبل ابن الملك اثنين في اجتماع", "تاريخ المال", "http://example.org/احمد"]
)
def test_leaves_correct_words(diacritizer, text):
    assert diacritizer.diacritize(text, restore_hamzas=True) == diacritizer.diacritize(text)


def test_a_name_gets_its_hamza_and_its_marks(diacritizer):
    assert "أَحْمَدُ" in diacritizer.diacritize("قال احمد", restore_hamzas=True)


def test_typed_marks_decide(diacritizer):
    assert diacritizer.diacritize("قال اَنَّ", restore_hamzas=True).endswith("أَنَّ")
