import re
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from afad import AfadError
from afad.script.marks import MARKS, bare
from afad.styles import strip
from afad.styles.options import Endings, Marks

PIECES = [
    *["كتابه", "من", "البيت", "عُلم", "حقّ", "كتاباً", "إلى", "ﻻ", "مـــدرسة", "ٱلله", "ان", "و", "ب"],
    *[" ", " ", " ", "\n", "،", ".", "3", "٢٥", "%", ":", "(", "x", "http://a.b/كَتب", "ا", "عام"],
    *MARKS,
]
texts = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
styles = st.fixed_dictionaries(
    {
        "style": st.sampled_from(get_args(Marks)),
        "endings": st.sampled_from(get_args(Endings)),
        "min_confidence": st.sampled_from([0, 0.8]),
    }
)
TWO_VOWELS = re.compile("[\u064b-\u0650\u0652]\u0651?[\u064b-\u0650\u0652]")


@given(texts, styles)
def test_every_style_only_inserts_marks(diacritizer, text, options):
    result = diacritizer.diacritize(text, **options)
    assert bare(result) == bare(text)
    rest = iter(result)
    assert all(character in rest for character in text)
    assert TWO_VOWELS.search(text) or not TWO_VOWELS.search(result)


@given(st.lists(texts, max_size=3), styles)
def test_all_options_together_give_one_result_in_any_batch(diacritizer, batch, options):
    options |= {"discard_marks": True, "restore_hamzas": True, "spell_numbers": True}
    alone = [diacritizer.diacritize(text, **options) for text in batch]
    assert list(diacritizer.diacritize_many(batch, **options)) == alone
    assert [x.count("\n") for x in alone] == [x.count("\n") for x in batch]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "مِنَ الْبَيْتِ إِلَى الْمَدْرَسَةِ، فِي الطَّرِيقِ"),
        ({"style": "light"}, "مِنَ البَيتِ إلى المَدرَسةِ، في الطَّريقِ"),
        ({"style": "tashkeela"}, "مِنْ الْبَيْتِ إلَى الْمَدْرَسَةِ، فِي الطَّرِيقِ"),
        ({"style": "ambiguous"}, "من البيت إلى المدرسة، في الطريق"),
        ({"endings": "none"}, "مِنَ الْبَيْت إِلَى الْمَدْرَسَة، فِي الطَّرِيق"),
        ({"endings": "pausal"}, "مِنَ الْبَيْتِ إِلَى الْمَدْرَسَةْ، فِي الطَّرِيقْ"),
    ],
)
def test_options(diacritizer, options, expected):
    assert diacritizer.diacritize(bare(expected), **options) == expected


@pytest.mark.parametrize("endings", ["none", "pausal"])
def test_a_typed_ending_stays(diacritizer, endings):
    assert diacritizer.diacritize("في البيتِ", endings=endings) == "فِي الْبَيْتِ"


def test_words_below_the_confidence_threshold_stay_bare(diacritizer):
    text = "علم الرجل في البيت أن من جد وجد"
    words = diacritizer.analyze(text)
    threshold = sorted(word.confidence for word in words)[len(words) // 2]
    expected = [x.diacritized if x.confidence >= threshold else x.text for x in words]
    assert diacritizer.diacritize(text, min_confidence=threshold).split() == expected
    assert set(expected) & set(text.split())


def test_discarding_marks_starts_again(diacritizer):
    assert diacritizer.diacritize("فُي البُيتُ", discard_marks=True) == "فِي الْبَيْتِ"


@pytest.mark.parametrize("text", ["http://example.org/كَتَبَ", "بِسْمِ ٱللَّهِ"])
def test_discarding_spares_addresses_and_quranic_spelling(diacritizer, text):
    assert diacritizer.diacritize(text, discard_marks=True) == text


def test_strip():
    assert strip("هَٰذَا حَقٌّ، سا\u0654ل café\r\n") == "هذا حق، سا\u0654ل café\r\n"
    with pytest.raises(AfadError, match="bytes"):
        strip(b"")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1256"])
def test_the_strip_command_keeps_encoding_and_line_ends(afad, tmp_path, encoding):
    text = "ذَهَبَ الْوَلَدُ إِلَى الْمَدْرَسَةِ\r\nفِي الْبَيْتِ"
    path = tmp_path / "marked.txt"
    path.write_bytes(text.encode(encoding))
    assert afad("strip", path, "-o", path).returncode == 0
    assert path.read_bytes() == bare(text).encode(encoding)
