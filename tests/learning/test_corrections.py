import pytest

from afad import AfadError, Correction, Diacritizer
from afad.script.marks import SHADDA, bare

FLAG = "رأيت العلم أمس"


@pytest.mark.parametrize("mode", ["context", "cascade"])
@pytest.mark.parametrize("form", ["الْعَلَمَ", "الْعِلْمَ", "الْعُلُمِ"])
def test_the_same_context_gives_the_corrected_form(learner, user_db, mode, form):
    reader = Diacritizer(user_db=user_db, mode=mode)
    reader.diacritize(FLAG)
    learner.correct(FLAG, 1, form)
    for text, index in (FLAG, 1), (f"نعم. {FLAG}!", 2), (f"قال إني {FLAG} هناك", 3):
        word = reader.analyze(text)[index]
        assert (word.diacritized, word.stage) == (form, "user")
        assert form in reader.diacritize(text)


def test_the_latest_correction_wins_until_it_is_undone(learner):
    before = learner.diacritize(FLAG)
    first = learner.correct(f"Hi, 12 نعم.\nنعم! {FLAG}. لا", 3, "الْعُلُمَ")
    second = learner.correct("رَأَيْتُ الْعُلُمَ أَمْسِ", 1, "الْعَلَمَ")
    assert first == Correction(1, f"{FLAG}.", 1, "الْعُلُمَ")
    assert learner.user_lexicon.corrections() == [first, second]
    assert "الْعَلَمَ" in learner.diacritize(FLAG)
    assert learner.user_lexicon.undo() == second
    assert "الْعُلُمَ" in learner.diacritize(FLAG)
    assert learner.user_lexicon.undo(first.id) == first
    assert learner.diacritize(FLAG) == before
    with pytest.raises(AfadError, match="no correction 1"):
        learner.user_lexicon.undo(first.id)


def test_typed_marks_win_over_a_correction(learner):
    learner.correct(FLAG, 1, "الْعَلَمَ")
    assert "الْعِلْم" in learner.diacritize("رأيت العِلْم أمس")


def test_each_occurrence_in_a_sentence_has_its_own_correction(learner):
    for index, form in enumerate(["ذَهَبَ", "ذَهَبُ", "ذَهَبٍ"]):
        learner.correct("ذهب ذهب ذهب", index, form)
    assert learner.diacritize("ذهب ذهب ذهب") == "ذَهَبَ ذَهَبُ ذَهَبٍ"


@pytest.mark.parametrize(
    ("corrected", "elsewhere"),
    [
        ("بِكُرْزَاخُوفْ", ["كُرْزَاخُوفْ", "وَلِكُرْزَاخُوفْ"]),
        ("بِتْشِرْنُوخِينْ", ["تْشِرْنُوخِينْ"]),
        ("بِلِينْكُوخْ", ["وَبِلِينْكُوخْ"]),
        ("طُرْغَيْشُ", ["وَبِطُرْغَيْشَ"]),
        ("طُرْغَيْش", ["وَبِطُرْغَيْشَ"]),
        ("طُرْغَيْشًا", ["بِالطُّرْغَيْشِ"]),
        ("وَالطُّرْغَيْشَةُ", ["لِطُرْغَيْشَتِهِمْ"]),
        ("طُرْغَيْشُهَا", ["لِلطُّرْغَيْشِ"]),
        ("لُنْدُنْ", ["بِلُنْدُنْ"]),
    ],
)
def test_a_name_or_an_unknown_word_is_learned_for_every_sentence(learner, corrected, elsewhere):
    learner.correct(f"ذكرنا {bare(corrected)} أمس", 1, corrected)
    assert [learner.diacritize(bare(x)) for x in elsewhere] == elsewhere


@pytest.mark.parametrize(
    ("text", "index", "form"),
    [
        (FLAG, 1, "الْعَلَمَ"),
        (FLAG, 1, "الْعُلُمَ"),
        ("في ذهب", 1, "ذُهِبَ"),
        ("وصل الولد", 1, "الْوَلَدِ"),
        ("قرأ كتابه", 1, "كِتَابِهِ"),
        ("جاء محمد", 1, "مُحَمَّدَ"),
    ],
)
def test_an_ambiguous_word_or_an_ending_does_not_spill(learner, text, index, form):
    others = "طلب العلم فريضة. ذهب الولد إلى المدرسة. في ذهب المرأة زكاة. كتابه جديد. قال محمد ذلك"
    before = learner.analyze(others)
    learner.correct(text, index, form)
    assert learner.analyze(others) == before


