import pytest

from afad.errors import InputError

SRT = """1
00:00:01,000 --> 00:00:02,000 X1:10
{\\an8}<font face="ب">قرأ ال</font>كتابَ
<i>بَه</i> <بَ>

2
00:00:03,000 --> 00:00:04,000
بَ<br>بَ
3
0:00:05.000-->0:00:06.000

بَ
"""
VTT = """WEBVTT ب

STYLE
::cue(.ب) { color: red }

NOTE ب

ب
00:01.000 --> 00:02.000 align:start
<v باب>قرأ <c.ب>ال</c><00:01.500>كتابَ
بَه &amp; بَ

NOTE
ب

00:03.000 --> 00:04.000
\x20
بَ"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_each_cue_is_one_passage(check, line_end):
    assert check("srt", SRT.replace("\n", line_end)) == ["قرأ الكتاب به <ب>", "ب ب", "ب"]
    assert check("vtt", VTT.replace("\n", line_end)) == ["قرأ الكتاب به & ب", "ب"]


def test_spelled_numbers_leave_counters_timings_and_lines(replaced):
    cues = "3\n00:00:03,000 --> 00:00:04,000\nمع {0}\n{0} هنا\n3\n00:05,000 --> 00:06,000\n"
    assert replaced("srt", cues.format(3), {"3": "ثلاث مرات"}) == cues.format("ثلاث مرات")


def test_a_file_without_cues_is_refused(check):
    with pytest.raises(InputError, match="no cue"):
        check("srt", "باب")
