import pytest
from hypothesis import given
from hypothesis import strategies as st

from afad.script import passages
from afad.script.tokens import parse


@pytest.mark.parametrize(
    ("typed", "letters"),
    [
        ("جمـــيل", "جميل"),
        ("کریم", "كريم"),
        ("قرا\N{ARABIC HAMZA ABOVE}", "قرأ"),
        ("سا\N{ARABIC FATHA}\N{ARABIC HAMZA ABOVE}ل", "سأل"),
        ("ﺳﻼﻡ", "سلام"),
        ("كت\N{ZERO WIDTH JOINER}اب", "كتاب"),
        ("ڤيينا", "فيينا"),
    ],
)
def test_a_word_is_read_as_what_it_stands_for(typed, letters):
    assert parse(typed).letters == letters


@pytest.mark.parametrize(
    "alike", [("3", "٧", "110"), ("11", "1,250"), ("100", "2,000"), ("1999", "٢٠٢٠")]
)
def test_numbers_that_govern_alike_are_one_symbol(alike):
    assert len({parse(number).letters for number in alike}) == 1
    assert parse(alike[0]).letters != parse("2.5").letters


@given(st.text())
def test_passages_rebuild_any_text(text):
    assert "".join(piece for passage in passages.passages(text) for piece in passage) == text


@pytest.mark.parametrize("size", [1000, 7777, 10**6])
def test_a_long_line_is_cut_the_same_however_it_arrives(size):
    line = "".join(f"كلمة {i} a{i}@b.org {'.' * (i % 37 == 0)}" for i in range(9000))
    chunks = (line[start : start + size] for start in range(0, len(line), size))
    streamed = [passage for batch in passages.batches(chunks) for passage in batch]
    assert streamed == passages._cut(passages.split(line))
    assert max(map(len, streamed)) <= 2 * passages.LONGEST_PASSAGE + 1
