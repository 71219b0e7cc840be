"""What holds for any text, in both modes."""

import re
import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from afad import Diacritizer
from afad.script.marks import LETTERS, MARKS, bare

WORDS = [
    "ذهب",
    "الولد",
    "إلى",
    "المدرسة",
    "من",
    "في",
    "كتابا",
    "جديدا",
    "قالت",
    "لم",
    "يكتبوا",
    "هم",
    "الذين",
    "وبالشمس",
    "عمرو",
    "مائة",
    "رأوا",
    "الاستقلال",
    "آمن",
    "هدى",
    "علي",
    "احمد",
    "سال",
    "جورج",
    "ستوكهولمسكي",
    "و",
    "بـ",
    "هـ",
    "الله",
    "كتب",
    "علم",
    "هو",
]
ODDITIES = [
    *[
        "ـ",
        "ی",
        "ک",
        "ﻻ",
        "ﻷ",
        "ﺏ",
        "ﷲ",
        "ٱ",
        "ے",
        "،",
        ".",
        "12",
        "٣",
        "a",
        "😀",
        "@",
        "#",
        "/",
        "www.",
        "ۛ",
    ],
    *"\u0654\u0655\u0670\u200c\u200f\ufeff\u00a0\r\n\t",
]
bare_words = st.sampled_from(WORDS) | st.text(LETTERS, min_size=1, max_size=9)
bare_lines = st.lists(bare_words, max_size=12).map(" ".join)
pieces = bare_words | st.sampled_from([*ODDITIES, *MARKS, *LETTERS, *" " * 20])
texts = st.lists(pieces, max_size=30).map("".join) | st.text()


@pytest.fixture(scope="module", params=["context", "cascade"])
def diacritizer(request):
    return Diacritizer(mode=request.param)


def only_adds_marks(before, after):
    return bool(
        re.fullmatch("".join(f"{re.escape(x)}[{MARKS}]*" for x in before), after, re.DOTALL)
    )


def random_lines(count):
    random = Random(0)
    return [" ".join(random.choices(WORDS, k=random.randint(1, 40))) for _ in range(count)]


@given(text=texts)
def test_only_marks_are_added_and_a_second_pass_adds_none(diacritizer, text):
    result = diacritizer.diacritize(text)
    assert only_adds_marks(text, result)
    assert diacritizer.diacritize(result) == result


@given(line=bare_lines)
def test_no_impossible_marks(diacritizer, line):
    result = diacritizer.diacritize(line)
    assert not re.search("[ًٌٍَُِْ]{2}|ّّ|ّْ", result), "two vowels on a letter"
    assert not re.search(f"[ًٌٍ](?![اىو]?[{MARKS}]?(?: |$))", result), "tanwin inside a word"
    assert not re.search("[اىآ]ْ|ُوْ|ِيْ", result), "a sukun on a long vowel"
    assert not re.search("(?:^| ).ّ", result), "a shadda on a first letter"


@given(line=bare_lines, data=st.data())
def test_typed_marks_get_no_second_vowel(diacritizer, line, data):
    typed = "".join(x + data.draw(st.sampled_from(["", "", "", *MARKS])) * (x != " ") for x in line)
    result = diacritizer.diacritize(typed)
    assert only_adds_marks(typed, result)
    assert not re.search("[ًٌٍَُِْ]ّ?[ًٌٍَُِْ]|ّّ", result)


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("قرأ الطالـــب الكتـاب", "قرأ الطالب الكتاب"),
        ("یکتب التلمیذ", "يكتب التلميذ"),
        ("قرا\u0654 المو\u0654لف", "قرأ المؤلف"),
        ("ﻛﺘﺐ ﺍﻟﺮﺟﻞ", "كتب الرجل"),
        ("في\u200f البيت\u00a0الكبير", "في البيت الكبير"),
    ],
)
def test_other_spellings_get_the_same_marks(diacritizer, typed, plain):
    marks = [re.findall(f"[{MARKS}]", diacritizer.diacritize(text)) for text in (typed, plain)]
    assert marks[0] == marks[1]


@pytest.mark.parametrize(
    "kept",
    [
        "https://example.org/مقال/جديد?q=كلمة",
        "www.example.org/صفحة",
        "example.org/صفحة",
        "سالم@example.org",
        "#يوم_القراءة",
        "C:\\ملفات\\كتاب.txt",
        "مِن رَّبِّهِمْ ۖ وَأُو۟لَٰٓئِكَ هُمُ ٱلْمُفْلِحُونَ",
        "ہے",
    ],
)
def test_addresses_and_quranic_spelling_are_left_alone(diacritizer, kept):
    assert diacritizer.diacritize(f"في {kept} هنا") == f"فِي {kept} هُنَا"


def test_a_line_is_the_same_alone_in_a_batch_and_in_threads(diacritizer):
    lines = random_lines(150)
    alone = [diacritizer.diacritize(line) for line in lines]
    fresh = Diacritizer(mode=diacritizer._settings["mode"], threads=2)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(fresh.diacritize, lines)) == alone
    assert list(diacritizer.diacritize_many(lines)) == alone
    assert diacritizer.diacritize("\r\n".join(lines)) == "\r\n".join(alone)


def test_confidence_does_not_depend_on_the_batch():
    lines = random_lines(60)
    together = [word.confidence for word in Diacritizer().analyze("\n".join(lines))]
    alone = Diacritizer()
    expected = [word.confidence for line in lines for word in alone.analyze(line)]
    assert together == pytest.approx(expected, abs=1e-6)


def test_the_command_gives_what_the_library_gives(afad):
    text = "\n".join(random_lines(40))
    assert afad("diacritize", stdin=text.encode()).stdout.decode() == Diacritizer().diacritize(text)


def test_an_endless_line_streams_in_flat_memory():
    results = Diacritizer().diacritize_stream(cycle([" ".join(WORDS * 100) + " "]))
    tracemalloc.start()
    try:
        sizes = [tracemalloc.get_traced_memory()[0] for _ in islice(results, 6)]
    finally:
        tracemalloc.stop()
    assert sizes[-1] < 1.5 * sizes[1]


@pytest.mark.parametrize("unit", ["ب", "بَ", "ـ", " ", "1", ".", "a", "@", "َ", "ب\u200c"])
def test_a_huge_token_survives(diacritizer, unit):
    text = unit * 70_000
    assert bare(diacritizer.diacritize(text)) == bare(text)


def test_no_network_no_telemetry_and_no_torch():
    script = """
import os, sys
sys.addaudithook(lambda event, _: event == "socket.connect" and os._exit(3))
import afad
afad.diacritize("زار غروزفينوفسكي المدينة")
assert os.environ["ORT_DISABLE_TELEMETRY"] == "1" and "torch" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
