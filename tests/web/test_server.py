import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest

from afad import AfadError, Diacritizer
from afad.web import server


@pytest.fixture(scope="module")
def user_db(tmp_path_factory):
    return tmp_path_factory.mktemp("server") / "user.sqlite"


@pytest.fixture(scope="module")
def address(serving, user_db):
    with serving("--user-db", user_db) as address:
        yield address


def test_reads_are_right_and_no_write_is_lost_while_both_go_on(address, user_db):
    places = ["البيت", "السوق", "الكتاب", "الجبل", "الطريق", "الميدان"]
    forms = ["الْعَلَمَ", "الْعِلْمَ", "الْعُلُمَ", "الْعَلْمَ"]
    writes = [
        (f"{verb} العلم في {place}", form)
        for verb, form in zip(["رأيت", "وجدت", "طلبت", "تركت"], forms, strict=True)
        for place in places
    ]
    unrelated = [f"ذهب الولد إلى {place} صباحا" for place in places]
    with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:

        def read(text):
            return client.post("api/diacritize", json={"text": text}).json()["text"]

        def write(text, form):
            choice = {"text": text, "index": 1, "diacritized": form}
            saved = client.post("api/corrections", json=choice).json()
            assert read(text).split()[1] == form
            return saved["correction"]["id"]

        expected = list(map(read, unrelated))
        with ThreadPoolExecutor(4) as writers, ThreadPoolExecutor(4) as readers:
            ids = writers.map(write, *zip(*writes, strict=True))
            assert list(readers.map(read, unrelated * 15)) == expected * 15
            acknowledged = sorted(ids)

    afterwards = Diacritizer(user_db=user_db)
    assert [x.id for x in afterwards.user_lexicon.corrections()] == acknowledged
    assert [(text, afterwards.analyze(text)[1].diacritized) for text, _ in writes] == writes


def test_no_acknowledged_write_is_lost_when_a_loaded_server_is_killed(tmp_path):
    (text := tmp_path / "a.txt").write_bytes("ذهب الولد\nرأيت العلم أمس\n".encode())
    benchmark = Path(__file__).parents[2] / "benchmarks" / "load.py"
    report = subprocess.check_output([sys.executable, benchmark, text, "--seconds", "1"], text=True)
    assert "wrong: 0" in report and "lost: 0" in report and "corrections: 0" not in report


@pytest.mark.parametrize("path", ["/api/diacritize", "/api/documents/diacritize"])
def test_an_oversized_request_is_refused_before_its_body_is_sent(address, path):
    connection = HTTPConnection(urlsplit(address).netloc, timeout=30)
    connection.request("POST", path, headers={"Content-Length": str(1 << 30)})
    assert connection.getresponse().status == 413
    connection.close()


@pytest.fixture
def never_listening(monkeypatch):
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: pytest.fail("It listened."))


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "school.example"])
def test_any_address_but_loopback_needs_a_token(learner, never_listening, host):
    with pytest.raises(AfadError, match="AFAD_TOKEN"):
        server.run(learner, host=host, port=0, token=None)


@pytest.mark.parametrize("token", ["", "short", "كلمة-سر-طويلة-جدا-جدا"])
def test_a_weak_or_unsendable_token_is_refused(learner, never_listening, token):
    with pytest.raises(AfadError, match="16 or more"):
        server.run(learner, host="127.0.0.1", port=0, token=token)


def test_a_port_in_use_is_named(learner, address):
    port = urlsplit(address).port
    with pytest.raises(AfadError, match=f"port {port}"):
        server.run(learner, host="127.0.0.1", port=port, token=None)