def test_an_ambiguous_stem_holds_in_a_sentence_on_the_same_subject(learner):
    learner.correct("رفع الجندي هذا العلم فوق السارية", 3, "الْعُلُمَ")
    assert "الْعُلُم" in learner.diacritize("عند السارية يقف الجندي مع العلم")


def test_an_entry_wins_over_a_name_learned_in_another_sentence(learner):
    learner.add_entry("زُخْلُوبْ")
    learner.correct("وصل زخلوب", 1, "زِخْلَوْبْ")
    assert learner.diacritize("وصل زخلوب").endswith("زِخْلَوْبْ")
    assert learner.diacritize("زخلوب هنا").startswith("زُخْلُوبْ")


def test_context_supplies_an_ending_that_is_left_out(learner, forms):
    learner.correct("مررت بالعلم", 1, "بالعَلَم")
    word = learner.analyze("مررت بالعلم")[1]
    assert (word.diacritized, word.stage) == ("بِالْعَلَمِ", "user")
    learner.correct("هذا عام", 1, "عَامّ")
    assert all(x.startswith("عَامّ") and len(x) == 6 for x in forms(learner, "هذا عام", 1))


def test_a_chosen_sukun_takes_no_helping_vowel(learner):
    learner.correct("سألت عن الولد", 1, "عَنْ")
    assert " عَنْ " in learner.diacritize("سألت عن الولد")


@pytest.mark.parametrize(
    ("text", "index", "form", "cause"),
    [
        (FLAG, 3, "أَمْسِ", "no word 3: its Arabic words are 0 to 2"),
        (FLAG, -1, "أَمْسِ", "no word -1"),
        (FLAG, "1", "الْعَلَمَ", "whole number"),
        ("hello", 0, "الْعَلَمَ", "no Arabic words"),
        (FLAG, 1, "الْقَلَمَ", "Word 1 is العلم, but الْقَلَمَ has other letters"),
        (FLAG, 1, "العلم", "no vowel marks"),
        (FLAG, 1, "الْعَُلَمَ", "two vowels"),
        (FLAG, 1, "الْعَلَمَ أَمْسِ", "not one Arabic word"),
        ("هٰذا", 0, "هَذَا", "leaves alone"),
        (b"x", 0, "هَذَا", "Expected a string"),
    ],
)
def test_a_bad_correction_is_refused(diacritizer, text, index, form, cause):
    with pytest.raises(AfadError, match=cause):
        diacritizer.correct(text, index, form)


def test_any_text_can_stand_around_a_correction(learner):
    text = "\ud800 \0 ١٢ a@b.c العلم " + "، كلمة" * 300
    learner.correct(text, 0, "الْعُلُمَ")
    assert "الْعُلُمَ" in learner.diacritize(text)


def test_a_proofread_text_is_given_back_and_exported(learner):
    sentences = ["ذَهَبُ الْوَلَدِ كَثِيرٌ.", "وَصَلَ كُرْزَاخُوفْ مِنَ الْبَيْتِ؟", "كُتُبٌ"]
    text = "{} {}\r\n\r\n{}".format(*sentences)
    assert [x.diacritized for x in learner.learn(text)] == sentences
    assert learner.diacritize(bare(text)) == text
    assert learner.diacritize("لكرزاخوف") == "لِكُرْزَاخُوفْ"
    assert learner.learn(text) == []
    assert list(learner.corrected_sentences()) == sentences
    with pytest.raises(AfadError, match="no vowel marks"):
        learner.learn(bare(text))


def test_any_alternative_can_be_chosen_even_where_a_hamza_is_missing(learner):
    text = "قال ان الاهداف في اوروبا"
    for index, word in enumerate(learner.analyze(text)):
        for form, _ in word.alternatives[:3]:
            learner.correct(text, index, form)
            assert learner.analyze(text)[index].diacritized == form


