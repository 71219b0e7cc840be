import pytest
from hypothesis import given
from hypothesis import strategies as st

from afad.documents import diacritize_bytes
from afad.errors import InputError
from afad.styles import strip


@pytest.mark.parametrize(
    ("page", "passages"),
    [
        ("<P title='ب' CLASS=ب>بَ<br/>بَ", ["ب", "ب"]),
        ("<p>قرأ الك<b>تا</b>بَ <a href='/ب'>بَه</a></p>", ["قرأ الكتاب به"]),
        ("<p>بَ\r\n    بَ<!-- ب -->ر</p>", ["ب بر"]),
        ("<title>بَ</title><script>a<b;'<p>ب'</script><style>.ب{}</style>", ["ب"]),
        ("<p>بَ <code>ب<b>ب</b></code> بَ</p><pre>ب</pre><textarea>ب</textarea>", ["ب x ب"]),
        ("<td>بَ</td><td>بَ</td>", ["ب", "ب"]),
        ("<?xml version='1.0'?><!DOCTYPE html><script src='a'/>بَ<![CDATA[ب]]>", ["ب"]),
        ("بَ < بَ <a title='ب", ["ب < ب "]),
        ("بَ<!-- ب", ["ب"]),
        ("<p>English only, 3.</p>", []),
        ("", []),
    ],
)
def test_only_readable_text_gains_marks(check, page, passages):
    assert check("html", page) == passages


def test_references_are_read_and_kept(check):
    passages = check("html", "&#1603;تابَ&nbsp;بَ &amp; &lt;بَ&gt; & &nosuch; بَ &")
    assert passages == ["كتاب\xa0ب & <ب> & &nosuch; ب &"]


def test_a_page_of_references_stays_ascii(replaced):
    marks = {"ب": "بَ", "2": "لا"}
    assert replaced("html", "&#x628;&#1585; 2", marks) == "&#x628;&#1614;&#1585; &#1604;&#1575;"


def test_replaced_tokens_keep_the_markup_around_them(replaced):
    speech = {"احمد": "أَحْمَدُ", "25%": "خمسة وعشرون بالمئة", "3": "ثلاث"}
    assert (
        replaced("html", "<b>ا</b>حمد &lt;3&gt; مع <i>2</i>5%\nمن <u>3</u> هنا", speech)
        == "<b>أَ</b>حْمَدُ &lt;ثلاث&gt; مع <i>خمسة وعشرون بالمئة</i>\nمن <u>ثلاث</u> هنا"
    )


def test_a_passage_cannot_bring_markup_with_it(replaced):
    with pytest.raises(InputError, match="not its markup"):
        replaced("html", "<p>ب</p>", {"ب": "<script>"})


def test_a_split_word_is_read_as_in_plain_text(diacritizer):
    page = "<p>ذهب ال<b>ولد</b> إلى\n<i>المدرسة</i></p>".encode()
    result = diacritize_bytes(page, name="PAGE.HTM", diacritizer=diacritizer).decode()
    for tag in ("<p>", "<b>", "</b>", "<i>", "</i>", "</p>"):
        result = result.replace(tag, "")
    assert result.replace("\n", " ") == diacritizer.diacritize("ذهب الولد إلى المدرسة")


PIECES = [
    *"<>&;*_`[]()!#|\\\"'\n\r\t $-", "\n\n", "\r\n", "كتاب", "ال", "في ", "<b>", "</b>", "<code>",
    "<!--", "-->", "&amp;", "<div>", "> ", "    ", "😀", "\n00:01,000 --> 00:02,000\n",
]  # fmt: skip


@pytest.mark.parametrize("format", ["html", "markdown", "srt", "vtt"])
@given(pieces=st.lists(st.sampled_from(PIECES), max_size=30))
def test_any_source_only_gains_marks(diacritizer, format, pieces):
    source = "00:00,000 --> 00:01,000\n" + "".join(pieces)
    result = diacritize_bytes(source.encode(), format=format, diacritizer=diacritizer)
    assert strip(result.decode()) == source
