import pytest

from afad import Diacritizer


@pytest.fixture(scope="module")
def cascade():
    return Diacritizer(mode="cascade")


def test_a_pair_that_was_never_seen_agrees_in_case(cascade):
    assert cascade.diacritize("في المرصد البنفسجي") == "فِي الْمَرْصَدِ الْبَنَفْسَجِيِّ"


def test_a_common_phrase(cascade):
    assert cascade.diacritize("رضي الله عنه") == "رَضِيَ اللَّهُ عَنْهُ"


def test_leftovers_go_to_the_attention_model(cascade):
    words = cascade.analyze("في المدينة غروزفينوفسكي")
    assert [word.stage for word in words] == ["closed_list", "morphology", "attention"]
