import pytest


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("bom", ["", "\ufeff"])
@pytest.mark.parametrize(
    ("document", "passages"),
    [
        ("# بَ {#ب}\n\nقرأ ال**كتابَ**\n~~بَه~~", ["ب", "قرأ الكتاب به"]),
        ("> بَ\n> بَ\n\n- [x] بَ\n- بَ  \n  بَ", ["ب ب", "ب", "ب", "ب"]),
        ("بَ `ب` $ب$\n\n```ب\nب\n```\n\n    ب\n", ["ب x x"]),
        ('[بَ](ب "ب") <http://a.example/ب>\n\n![ب](ب.png)', ["ب http://a.example/ب"]),
        ("[بَ][باب] [باب] [باب][] بَ\n\n[باب]: /ب 'ب'", ["ب باب باب ب"]),
        ("[[ب]] [[ب|بَ]]", ["ب ب"]),
        ("بَ[^ب] بَ\n\n[^ب]: بَ", ["ب ب", "ب"]),
        (r"\*بَ\* \\&amp; &#1603;تابَ \بَ", ["*ب* \\& كتاب \\ب"]),
        ("| بَ | بَ\\|بَ |\n|---|---|\n| 😀 | بَ |", ["ب", "ب|ب", "ب"]),
        ("---\ntitle: ب\n---\nبَ", ["ب"]),
        ("<div title='ب'>\nبَ\n</div>\n\nبَ <kbd>ب</kbd> <b>بَ</b><!-- ب -->", [" ب ", "ب x ب"]),
        ("<script>\nب\n\nب\n</script>\n\nبَ <code> ب\n\nبَ", ["ب x", "ب"]),
    ],
)
def test_only_readable_text_gains_marks(check, document, passages, bom, line_end):
    assert check("markdown", bom + document.replace("\n", line_end)) == passages


def test_an_escape_goes_with_the_sign_that_was_replaced(replaced):
    assert replaced("markdown", "نحو 5\\%\nمنها", {"5%": "خمسة"}) == "نحو خمسة\nمنها"
