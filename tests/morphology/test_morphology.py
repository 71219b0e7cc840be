import pytest

from afad.morphology.inflection import Declension, decline
from afad.morphology.patterns import PatternMatcher
from afad.morphology.stems import unpack_endings
from afad.script.codec import read_word
from afad.script.marks import bare
from afad.script.writer import spell
from afad.stages.grammar import Grammar
from lexicon_db.lexicon import Lexicon


@pytest.fixture(scope="module")
def lexicon():
    return Lexicon()


def readings(lexicon, word):
    return {spell(word, x.reading) for x in Grammar(lexicon).analyze([word]).get(word, [])}


@pytest.mark.parametrize(
    "word",
    [
        "وَبِالشَّمْسِ",
        "لِلَّيْلِ",
        "الِاسْتِقْلَالُ",
        "مَدْرَسَتُهَا",
        "مُسْتَوَاهُ",
        "أَصْدِقَاؤُهُمْ",
        "بِأَصْدِقَائِهِمْ",
        "كَتَبُوهُ",
        "فَسَيَكْتُبُونَهَا",
        "كِتَابِي",
        "عَلَيْهِمْ",
        "وَلِلَّذِينَ",
        "الْآخَرِينَ",
    ],
)
def test_clitics_join_with_their_changes(lexicon, word):
    assert word in readings(lexicon, bare(word))


@pytest.mark.parametrize("word", ["بِالْقَلَمُ", "الْقَلَمٌ", "أَصْدِقَاؤِهِمْ", "سُأِلَ", "سَيَكْتُبْ"])
def test_ungrammatical_readings_are_not_proposed(lexicon, word):
    found = readings(lexicon, bare(word))
    assert found
    assert word not in found


@pytest.mark.parametrize(
    ("stem", "root"),
    [
        ("استخرج", "خرج"),
        ("قال", "قول"),
        ("يرمون", "رمي"),
        ("اتصل", "وصل"),
        ("مد", "مدد"),
        ("مسؤول", "سءل"),
        ("آكل", "ءكل"),
        ("يدحرج", "دحرج"),
    ],
)
def test_pattern_matching_restores_hidden_radicals(lexicon, stem, root):
    assert root in {match.stem.root for match in PatternMatcher(lexicon).match([stem])[stem]}


def test_a_stem_that_is_not_listed_is_matched_live(lexicon):
    assert not lexicon.stems(["تدحرجتما"])
    assert "وَتَدَحْرَجْتُمَا" in readings(lexicon, "وتدحرجتما")


def test_a_missing_hamza_is_read(lexicon):
    _, reading = read_word("أَكْرَمَ")
    assert reading in {x.reading for x in Grammar(lexicon).analyze(["اكرم"])["اكرم"]}


@pytest.mark.parametrize(
    ("lemma", "declension", "forms"),
    [
        ("جُونْ", Declension.FOREIGN, {"جُونْ"}),
        ("دِمَشْق", Declension.DIPTOTE, {"دِمَشْقُ", "دِمَشْقَ"}),
        ("زَيْد", Declension.TRIPTOTE, {"زَيْدٌ", "زَيْدًا", "زَيْدٍ", "زَيْدُ", "زَيْدَ", "زَيْدِ"}),
        ("زيد", Declension.TRIPTOTE, set()),
    ],
)
def test_declensions(lemma, declension, forms):
    assert forms == {
        spell(stem.spelling, stem.reading + bytes([last]))
        for stem in decline(lemma, declension, 1.0)
        for last, _ in unpack_endings(stem.endings)
    }
