"""What exceeds a limit in docs/limits.md is refused, and before the work is done."""

import io
from base64 import b64encode
from zipfile import ZipFile, ZipInfo

import pytest
from fastapi.testclient import TestClient

from afad import AfadError, Diacritizer
from afad.documents import diacritize_bytes, diacritize_file
from afad.evaluation import evaluate
from afad.learning.sheets import read_sheet
from afad.web.app import create_app

MB = 1 << 20


def too_late(*_, **__):
    pytest.fail("The work began.")


@pytest.fixture
def idle(diacritizer, monkeypatch):
    for work in ("diacritize_stream", "diacritize_many", "analyze", "correct"):
        monkeypatch.setattr(Diacritizer, work, too_late)
    return diacritizer


@pytest.fixture
def client(idle):
    return TestClient(create_app(idle), base_url="http://localhost/api/")


def test_a_large_document_is_not_read(idle, tmp_path, monkeypatch):
    class Unread(io.BufferedReader):
        read = read1 = too_late

    with (source := tmp_path / "a.html").open("wb") as sparse:
        sparse.truncate(512 * MB + 1)
    monkeypatch.setattr("afad.documents.conversion.opened", lambda x: Unread(io.FileIO(x)))
    with pytest.raises(AfadError, match="512 MB"):
        diacritize_file(source, tmp_path / "b.html", diacritizer=idle)


@pytest.mark.parametrize(
    ("count", "size", "limit"), [(2, 257 * MB, "512 MB"), (20_001, 0, "20,000")]
)
def test_a_large_archive_is_not_unpacked(idle, monkeypatch, count, size, limit):
    with ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr(member := ZipInfo("a"), "")
        member.file_size = size
        archive.filelist *= count
    monkeypatch.setattr(ZipFile, "open", too_late)
    with pytest.raises(AfadError, match=limit):
        diacritize_bytes(data.getvalue(), format="docx", diacritizer=idle)


def test_a_long_entry_creates_no_lexicon(tmp_path):
    with pytest.raises(AfadError, match="200 characters"):
        Diacritizer(user_db=tmp_path / "a").add_entry("بَ" * 101)
    assert list(tmp_path.iterdir()) == []


def test_a_long_cell_is_refused():
    with pytest.raises(AfadError, match="200 characters"):
        read_sheet("بَ" * 101, "a")


def test_a_long_changed_line_is_not_realigned(monkeypatch):
    monkeypatch.setattr("afad.evaluation.alignment.SequenceMatcher", too_late)
    with pytest.raises(AfadError, match="5000 words"):
        evaluate("بَابٌ " * 5001, "باب", allow_changes=True)


@pytest.mark.parametrize(("route", "limit"), [("diacritize", 1), ("documents/passages", 32)])
def test_a_large_request_is_not_read(client, route, limit):
    size = {"Content-Length": str(limit * MB + 1)}
    answer = client.post(route, content=map(too_late, "a"), headers=size)
    assert answer.status_code == 413 and f"{limit} MB" in answer.text


@pytest.mark.parametrize(
    ("route", "rest"), [("analyze", {}), ("corrections", {"index": 0, "diacritized": "بَ"})]
)
def test_a_long_text_is_not_analyzed(client, route, rest):
    answer = client.post(route, json={"text": "ب" * 100_001, **rest})
    assert answer.status_code == 422 and "100000" in answer.text


def test_a_large_upload_is_not_opened(client):
    answer = client.post(
        "documents/diacritize", json={"data": b64encode(bytes(20 * MB + 1)).decode()}
    )
    assert answer.status_code == 422 and "20 MB" in answer.text


def test_a_long_list_is_not_fetched(client, monkeypatch):
    monkeypatch.setattr("afad.learning.lexicon.UserLexicon.entries", too_late)
    assert client.get("entries?limit=1001").status_code == 422


def test_a_long_word_or_number_is_left_as_it_is(diacritizer):
    word, number = "ب" * 25, "1,000,000,000,000,000"
    for text in (word, number):
        assert diacritizer.diacritize(text, spell_numbers=True) == text
    for text in (word[1:], "999,999,999,999,999"):
        assert diacritizer.diacritize(text, spell_numbers=True) != text
