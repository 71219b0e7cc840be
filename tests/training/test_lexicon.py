from collections import Counter
from pathlib import Path

import pytest

from afad import Diacritizer
from afad.morphology.stems import unpack_endings
from afad.script.writer import spell
from afad.stages.candidates import Candidates
from afad.stages.grammar import Grammar
from afad.training import corpus
from afad.training.lexicon import alkhalil, build
from afad.training.lexicon.harvest import harvested_stems
from afad.training.lexicon.words import count_readings, word_rows
from afad.training.recipe import Source, load_sources
from lexicon_db.lexicon import Lexicon

LISTS = Path(__file__).parents[2] / "data" / "lexicon"


def seen_in(line, weight):
    return count_readings([Source(corpus.encode(Path(), [line]), weight)])


def test_the_whole_build_on_a_small_corpus(vocalized, tmp_path, monkeypatch):
    monkeypatch.setattr(alkhalil, "stem_counts", lambda: {("ولد", b"\1\1", False): 5})
    path = tmp_path / "lexicon.sqlite"
    plain = corpus.encode(Path(), ["عاد جورج الى المدرسة"] * 2)
    build.build_lexicon(path, LISTS, load_sources([vocalized]), [plain], lambda _: None)

    own = Diacritizer(lexicon=path, mode="cascade")
    assert own.diacritize("ذهب الولد إلى المدرسة") == "ذَهَبَ الْوَلَدُ إِلَى الْمَدْرَسَةِ"
    (word,) = own.analyze("وبمدرستهم")
    assert (word.diacritized, word.root) == ("وَبِمَدْرَسَتِهِمْ", "درس")


@pytest.mark.parametrize(
    ("word", "form"),
    [("الزُّغْبُوطِ", "زُغْبُوطٌ"), ("الْغُوغْلِزِيَّةُ", "غُوغْلِزِيُّونَ"), ("غِرُوزْبِرْغْ", "غِرُوزْبِرْغْ")],
)
def test_a_word_that_recurs_becomes_a_stem(word, form):
    grammar = Grammar(Lexicon())
    assert not list(harvested_stems(grammar, seen_in(word, 1)))
    assert form in {
        spell(stem.spelling, stem.reading + bytes([last]))
        for stem in harvested_stems(grammar, seen_in(word, 50))
        for last, _ in unpack_endings(stem.endings)
    }


def test_counts_join_the_analyses_and_typos_are_dropped():
    seen = seen_in("كَتَبَ " * 1000 + "كِتِبِ", 1)
    (row,) = word_rows(Grammar(Lexicon()), seen, Counter())
    found = Candidates(row["lemma"], row["readings"], row["facts"]).unpack()
    counts = {spell("كتب", x.reading): x.seen for x in found}
    assert counts["كَتَبَ"] == pytest.approx(1000, rel=0.05)
    assert counts["كُتُبٌ"] == 0
    assert "كِتِبِ" not in counts
