import lzma

import pytest

from afad import AfadError
from afad.script.writer import spell
from afad.training import corpus, standoff
from afad.training.recipe import load_sources


def words(text):
    return [spell(*form) for form in text.line(0)[0] if form[1]]


def test_a_cached_file_reads_the_same(tmp_path):
    path = tmp_path / "text.txt.xz"
    path.write_bytes(lzma.compress("خَرَجَ مِنَ الْبَيْتِ، مِنْ هُنَا\n".encode()))
    for _ in range(2):
        text = corpus.load(path, cache=tmp_path / "cache")
        assert words(text) == ["خَرَجَ", "مِنْ", "الْبَيْتِ", "مِنْ", "هُنَا"]


def test_standoff_marks_return_to_their_sentence(tmp_path):
    (tmp_path / "plain.txt").write_text("عنوان\nأول. مر الوقت، 3 مرات. آخر\n", "utf-8")
    marks = " ".join(map(standoff.encode_word, ["مَرَّ", "الْوَقْتُ", "مَرَّاتٍ"]))
    (tmp_path / "x.standoff").write_text(f"plain.txt\t2\t5\t22\t{marks}\n", "utf-8")
    assert corpus.read_lines(tmp_path / "x.standoff", tmp_path) == ["مَرَّ الْوَقْتُ، 3 مَرَّاتٍ."]


def test_a_later_pattern_of_a_recipe_wins(tmp_path):
    for name in "abc":
        (tmp_path / f"{name}.txt").write_text("نَصٌّ\n", "utf-8")
    (tmp_path / "r.toml").write_text('[local]\n"*.txt" = 2\n"b*" = 5\n"c*" = 0\n', "utf-8")
    sources = load_sources([tmp_path / "r.toml"])
    assert [(x.text.path.name, x.weight) for x in sources] == [("a.txt", 2), ("b.txt", 5)]


@pytest.mark.parametrize(
    ("name", "content"), [("a.txt", b"\xff\xfe\x00"), ("a.txt.xz", b"no"), ("a.labels", b"no")]
)
def test_an_unreadable_file_is_named(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(AfadError, match=name):
        load_sources([tmp_path])


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("كْلَارَا", "كِلَارَا"),
        ("غَارْدْنَرْ", "غَارْدِنَرْ"),
        ("يُورْكْ", "يُورْكْ"),
        ("بْنُ", "بْنُ"),
        ("اسْتِقْلَالٌ", "اسْتِقْلَالٌ"),
    ],
)
def test_a_kasra_parts_the_clusters_that_arabic_lacks(tmp_path, written, read):
    assert [spell(*form) for form in corpus.encode(tmp_path, [written]).forms] == [read]
