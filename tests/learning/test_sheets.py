import pytest

from afad import AfadError, Entry
from afad.learning.sheets import read_sheet, write_sheet

ENTRIES = [Entry("عَمَّان", "proper_noun"), Entry("زُخْلُوب", "noun", "زخلب", "فُعْلُول")]
ROWS = "عَمَّان,proper_noun,,\nزُخْلُوب,noun,زخلب,فُعْلُول\n"
CLEAN = "word,pos,root,pattern\n" + ROWS


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        ROWS,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "\ufeff" + ROWS.replace("\n", "\r"),
        *(CLEAN.replace(",", x) for x in ("\t", ";", "|", "،", " , ")),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Names, places\n\n" + CLEAN.replace(",", ";"),
        "Words\n" + CLEAN,
        "أَسْمَاءُ الْمُدُنِ,,,\n,,,\n" + CLEAN + ",,,\n\n",
        "".join(f",{line}\n" for line in ROWS.splitlines()),
        'Part of speech,الكلمة,Pattern,Root\n"proper noun", عَمَّان\nNoun,زُخْلُوب,فُعْلُول,زخلب',
        CLEAN + CLEAN,
    ],
)
def test_a_sheet_is_read_as_people_save_it(text):
    assert read_sheet(text, "it").entries == ENTRIES


def test_other_columns_are_named_and_ignored():
    assert read_sheet('no;word;notes\n1;عَمَّان;"a, b\nc"', "it") == ([Entry("عَمَّان")], ["no", "notes"])


def test_every_bad_row_is_named():
    text = CLEAN + "\nعمان\nزَيْد,city\n,noun\nعَمَّان,noun\nزَيْد,,,,x\nزَيْد\n"
    with pytest.raises(AfadError) as error:
        read_sheet(text, "it")
    faults = str(error.value).splitlines()[1:]
    assert [x.split(":")[0].strip() for x in faults] == [f"row {i}" for i in range(5, 10)]
    assert "also in row 2" in faults[3]


def test_entries_above_a_header_are_not_taken_for_a_title():
    with pytest.raises(AfadError, match="row 3"):
        read_sheet(ROWS + CLEAN, "it")


@pytest.mark.parametrize("separator", ",\t")
def test_what_is_written_is_read_back(separator):
    entries = [*ENTRIES, Entry("رَأْسُ الْخَيْمَةِ", root="ر-أ-س")]
    assert read_sheet(write_sheet(entries, separator), "it").entries == entries


@pytest.mark.parametrize("cell", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1"])
@pytest.mark.parametrize("field", Entry._fields)
def test_no_formula_can_enter_the_lexicon(diacritizer, field, cell):
    with pytest.raises(AfadError):
        diacritizer.user_lexicon.add_entries([Entry("زَيْد")._replace(**{field: cell})])
