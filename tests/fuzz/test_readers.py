from contextlib import suppress

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from afad import AfadError
from afad.evaluation import evaluate
from afad.learning.keys import rules
from afad.learning.sheets import read_sheet, write_sheet
from afad.script.marks import bare
from afad.training import corpus, recipe

from .strategies import ARABIC, HOSTILE, made_of, texts, words

CELLS = ["word", "pos", "الجذر", "عَمَّان", "بَابٌ", "noun", "عمن", "", " ", '"', "=1", "sep=", "\0"]
rows = st.lists(st.lists(st.sampled_from(CELLS) | words, max_size=4), max_size=4)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    (folder / "a.txt").write_bytes("باب من\nكتب\n".encode())
    return folder


@given(rows, st.sampled_from(",;\t|،"), st.sampled_from(["\n", "\r\n", "\r"]))
def test_a_sheet_is_refused_or_survives_an_export(rows, separator, end):
    try:
        entries = read_sheet(end.join(map(separator.join, rows)), "a").entries
    except AfadError:
        return
    assert all(list(rules(entry)) for entry in entries)
    assert read_sheet(write_sheet(entries), "a").entries == entries


numbers = st.sampled_from(["1", "0", "6", "2", "3", "-1", "99", "", "x"])
standoff_rows = st.tuples(
    st.sampled_from(["a.txt", "a.txt", "b.txt", "a.standoff", "", "\0"]),
    *[numbers] * 3,
    made_of(["102", "37", "-", " ", " ", "f", "x", "\t", "\r"], 4),
).map("\t".join)


@given(row=standoff_rows)
@example(row="a.txt")
@example(row="a.txt\t1\t1\t6\t")
@example(row="a.txt\t99\t0\t6\t102 37")
@example(row="a.txt\t-1\t0\t3\t102")
@example(row="a.standoff\t1\t0\t3\t102")
def test_stand_off_marks_are_refused_or_mark_their_text(folder, row):
    (path := folder / "a.standoff").write_bytes(row.encode())
    with suppress(AfadError):
        for sentence in corpus.read_lines(path, folder):
            assert bare(sentence) in ["باب من", "كتب", ""][int(row.split("\t")[1]) - 1]


patterns = st.sampled_from(["a.txt", "*.txt", "", ".", "/a", "**a", "[", "\\u0000", "x" * 300])
weights = st.sampled_from(["1", "0.5", "0", "-1", "nan", "inf", "true", "'1'", "{}", "9" * 400])
recipe_lines = st.builds('"{}" = {}'.format, patterns, weights) | st.sampled_from(
    ["[local]", "[corpus]", "[[local]]", "[locl]", "local = 1", "["]
)


@given(start=st.sampled_from(["[local]", "[corpus]", ""]), lines=st.lists(recipe_lines, max_size=2))
@example(start="[local]", lines=['"/a" = 1'])
@example(start="[local]", lines=['"." = 1'])
@example(start="[local]", lines=['"a.txt" = inf'])
@example(start="", lines=["[[local]]"])
def test_a_recipe_is_refused_or_gives_weights_to_draw_by(folder, start, lines):
    (path := folder / "a.toml").write_text("\n".join([start, *lines]))
    with suppress(AfadError):
        sources = recipe.load_sources([path], corpus_folder=folder)
        assert all(0 < source.weight < float("inf") for source in sources)


@given(
    reference=made_of(ARABIC + HOSTILE + ["بَابٌ/بَابُ"]).map("بَابٌ {}".format),
    output=texts,
    strict=st.booleans(),
)
def test_any_two_texts_are_scored_or_refused(reference, output, strict):
    for answer in (reference, bare(reference), output):
        with suppress(AfadError):
            report = evaluate(reference, answer, strict=strict, allow_changes=True)
            assert all(0 <= x.der <= 100 and 0 <= x.wer <= 100 for x in report.rates.values())
