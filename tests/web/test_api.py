import json
from base64 import b64encode
from dataclasses import fields

import pytest

from afad import Word
from afad.documents import diacritize_bytes
from afad.proofreading.document import Document
from afad.styles import strip
from afad.styles.options import StyleOptions

SENTENCE = "رأيت العلم أمس"
CHOICE = {"text": SENTENCE, "index": 1, "diacritized": "الْعَلَمَ"}
OPTIONS = {
    "style": "light",
    "endings": "pausal",
    "min_confidence": 1,
    "discard_marks": True,
    "restore_hamzas": True,
    "spell_numbers": True,
}


def upload(name, data, **more):
    return {"name": name, "data": b64encode(data).decode(), **more}


@pytest.mark.parametrize("name", StyleOptions.__annotations__)
def test_every_style_option_acts_as_in_python(client, learner, name):
    text, options = "ذُهِبَ احمد الى المدرسة مع 3 طالبات", {name: OPTIONS[name]}
    expected = learner.diacritize(text, **options)
    assert expected != learner.diacritize(text)
    answer = client.post("/api/diacritize", json={"text": text, "options": options})
    assert answer.json() == {"text": expected}
    file = upload("a.txt", text.encode(), options=options)
    assert client.post("/api/documents/diacritize", json=file).content.decode() == expected


def test_words_have_every_field_and_offsets_in_code_points(client):
    text = "😀 وبالمدرسة ٱلْعِلْم"
    word, quranic = client.post("/api/analyze", json={"text": text}).json()["words"]
    assert word.keys() == {x.name for x in fields(Word)} | {"doubtful", "editable"}
    assert (word["start"], word["end"], word["root"]) == (2, 11, "درس")
    assert (word["editable"], quranic["editable"]) == (True, False)


def test_doubt_follows_the_threshold_and_spares_the_authors_words(client):
    def doubts(text, below):
        answer = client.post("/api/analyze", json={"text": text, "doubtful_below": below})
        return [word["doubtful"] for word in answer.json()["words"]]

    assert doubts("علم عِلْمٌ", 1) == [True, False]
    assert doubts("علم عِلْمٌ", 0) == [False, False]


def test_a_correction_is_kept_listed_and_undone(client, learner):
    before = learner.diacritize(SENTENCE)
    saved = client.post("/api/corrections", json=CHOICE | {"diacritized": "الْعُلُمَ"}).json()
    assert saved["text"] == SENTENCE
    assert learner.analyze(SENTENCE)[1].diacritized == "الْعُلُمَ"
    assert client.get("/api/corrections").json() == {"total": 1, "items": [saved["correction"]]}
    address = f"/api/corrections/{saved['correction']['id']}"
    assert client.delete(address).json() == saved["correction"]
    assert learner.diacritize(SENTENCE) == before
    assert client.delete(address).status_code == 422


def test_a_choice_removes_only_the_typed_marks_that_overrule_it(client):
    def saved(text):
        return client.post("/api/corrections", json=CHOICE | {"text": text}).json()["text"]

    assert saved("رَأيت العِلم أمسِ") == "رَأيت العلم أمسِ"
    assert saved("رَأيت العَلم أمسِ") == "رَأيت العَلم أمسِ"


def test_entries_are_added_searched_replaced_and_removed(client):
    def listed(**query):
        return [x["diacritized"] for x in client.get("/api/entries", params=query).json()["items"]]

    for name in ("عَمَّان", "إِرْبِد"):
        assert client.post("/api/entries", json={"diacritized": name}).status_code == 201
    assert listed() == ["إِرْبِد", "عَمَّان"]
    assert listed(search="اربد") == listed(limit=1) == ["إِرْبِد"]
    assert listed(offset=1) == ["عَمَّان"]
    assert client.put("/api/entries/عَمَّان", json={"diacritized": "عمان"}).status_code == 422
    named = client.put("/api/entries/عَمَّان", json={"diacritized": "عَمَّان", "pos": "proper_noun"})
    assert client.get("/api/entries").json()["items"][1] == named.json()
    client.put("/api/entries/عَمَّان", json={"diacritized": "عُمَان"})
    client.delete("/api/entries/إِرْبِد")
    assert listed() == ["عُمَان"]


