import json
from base64 import b64encode
from urllib.parse import quote

import pytest
from fastapi.testclient import TestClient
from hypothesis import given
from hypothesis import strategies as st

from afad import Diacritizer
from afad.script.marks import bare
from afad.web.app import create_app

from .strategies import options, texts, words

junk = st.sampled_from([None, True, -1, 2**70, 1e999, "", "\0", "\ud800", [], {}, {"\ud800": 1}])
vocalized = st.sampled_from(["بَابٌ", "كُتُب", "مِنْ", "عَمَّان"]) | words
entry = {"diacritized": vocalized, "pos": st.sampled_from([None, "noun", "verb"]), "root": words}
file = {
    "data": texts.map(lambda x: b64encode(x.encode(errors="ignore")).decode()),
    "name": st.sampled_from(["a.txt", "a.html", "a.md", "a.srt", "a.docx"]),
    "encoding": st.sampled_from([None, "utf-8", "utf-7", "hex", "undefined"]),
}
BODIES = {
    "diacritize": {"text": texts, "options": options},
    "analyze": {"text": texts, "doubtful_below": st.floats(0, 1)},
    "documents/passages": file | {"discard_marks": st.booleans()},
    "documents/diacritize": file
    | {"options": options, "edits": st.dictionaries(st.integers(-1, 1), texts, max_size=1)},
    "corrections": {
        "text": texts.map("باب {}".format),
        "index": st.integers(-1, 1),
        "diacritized": vocalized,
    },
    "entries": entry,
}


@st.composite
def posts(draw):
    route = draw(st.sampled_from(list(BODIES)))
    body = draw(st.fixed_dictionaries(BODIES[route]))
    return route, body | draw(st.dictionaries(st.sampled_from(list(body)), junk, max_size=1))


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    diacritizer = Diacritizer(user_db=tmp_path_factory.mktemp("user") / "lexicon.sqlite")
    with TestClient(create_app(diacritizer), base_url="http://localhost/api/") as client:
        yield client


def sent(client, method, route, body):
    headers = {"Content-Type": "application/json"}
    answer = client.request(method, route, content=json.dumps(body), headers=headers)
    assert answer.is_success or (answer.is_client_error and answer.json()["detail"])
    return answer


@given(post=posts())
def test_any_body_is_served_or_refused(client, post):
    route, body = post
    answer = sent(client, "POST", route, body)
    if route == "corrections" and answer.is_success:
        assert bare(answer.json()["text"]) == bare(body["text"])


@given(
    line=st.sampled_from(
        [
            *("GET entries?search=", "GET corrections?offset=", "PUT entries/"),
            *("DELETE entries/", "DELETE corrections/", "GET "),
        ]
    ),
    value=texts | vocalized | st.integers().map(str),
)
def test_any_address_is_served_or_refused(client, line, value):
    method, route = line.split(" ")
    sent(client, method, route + quote(value, "", errors="surrogatepass"), {"diacritized": "بَابٌ"})
