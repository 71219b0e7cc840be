import numpy as np
import pytest

from afad.morphology import tags as t
from afad.ranking.batch import Batch
from afad.ranking.collocations import Collocations
from afad.ranking.context import ContextRanking
from afad.script.codec import read_word
from afad.script.marks import LABEL_COUNT, bare
from afad.script.tokens import parse
from afad.script.writer import spell
from afad.stages.candidates import Candidates, Proposal
from afad.word_types import WordType

NOUN = t.NOMINAL | t.NOUN


def word(*options):
    """A word type whose readings only differ by their counts."""
    proposals = [Proposal(read_word(text)[1], tags, seen=seen) for text, tags, seen in options]
    return WordType(parse(bare(options[0][0])), Candidates.pack(proposals))


@pytest.mark.parametrize(
    ("line_break", "expected"), [(False, ["فُتِحَ", "الْبَابُ"]), (True, ["فُتِحَ", "الْبَابِ"])]
)
def test_a_verb_is_not_followed_by_a_genitive_in_its_line(line_break, expected):
    first = word(("فُتِحَ", t.PERFECT, 900), ("فَتْحُ", NOUN | t.NOMINATIVE | t.CONSTRUCT, 1))
    second = word(("الْبَابِ", NOUN | t.GENITIVE, 20), ("الْبَابُ", NOUN | t.NOMINATIVE, 10))
    log_probabilities = np.zeros((8, LABEL_COUNT), np.float32)
    lines = [[first], [second]] if line_break else [[first, second]]
    ranking = ContextRanking(Batch.of(lines), log_probabilities, Collocations())
    assert list(map(spell, ["فتح", "الباب"], ranking.readings)) == expected
    assert ranking.alternatives(1)[0][0] == ranking.readings[1]
