import pickle
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import afad
from afad import AfadError, Diacritizer, Entry
from afad.script.marks import LETTERS, MARKS, bare


@pytest.mark.parametrize(
    ("entry", "pos", "expected"),
    [
        ("عَمَّان", None, "وَبِعَمَّانَ"),
        ("عَمَّان", "proper_noun", "وَبِعَمَّانَ"),
        ("عَمَّانُ", None, "وَبِعَمَّانَ"),
        ("زَخْلُوب", "proper_noun", "لِزَخْلُوبَ"),
        ("زَخْلُوب", None, "بِالزَّخْلُوبِ"),
        ("زَخْلُوبٌ", "proper_noun", "زَخْلُوبًا"),
        ("زُخْلُوبَة", "noun", "بِزُخْلُوبَتِهَا"),
        ("زُخْلُوبة", "noun", "لِلزُّخْلُوبَاتِ"),
        ("زُخْلُوبِيّ", "adjective", "الزُّخْلُوبِيُّونَ"),
        ("الزُّخْلُوب", "proper_noun", "لِلزُّخْلُوبِ"),
        ("كُورُولْيُوفْ", None, "وَلِكُورُولْيُوفْ"),
        ("زَخْلُوبَوَيْهِ", None, "وَزَخْلُوبَوَيْهِ"),
        ("مُزَخْلًى", "noun", "الْمُزَخْلَى"),
        ("زَخْلَبَ", "verb", "فَزَخْلَبَهَا"),
        ("أُزْخُلِي", None, "اُزْخُلِي"),
    ],
)
def test_an_entry_takes_clitics_and_endings(learner, entry, pos, expected):
    learner.add_entry(entry, pos=pos)
    (word,) = learner.analyze(bare(expected))
    assert (word.diacritized, word.stage) == (expected, "user")


@pytest.mark.parametrize("mode", ["context", "cascade"])
def test_an_entry_applies_at_once_and_until_it_is_removed(user_db, mode):
    reader, writer = Diacritizer(user_db=user_db, mode=mode), Diacritizer(user_db=user_db)
    before = reader.diacritize("سافرت إلى لندن")
    writer.add_entry("لُنْدُنْ")
    assert reader.diacritize("سافرت إلى لندن").endswith("لُنْدُنْ")
    writer.user_lexicon.remove_entry("لُنْدُنْ")
    assert reader.diacritize("سافرت إلى لندن") == before


def test_a_known_word_keeps_its_own_declension(learner, forms):
    learner.add_entry("كِتَاب")
    assert forms(learner, "بكتاب") == {"بِكِتَابٍ", "بِكِتَابِ"}


@pytest.mark.parametrize(
    ("entry", "pos", "text", "expected"),
    [
        ("لَد", None, "في بلد بعيد", "بَلَد"),
        ("رِيم", "proper_noun", "هذا رجل كريم", "كَرِيم"),
        ("عَلِيّ", None, "جلس على الكرسي", "عَلَى"),
        ("عَلَم", "proper_noun", "طلب العلم فريضة", "الْعِلْم"),
        ("زُور", None, "قال الوزير", "الْوَزِير"),
        ("جُود", None, "أنكر وجود الخطر", "وُجُود"),
    ],
)
def test_an_entry_spares_words_that_only_look_like_it(learner, entry, pos, text, expected):
    learner.add_entry(entry, pos=pos)
    assert expected in learner.diacritize(text)


def test_context_chooses_between_entries_and_typed_marks_win(learner, forms):
    learner.add_entry("عَمَّان")
    learner.add_entry("عُمَان")
    assert forms(learner, "بعمان") == {"بِعَمَّانَ", "بِعُمَانَ"}
    assert learner.diacritize("بعُمان") == "بِعُمَانَ"
    assert learner.diacritize("بعِمان").startswith("بِعِ")


def test_a_phrase_holds_only_as_a_whole(learner, forms):
    alone = learner.diacritize("رأس الجبل")
    learner.add_entry("رُأْسُ الْخُيْمَةِ")
    assert learner.diacritize("وبرأس الخيمة") == "وَبِرُأْسِ الْخُيْمَةِ"
    assert forms(learner, "رأس الخيمة") == {"رُأْسُ", "رُأْسَ", "رُأْسِ"}
    assert [x.stage for x in learner.analyze("رأس الخيمة")] == ["user", "user"]
    assert learner.diacritize("رأس الجبل") == alone
    assert "خُيْ" not in learner.diacritize("الخيمة\nرأس. الخيمة\nمترأس الخيمة")


