from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from afad.documents.alignment import divide


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("ك|ت|ب", "كَ|تَ|بَ"),
        ("كت|َ|ب", "كَتّ|َ|بَ"),
        ("كُ|تُبٌ", "كَ|تَبَ"),
        ("كت|ُ|ب", "كَتَ||بَ"),
        ("ا|حمد و|3| كتب", "أَ|حْمَدُ وَ|ثَلَاثَةُ| كُتُبٍ"),
        ("عام |19|90| كان", "عَامَ |أَلْفٍ وَتِسْعِمِئَةٍ وَتِسْعِينَ|| كَانَ"),
        ("3|&|4", "ثلاثة|&|أربعة"),
    ],
)
def test_cuts_follow_their_letters(old, new):
    cuts = [len("".join(old.split("|")[:i])) for i in range(1, old.count("|") + 1)]
    assert divide(old.replace("|", ""), new.replace("|", ""), cuts) == new.split("|")


@given(st.text("ابَّ 3%", min_size=2), st.text("أابَُ 3"), st.data())
def test_no_text_is_lost(old, new, data):
    cuts = sorted(data.draw(st.sets(st.integers(1, len(old) - 1))))
    parts = divide(old, new, cuts)
    assert ("".join(parts), len(parts)) == (new, len(cuts) + 1)


def test_cuts_do_not_drift_in_a_long_passage_that_repeats_itself():
    old, new = ["في ", "3.5", " من. "] * 300, ["في ", "ثلاثة فاصلة خمسة", " من. "] * 300
    cuts = list(accumulate(map(len, old[:-1])))
    assert divide("".join(old), "".join(new), cuts) == new