@pytest.mark.parametrize("extension", ["txt", "html", "md", "srt", "vtt", "docx", "epub"])
def test_a_document_is_proofread_and_comes_back_in_its_format(
    client, learner, documents, extension
):
    name = f"lesson.{extension}"
    client.post("/api/corrections", json=CHOICE | {"diacritized": "الْعُلُمَ"})
    marked = diacritize_bytes(documents[extension], name=name, diacritizer=learner)
    plain = upload(name, documents[extension])
    assert client.post("/api/documents/diacritize", json=plain).content == marked

    (passage,) = client.post("/api/documents/passages", json=upload(name, marked)).json()[
        "passages"
    ]
    assert "الْعُلُمَ" in passage
    edit = client.post("/api/corrections", json=CHOICE | {"text": passage}).json()["text"]
    result = client.post("/api/documents/diacritize", json=upload(name, marked, edits={0: edit}))
    assert result.headers["content-type"] == "application/octet-stream"
    assert Document(result.content, name).passages() == [passage.replace("الْعُلُمَ", "الْعَلَمَ")]


def test_a_long_line_comes_in_passages_that_join_to_it(client):
    text = "ذَهَبَ الولد إلى المدرسة. " * 200
    file = upload("a.txt", text.encode(), discard_marks=True)
    passages = client.post("/api/documents/passages", json=file).json()["passages"]
    assert len(passages) > 1
    assert "".join(passages) == strip(text)


FILE = upload("a.txt", SENTENCE.encode())


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("diacritize", {}, "text"),
        ("diacritize", {"text": 3}, "string"),
        ("diacritize", {"text": "\ud800"}, "text"),
        ("diacritize", {"text": "", "\ud800": 1}, "body"),
        ("diacritize", {"text": "", "style": "light"}, "style"),
        ("diacritize", {"text": "", "options": {"stile": "light"}}, "stile"),
        ("diacritize", {"text": "", "options": {"style": "heavy"}}, "light"),
        ("diacritize", {"text": "", "options": {"min_confidence": float("nan")}}, "0 to 1"),
        ("analyze", {"text": "a" * 100_001}, "100000"),
        ("corrections", CHOICE | {"index": 3}, "no word 3"),
        ("corrections", CHOICE | {"diacritized": "كَتَبَ"}, "other letters"),
        ("entries", {"diacritized": "<b>"}, "Arabic"),
        ("documents/passages", {"data": "علم"}, "Base64"),
        ("documents/passages", FILE | {"name": "a.docx"}, "ZIP"),
        ("documents/passages", FILE | {"encoding": "klingon"}, "klingon"),
        ("documents/diacritize", FILE | {"edits": {0: "<script>"}}, "more than marks"),
        ("documents/diacritize", FILE | {"edits": {1: SENTENCE}}, "no passage 1"),
    ],
)
def test_bad_input_gets_a_short_message_that_names_the_cause(client, path, body, cause):
    headers = {"Content-Type": "application/json"}
    answer = client.post(f"/api/{path}", content=json.dumps(body), headers=headers)
    assert answer.status_code == 422
    assert cause in answer.json()["detail"]
    assert len(answer.content) < 500


def test_a_damaged_lexicon_is_named(client, learner):
    learner.user_lexicon.location.write_bytes(b"not a database" * 100)
    answer = client.post("/api/corrections", json=CHOICE)
    assert answer.status_code == 503
    assert "damaged" in answer.json()["detail"]


def test_openapi_describes_the_routes_and_the_options(client):
    description = client.get("/openapi.json").json()
    assert "/api/documents/diacritize" in description["paths"]
    assert description["components"]["schemas"]["Style"]["properties"].keys() == OPTIONS.keys()
