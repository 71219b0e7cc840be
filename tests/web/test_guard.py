"""The test client calls the application directly: these names are only ever header values."""

import pytest
from fastapi.testclient import TestClient

from afad.web.app import create_app
from afad.web.guard import LARGEST_REQUEST

TOKEN = "correct-horse-battery"
ENTRY = {"diacritized": "عَمَّان"}


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:80", "127.0.0.1:8000", "[::1]:8000"])
def test_the_names_of_loopback_are_served(client, host):
    headers = {"Host": host, "Origin": f"http://{host}"}
    assert client.post("/api/entries", json=ENTRY, headers=headers).status_code == 201


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "other.example:8000", "Origin": "http://other.example:8000"},
        {"Host": "localhost.other.example"},
        {"Host": "127.0.0.1.other.example"},
        {"Host": "localhost:8000@other.example"},
        {"Host": ""},
        {"Origin": "http://other.example"},
        {"Origin": "http://localhost:8001"},
        {"Origin": "null"},
    ],
)
def test_foreign_hosts_and_origins_are_refused(client, learner, headers):
    assert client.post("/api/entries", json=ENTRY, headers=headers).status_code == 403
    assert client.get("/api/entries", headers=headers).status_code == 403
    assert learner.user_lexicon.entries() == []


def test_a_token_guards_every_route_of_the_api(learner):
    client = TestClient(create_app(learner, token=TOKEN), base_url="http://localhost")
    assert client.get("/").status_code == 200
    for path, methods in client.get("/openapi.json").json()["paths"].items():
        for method in methods:
            assert client.request(method, path).status_code == 401
    for wrong in (TOKEN, f"Basic {TOKEN}", f"Bearer {TOKEN}x", "Bearer ", "Bearer é".encode()):
        assert client.get("/api/entries", headers={"Authorization": wrong}).status_code == 401
    right = {"Authorization": f"Bearer {TOKEN}", "Host": "school.example"}
    assert client.get("/api/entries", headers=right).status_code == 200
    foreign = right | {"Origin": "http://other.example"}
    assert client.get("/api/entries", headers=foreign).status_code == 403


def test_a_large_body_is_refused_with_or_without_a_declared_size(client):
    body = b'{"text": "' + b" " * LARGEST_REQUEST + b'"}'
    for content in (body, iter([body])):
        answer = client.post("/api/diacritize", content=content)
        assert answer.status_code == 413
        assert "1 MB" in answer.json()["detail"]


def test_a_document_may_be_larger(client):
    file = {"data": "YWFh" + " " * LARGEST_REQUEST}
    assert client.post("/api/documents/passages", json=file).json()["passages"] == ["aaa"]


def test_the_page_may_load_nothing_foreign(client):
    assert "default-src 'self'" in client.get("/").headers["content-security-policy"]
    assert client.get("/docs").status_code == 404
