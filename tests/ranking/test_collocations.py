import shutil

import numpy as np
import pytest

from afad import Diacritizer
from afad.ranking.batch import Batch
from afad.ranking.collocations import Collocations, pack, pair_keys
from afad.ranking.context import ContextRanking
from afad.script.marks import LABEL_COUNT
from afad.script.writer import spell
from afad.stages.lexical import Lexical
from afad.training import corpus
from afad.training.lexicon.ngrams import build_ngrams
from afad.training.recipe import Source
from afad.word_types import WordTypes
from lexicon_db.lexicon import SHIPPED_LEXICON, Lexicon
from lexicon_db.ngrams import read_collocations


@pytest.fixture(scope="module")
def counted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("counted")
    lines = ["رَفَعَ عَلَمَ بَلَدِهِ", "دَرَسَ عِلْمَ الْفَلَكِ", "هَذَا عَلَمٌ"] * 5
    build_ngrams(folder, [Source(corpus.encode(folder, lines))], Lexicon())
    return Collocations(read_collocations(folder))


def ranked(lines, collocations):
    batch = Batch.of(WordTypes([Lexical(Lexicon())]).lines([line.split() for line in lines]))
    undecided = np.zeros((len(batch.spelling), LABEL_COUNT), np.float32)
    return ContextRanking(batch, undecided, collocations).readings


@pytest.mark.parametrize(
    ("lines", "place", "expected"),
    [
        (["رفع علم الدار"], 1, "عَلَمَ"),
        (["أحب علم الفلك"], 1, "عِلْمَ"),
    ],
)
def test_a_neighbour_in_the_line_decides_where_the_network_cannot(counted, lines, place, expected):
    assert spell("علم", ranked(lines, counted)[place]) == expected


@pytest.mark.parametrize("lines", [["أحب علم", "الفلك"], ["رفع", "علم"]])
def test_neither_another_line_nor_the_edge_is_evidence(counted, lines):
    assert ranked(lines, counted) == ranked(lines, Collocations())


def test_a_full_table_keeps_the_pairs_that_are_worth_most():
    words = np.arange(1000, dtype=np.uint64)
    keys = pair_keys(words, words, words, follows=False)
    table = Collocations(pack(keys, np.full(1000, 3.0), words.astype(float), most=400))
    found = table.strength(words, words, words, words)
    assert (found[-20:] == 3).all()
    assert not found[:20].any()


def test_a_lexicon_of_ones_own_needs_no_collocations(tmp_path):
    own = shutil.copy(SHIPPED_LEXICON, tmp_path)
    assert Diacritizer(lexicon=own).diacritize("ذهب الولد") == "ذَهَبَ الْوَلَدُ"
