import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from afad.corpus.json_lines import open_field


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            '\ufeff{ "n":1.10, "o":{"text":"ب"},"text" : "ب" ,"e":1e400}\r\n',
            '\ufeff{ "n":1.10, "o":{"text":"ب"},"text" : "بَ" ,"e":1e400}\r\n',
        ),
        (r'{"te\u0078t":"\u0628\/\ud83d\ude00"}', r'{"te\u0078t":"\u0628\u064e\/\ud83d\ude00"}'),
        (r'{"text":"\u003Cب<\n\u000a\ud83d\\u"}', r'{"text":"\u003Cبَ<\n\u000a\ud83d\\u"}'),
        ('{"text":"ب","text":"ب"}', '{"text":"ب","text":"بَ"}'),
        ('{"text":null}', '{"text":null}'),
        (" \n", " \n"),
    ],
)
def test_only_the_marks_are_new(before, after):
    text, close = open_field("text", before)
    assert close(text.replace("ب", "بَ")) == after


@given(st.text('بَ"\\u0/\n\U0001f600 }'), st.dictionaries(st.text(), st.text()), st.booleans())
def test_a_record_is_written_as_its_writer_would(text, others, ensure_ascii):
    def line(value):
        return json.dumps({**others, "text": value, "z": others}, ensure_ascii=ensure_ascii)

    found, close = open_field("text", line(text))
    assert found == text
    assert close(text.replace("ب", "بُ")) == line(text.replace("ب", "بُ"))


@pytest.mark.parametrize("ensure_ascii", [True, False])
def test_bad_records_are_reported_and_kept(
    converted, diacritizer, text, small_pieces, ensure_ascii
):
    def shard(texts):
        records = ({"title": "كتاب", "body": text} for text in texts)
        good = "".join(json.dumps(x, ensure_ascii=ensure_ascii) + "\n" for x in records).encode()
        bad = b'{"body": "\n[1]\n{"body": 3}\n{}\n{"body": "\xff"}\n' + b"[" * 9999 + b"\n"
        return b"title\n" + good + bad + good

    texts = [text, *text.splitlines()[:9]]
    result, bad = converted("a.jsonl", shard(texts), column="body", spell_numbers=True)
    assert result == shard(diacritizer.diacritize_many(texts, spell_numbers=True))
    assert bad == [f"line {number}" for number in (1, *range(12, 18))]


def test_a_wrong_column_or_format_is_one_message(refusal):
    assert "--column: id, body." in refusal("a.jsonl", b'{"id": 1, "body": ""}\n')
    assert "not JSON Lines" in refusal("a.json", json.dumps([{"text": "ب"}], indent=2).encode())
