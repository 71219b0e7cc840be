"""Inputs made of the pieces that mean something to a reader: random bytes would reach little."""

from hypothesis import strategies as st

ARABIC = [
    *("ب", "باب", "الباب", "كتب", "في", "من", "الله", "لا", "ان", "بَابٌ", "مِنَ", "عَمَّان", "كتاباً"),
    *"اأإآىةءوين\u064b\u064e\u064f\u0650\u0651\u0652\u0653\u0654\u0670\u0671\u06d6",
    *"ـیکﻻﻷﺑﷲﷺﳲﹰ\u200d\u200f\ufeff",
    *("3", "٢١", "1,000", "2.5", "²", "%", "/", ".", "،", "@", "#", "www.", "a", "é", "😀"),
    *(" ", " ", " ", "\t", "\n", "\n", "\r\n", "\r", "\x85", "\u2028", "\xa0"),
]
HOSTILE = ["\0", "\x1b", "\ud800", "\udcff", "\uffff"]


def made_of(pieces, most=20):
    return st.lists(st.sampled_from(pieces), max_size=most).map("".join)


texts = made_of(ARABIC + HOSTILE)
words = made_of(ARABIC[:44], 5).filter(bool)
options = st.fixed_dictionaries(
    {},
    optional={
        "style": st.sampled_from(["full", "light", "ambiguous", "tashkeela"]),
        "endings": st.sampled_from(["all", "none", "pausal"]),
        "min_confidence": st.floats(0, 1),
        **dict.fromkeys(["discard_marks", "restore_hamzas", "spell_numbers"], st.booleans()),
    },
)


@st.composite
def damaged(draw, data):
    """The bytes with a few runs replaced, removed or inserted."""
    data = bytearray(data)
    for _ in range(draw(st.integers(1, 3))):
        start, new = draw(st.integers(0, len(data))), draw(st.binary(max_size=4))
        data[start : start + draw(st.sampled_from([len(new), len(new), 0, 9]))] = new
    return bytes(data)
