import bz2
import gzip
import lzma

import pytest

from afad.corpus.lines import LineShard
from afad.corpus.pieces import PIECE

pytestmark = pytest.mark.usefixtures("small_pieces")


@pytest.mark.parametrize(
    ("encoding", "start", "end"),
    [
        ("utf-8", "", "\n"),
        ("utf-8", "\ufeff", "\r\n"),
        ("utf-8", "", "\r"),
        ("utf-16-le", "\ufeff", "\r\n"),
        ("utf-16-be", "\ufeff", "\n"),
        ("cp1256", "", "\r\n"),
    ],
)
def test_text_keeps_its_encoding_and_line_ends(converted, diacritizer, text, encoding, start, end):
    text = start + text.rstrip().replace("\n", end)
    expected = diacritizer.diacritize(text).encode(encoding)
    assert converted("a.txt", text.encode(encoding)) == (expected, [])


@pytest.mark.parametrize(("suffix", "codec"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_compressed_shards(converted, refusal, diacritizer, text, suffix, codec):
    data = codec.compress(text.encode())
    assert "damaged" in refusal(f"a.txt.{suffix}", data[:-20])
    assert "damaged" in refusal(f"a.txt.{suffix}", text.encode())
    result, _ = converted(f"a.txt.{suffix}", data)
    assert codec.decompress(result).decode() == diacritizer.diacritize(text)


def test_a_long_line_is_cut_without_changing_its_result(converted, diacritizer, text):
    text = text.replace("\n", " ") * 2 + "\n" + text
    expected = diacritizer.diacritize(text, endings="pausal").encode()
    assert converted("a.txt", text.encode(), endings="pausal") == (expected, [])


def test_one_endless_line_makes_many_pieces(tmp_path, monkeypatch):
    monkeypatch.undo()
    (tmp_path / "a.txt").write_text("ذهب الولد " * (PIECE // 2), "utf-8")
    assert len(list(LineShard(tmp_path / "a.txt", None, None).pieces())) == 5


def test_a_damaged_line_is_reported_and_kept(converted, diacritizer, text):
    bad = "ذهب".encode() + b"\xff\n" + "ذهب\0\n".encode()
    good = diacritizer.diacritize(text).encode()
    result = converted("a.txt", bad + text.encode() + bad)
    assert result == (bad + good + bad, ["line 1", "line 2", "line 123", "line 124"])


def test_a_binary_file_is_refused(refusal):
    assert "binary" in refusal("a.txt", bytes(range(256)) * 9)


@pytest.mark.parametrize("name", ["a.txt", "a.jsonl"])
def test_an_empty_shard(converted, name):
    assert converted(name, b"") == (b"", [])
