import pickle
import shutil
import sqlite3
from contextlib import closing
from itertools import count, islice

import pytest

import afad
from afad import AfadError, Diacritizer, models
from afad.script.marks import bare
from lexicon_db.lexicon import SHIPPED_LEXICON


@pytest.mark.parametrize(
    "sentence",
    [
        "ذَهَبَ الْوَلَدُ إِلَى الْمَدْرَسَةِ",
        "أَعْلَنَتِ الْحُكُومَةُ عَنْ خُطَّةٍ جَدِيدَةٍ لِتَطْوِيرِ التَّعْلِيمِ.",
        "عَادَ الْمُسَافِرُونَ مِنَ الْمَطَارِ",
        "إِنَّ الْعِلْمَ نُورٌ",
        "زَارَ جُورْجْ الْمَدِينَةَ الْقَدِيمَةَ",
    ],
)
def test_everyday_sentences(sentence):
    assert afad.diacritize(bare(sentence)) == sentence


def test_a_typed_mark_steers_the_word_and_its_neighbour():
    assert afad.diacritize("فُتح الباب بسرعة") == "فُتِحَ الْبَابُ بِسُرْعَةٍ"
    assert afad.diacritize("فتح الولد الباب") == "فَتَحَ الْوَلَدُ الْبَابَ"


def test_a_typed_pause_keeps_the_rest_of_the_word():
    assert afad.diacritize("في المستشفياتْ") == "فِي الْمُسْتَشْفَيَاتْ"


def test_a_missing_hamza_is_read_and_left_as_typed():
    assert afad.diacritize("سافر الى الاسكندرية").startswith("سَافَرَ اِلَى الْاِسْكَنْدَرِيَّةِ")


def test_many_is_lazy_and_ordered(diacritizer):
    results = diacritizer.diacritize_many(f"في {number}" for number in count())
    assert list(islice(results, 3)) == ["فِي 0", "فِي 1", "فِي 2"]
    assert list(diacritizer.diacritize_many(["", "في\nمع", ""])) == ["", "فِي\nمَعَ", ""]


def test_it_pickles():
    copy = pickle.loads(pickle.dumps(Diacritizer(mode="cascade")))
    assert copy.diacritize("في البيت") == "فِي الْبَيْتِ"


@pytest.mark.parametrize("value", [None, 3, "نص".encode(), ["نص"]])
def test_only_strings_are_text(diacritizer, value):
    for call in (diacritizer.diacritize, diacritizer.analyze):
        with pytest.raises(AfadError, match=f"string, not {type(value).__name__}"):
            call(value)


def test_one_string_is_not_many(diacritizer):
    with pytest.raises(AfadError, match="several strings"):
        diacritizer.diacritize_many("نص")


@pytest.mark.parametrize("options", [{"mode": "fast"}, {"threads": 0}])
def test_bad_options_are_named(options):
    with pytest.raises(AfadError, match=next(iter(options))):
        Diacritizer(**options)


@pytest.mark.parametrize("name", ["encoder.onnx", "vocabulary.txt", "manifest.json"])
def test_a_damaged_model_is_named(tmp_path, name):
    folder = shutil.copytree(models.SHIPPED / "context", tmp_path / "model")
    (folder / name).write_bytes((folder / name).read_bytes()[:-9])
    with pytest.raises(AfadError, match=f"{name} is missing or damaged"):
        Diacritizer(context_model=folder)


def test_a_model_of_another_kind_is_refused():
    with pytest.raises(AfadError, match="attention model"):
        Diacritizer(context_model=models.SHIPPED / "attention")


@pytest.mark.parametrize("size", [0, 50, 100_000])
def test_a_damaged_lexicon_is_named(tmp_path, size):
    path = tmp_path / "lexicon.sqlite"
    with SHIPPED_LEXICON.open("rb") as whole:
        path.write_bytes(whole.read(size))
    with pytest.raises(AfadError, match="damaged"):
        Diacritizer(lexicon=path).diacritize("نص")


def test_a_newer_lexicon_is_refused(tmp_path):
    path = tmp_path / "lexicon.sqlite"
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(AfadError, match="format 99"):
        Diacritizer(lexicon=path)


def test_a_word_as_typed_beats_one_with_an_inner_hamza_missing():
    assert afad.diacritize("سال الدم").startswith("سَالَ ")