@pytest.mark.parametrize("mode", ["context", "cascade"])
@pytest.mark.parametrize("corrected", [0, 4, 6], ids=["before", "after", "next sentence"])
def test_a_later_correction_leaves_a_corrected_passage_as_it_was(user_db, mode, corrected):
    learner = Diacritizer(user_db=user_db, mode=mode)
    passage = f"قال {FLAG} هناك. ثم خرج الناس."
    learner.correct(passage, corrected, learner.analyze(passage)[corrected].diacritized)
    before = learner.analyze(passage)
    learner.correct(FLAG, 1, "الْعُلُمِ")
    assert learner.analyze(passage) == before
    assert "الْعُلُمِ" in learner.diacritize(f"قال {FLAG} هنا. ثم خرج الناس.")
    learner.correct(passage, 0, "قَالَ")  # back at work on it
    assert "الْعُلُمِ" in learner.diacritize(passage)


@pytest.mark.parametrize("mode", ["context", "cascade"])
@pytest.mark.parametrize("corrected", [0, 3])
@pytest.mark.parametrize("name", ["كُرْزَاخُوفْ", "لُنْدُنْ", "طُرْغَيْشُ"])
def test_a_later_name_reaches_a_corrected_sentence(user_db, mode, corrected, name):
    learner = Diacritizer(user_db=user_db, mode=mode)
    text = f"مررت ب{bare(name)} في الصباح"
    learner.correct(text, corrected, learner.analyze(text)[corrected].diacritized)
    learner.correct(f"هذه {bare(name)}", 1, name)
    word = learner.analyze(text)[1]
    assert (word.diacritized, word.stage) == ("بِ" + name.replace("شُ", "شَ"), "user")


def test_a_later_name_does_not_sway_the_other_words_of_a_corrected_sentence(learner):
    text = "زار كرزاخوف مصنع الورق وكتب تقريرا"
    learner.correct(text, 0, "زَارَ")
    before = learner.analyze(text)
    learner.correct("وصل كرزاخوف", 1, "كُرُزَّاخُوفْ")
    after = learner.analyze(text)
    assert after[1].diacritized == "كُرُزَّاخُوفْ"
    assert after[2:] == before[2:]


@pytest.mark.parametrize(
    ("text", "form", "others"),
    [
        ("سافر الإثنين مساء", "الْإِثْنَيْنَ", "يوم الإثنين عطلة"),
        ("رأيت نجما لامعا", "نَجْمَا", "اكتشفوا نجما بعيدا"),
        ("تحدث المصري طويلا", "الْمِصْرِي", "فاز الفريق المصري"),
        ("رأى كتابه أمس", "كِتَابَهْ", "قرأ كتابه"),
    ],
)
def test_an_ending_is_not_learned_as_a_stem(learner, text, form, others):
    before = learner.analyze(others)
    learner.correct(text, 1, form)
    assert learner.analyze(text)[1].diacritized == form
    assert learner.analyze(others) == before


def test_the_mood_of_a_verb_does_not_travel_with_its_stem(learner, forms):
    learner.correct("لم يكتب درسه", 1, "يَكْتُبْ")
    learner.correct("لم يكتب درسه", 1, "يُكْتَبْ")
    assert "يُكْتَبُ" in forms(learner, "هكذا يكتب درسه", 1)


def test_a_dotless_yeh_takes_the_shadda_that_it_is_given(learner):
    form = "إِلَى" + SHADDA + "\N{ARABIC FATHA}"
    learner.correct("نظر إلى وقال", 1, form)
    assert learner.analyze("نظر إلى وقال")[1].diacritized == form


def test_a_surname_takes_prefixes_but_no_pronoun(learner):
    before = learner.analyze("زخلوبيك")
    learner.correct("قال الزخلوبي", 1, "الزُّخْلُوبِي")
    assert learner.diacritize("وللزخلوبي") == "وَلِلزُّخْلُوبِي"
    assert learner.analyze("زخلوبيك") == before


def test_a_learned_name_does_not_sway_the_words_around_it(tmp_path):
    afad, text = Diacritizer(user_db=tmp_path / "user"), "جاء ليخلف المدير السابق سعيد زرنبقا"
    before = afad.analyze(text)
    afad.correct("وصل زرنبقا أمس", 1, "زُرُنْبُقَا")
    after = afad.analyze(text)
    assert after[-1].diacritized == "زُرُنْبُقَا"
    assert [x.diacritized for x in after[:-1]] == [x.diacritized for x in before[:-1]]
    assert [x.confidence for x in after[:-2]] == [x.confidence for x in before[:-2]]
