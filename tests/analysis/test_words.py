"""Words are typed with their marks, so that no test depends on the model's choice."""

import pytest

from afad import Diacritizer


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("وَبِالْمَدْرَسَةِ", ("وبال", "مدرسة", None, "درس", "مَفْعَلَة", "مَدْرَسَة", "noun")),
        ("دُرُوسَهُمْ", (None, "دروس", "هم", "درس", "فُعُول", "دَرْس", "noun")),
        ("سَيَكْتُبُونَ", ("س", "يكتبون", None, "كتب", "يَفْعُلُونَ", "كَتَبَ", "verb")),
        ("قَالَ", (None, "قال", None, "قول", "فَعَلَ", "قَالَ", "verb")),
        ("الْمُسْتَقْبَلُ", ("ال", "مستقبل", None, "قبل", "مُسْتَفْعَل", "مُسْتَقْبَل", "noun")),
        ("فِي", (None, "في", None, None, None, "فِي", "preposition")),
        ("وَمِنْهُمْ", ("و", "من", "هم", None, None, "مِنْ", "preposition")),
    ],
)
def test_structure(diacritizer, text, expected):
    (x,) = diacritizer.analyze(text)
    assert (x.prefix, x.stem, x.suffix, x.root, x.pattern, x.lemma, x.pos) == expected


@pytest.mark.parametrize(
    ("text", "root"),
    [
        *[("يَأْكُلُ", "أكل"), ("سُؤَالٌ", "سأل"), ("قَارِئٌ", "قرأ"), ("شَيْءٌ", "شيء")],
        *[("مَدَّ", "مدد"), ("اتَّصَلَ", "وصل"), ("دَعَا", "دعو"), ("رَمَى", "رمي")],
        *[("بَائِعٌ", "بيع"), ("مَطَارٌ", "طير"), ("قَائِلٌ", "قول")],
        *[("الِاحْتِكَارِيَّةُ", "حكر"), ("كِتَابْ", "كتب"), ("قَبْلَ", "قبل")],
        *[("إِلَى", None), ("الَّذِي", None), ("وَاشِنْطُنْ", None), ("الدِّيمُقْرَاطِيَّةُ", None)],
    ],
)
def test_root(diacritizer, text, root):
    assert diacritizer.analyze(text)[0].root == root


@pytest.mark.parametrize(("text", "prefix"), [("وَالْغْرُوزْفِينُ", "وال"), ("لِلْغْرُوزْفِينِ", "لل")])
def test_an_unknown_word_loses_its_article_and_gains_no_root(diacritizer, text, prefix):
    (word,) = diacritizer.analyze(text)
    assert (word.prefix, word.stem, word.root) == (prefix, "غروزفين", None)


@pytest.mark.parametrize("mode", ["context", "cascade"])
def test_words_agree_with_diacritize(mode):
    diacritizer = Diacritizer(mode=mode)
    text = "كتب علم (12) من المدينة،\nثم زار غروزفينوفسكي وأصدقاءه."
    words = diacritizer.analyze(text)
    rebuilt = text
    for word in reversed(words):
        assert text[word.start : word.end] == word.text
        assert (word.prefix or "") + word.stem + (word.suffix or "") == word.text
        shares = [x.confidence for x in word.alternatives]
        assert shares == sorted(shares, reverse=True)
        assert min(shares, default=1) >= 0.001
        assert word.confidence + sum(shares) <= 1 + 1e-6
        rebuilt = rebuilt[: word.start] + word.diacritized + rebuilt[word.end :]
    assert rebuilt == diacritizer.diacritize(text)
    assert words == diacritizer.analyze(text)


def test_a_new_entry_replaces_what_was_remembered(tmp_path):
    diacritizer = Diacritizer(user_db=tmp_path / "user.sqlite")
    assert diacritizer.analyze("الْحَاسُوبُ")[0].stage != "user"
    diacritizer.add_entry("حَاسُوب", pos="noun", root="حوسب", pattern="فَاعُول")
    (word,) = diacritizer.analyze("الْحَاسُوبُ")
    assert (word.stage, word.root, word.pattern) == ("user", "حوسب", "فَاعُول")