def test_analyze_shows_the_details_of_an_entry(learner):
    learner.add_entry("زُخْلُوب", pos="Proper noun", root="زخلب", pattern="فُعْلُول")
    (word,) = learner.analyze("وزخلوب")
    assert (word.prefix, word.stem, word.lemma) == ("و", "زخلوب", "زُخْلُوب")
    assert (word.pos, word.root, word.pattern) == ("proper_noun", "زخلب", "فُعْلُول")


def test_one_form_is_one_entry_however_it_is_typed(learner):
    learner.add_entry(" \u200fعَمَّان ")
    learner.add_entry(unicodedata.normalize("NFC", "عَمَّان"), pos="proper_noun")
    learner.add_entry("عَمّان", pos="noun")
    assert learner.user_lexicon.entries() == [Entry("عَمّان", "noun")]
    with pytest.raises(AfadError, match="With those letters it has: عَمّان"):
        learner.user_lexicon.remove_entry("عمان")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"diacritized": ""}, "not one Arabic word"),
        ({"diacritized": "Amman"}, "not one Arabic word"),
        ({"diacritized": "َعَمَّان"}, "not one Arabic word"),
        ({"diacritized": "عمان"}, "no vowel marks"),
        ({"diacritized": "مُحمَّد"}, r"lacks a vowel or a sukun on letter 2 \(ح\)"),
        ({"diacritized": "عَُمَّان"}, "two vowels"),
        ({"diacritized": "عًمَّان"}, "cannot stand on letter 1"),
        ({"diacritized": "عَمّْان"}, "cannot stand on letter 2"),
        ({"diacritized": "عَمَّاُن"}, "cannot stand on letter 3"),
        ({"diacritized": "عَمَّان " * 99}, "200 characters at most"),
        ({"diacritized": None}, "must be a string"),
        ({"diacritized": "عَمَّان", "pos": "city"}, "must be one of proper_noun"),
        ({"diacritized": "عَمَّان", "root": "=1+1"}, "root must be in Arabic"),
    ],
)
def test_a_bad_entry_is_refused(diacritizer, fields, cause):
    with pytest.raises(AfadError, match=cause):
        diacritizer.add_entry(**fields)


def test_any_accepted_entry_is_read_back_with_its_own_letters(learner):
    letter = st.tuples(st.sampled_from(LETTERS), st.sampled_from([*"َُِْ" * 3, *MARKS, "", "َّ"]))

    @given(st.lists(letter, min_size=2, max_size=4), st.sampled_from([None, "noun", "verb"]))
    def check(letters, pos):
        word = "".join(map("".join, letters))
        try:
            learner.add_entry(word, pos=pos)
        except afad.errors.InputError:
            return
        text = f"{bare(word)} وبال{bare(word)} {bare(word)}ها"
        assert bare(learner.diacritize(text)) == text
        assert learner.analyze(text)[0].stage == "user"

    check()


def test_reading_creates_nothing(learner, user_db):
    learner.analyze("ذهب الولد")
    assert learner.user_lexicon.entries() == learner.user_lexicon.corrections() == []
    with pytest.raises(AfadError, match="no correction to undo"):
        learner.user_lexicon.undo()
    assert not user_db.parent.exists()


def test_a_pickled_diacritizer_keeps_its_lexicon(learner):
    learner.add_entry("زُخْلُوبْ")
    assert pickle.loads(pickle.dumps(learner)).diacritize("زخلوب") == "زُخْلُوبْ"


def test_the_plain_functions_follow_the_variable(tmp_path, monkeypatch):
    monkeypatch.setenv("AFAD_USER_DB", str(tmp_path / "a"))
    afad.add_entry("زُخْلُوبْ")
    monkeypatch.setenv("AFAD_USER_DB", f"sqlite:///{tmp_path / 'b'}")
    assert afad.analyze("زخلوب")[0].stage != "user"
    afad.correct("زخلوب", 0, "زِخْلَوْبْ")
    assert afad.diacritize("زخلوب") == "زِخْلَوْبْ"
    monkeypatch.setenv("AFAD_USER_DB", str(tmp_path / "a"))
    assert afad.diacritize("زخلوب") == "زُخْلُوبْ"
