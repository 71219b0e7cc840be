import json
from pathlib import Path

import pytest

from afad.errors import InputError, NotTextError
from afad.evaluation import Group, Mistake, evaluate
from afad.evaluation.alignment import ReferenceLine
from afad.script.codec import read
from afad.script.marks import UNKNOWN

REFERENCE = "ذَهَبَ الْوَلَدُ.\n\nكِتَابٌ\n"
OUTPUT = "ذَهَبَ الْوَلَدَ.\n\nكُتَاَبٌ\n"


def test_the_four_variants():
    rates = evaluate(REFERENCE, OUTPUT, strict=True).rates
    assert {name: (x.letters, x.der, x.wer, x.ser) for name, x in rates.items()} == {
        "all": (12, 300 / 12, 200 / 3, 100),
        "no_case_ending": (9, 200 / 9, 100 / 3, 50),
        "marked": (10, 200 / 10, 200 / 3, 100),
        "marked_no_case_ending": (7, 100 / 7, 100 / 3, 50),
    }


def test_confusion_and_mistakes():
    report = evaluate(REFERENCE, OUTPUT, strict=True)
    assert report.confusion["damma"] == {"fatha": 1}
    assert report.confusion["none"] == {"none": 1, "fatha": 1}
    assert report.mistakes[1] == Mistake(3, 2, "كِتَابٌ", "كُتَاَبٌ", None)
    assert report.by_stage == report.by_vocabulary == {}


@pytest.mark.parametrize(
    ("reference", "output"),
    [
        ("كِتَابًا", "كِتَاباً"),
        ("لَا", "لاَ"),
        ("قَالَ", "قالَ"),
        ("يَكْتُبُ", "يَكتُبُ"),
        ("يَقُولُ", "يَقُوْلُ"),
        ("إِلَى", "إلَى"),
        ("اِكْتُبْ", "اُكْتُبْ"),
        ("مِنَ الْبَيْتِ", "مِنْ الْبَيْتِ"),
        ("قَالَتْ الْأُمُّ", "قَالَتِ الْأُمُّ"),
        ("اللَّهُ", "اللهُ"),
        ("جورج قَلَم", "جُورْجْ قَلَمٌ"),
    ],
)
def test_habits_are_wrong_only_when_strict(reference, output):
    assert evaluate(reference, output).wer == 0
    assert evaluate(reference, output, strict=True).wer > 0


@pytest.mark.parametrize(
    ("reference", "output"),
    [
        ("عَلَّمَ", "عَلَمَ"),
        ("قَلَمٌ", "قَلَم"),
        ("يَوْمٌ", "يومٌ"),
        ("مِنَ الْبَيْتِ", "مَنِ الْبَيْتِ"),
        ("بَابِ الْبَيْتِ", "بَابْ الْبَيْتِ"),
        ("مِنْ بَيْتٍ", "مِنَ بَيْتٍ"),
    ],
)
def test_another_sound_is_wrong(reference, output):
    assert len(evaluate(reference, output).mistakes) == 1


@pytest.mark.parametrize("output", ["أَلَّا", "أَل\u064e\u0651ا", "ا\u0654َلَّا", "اَلَّـا", "أَﻟَّﺎ"])
def test_other_encodings_of_the_same_marks_are_right(output):
    assert evaluate("أَل\u0651\u064eا", output, strict=True).wer == 0


def test_any_listed_answer_is_right():
    reference = "نَفْطٌ/نِفْطٌ وَ/أَوْ غَازٌ"
    assert ReferenceLine.of(reference).question == "نفط و/أو غاز"
    assert evaluate(reference, "نِفْطٌ وَ/أَوْ غَازٌ").wer == 0
    assert evaluate(reference, "نُفْطٌ وَ/أَوْ غَازٌ").wer == 25


@pytest.mark.parametrize(
    ("output", "message"),
    [
        ("ذهب الولد\n\nقلم", "Line 3 differs: word 1 is كِتَابٌ in the reference and قلم in"),
        ("ذهب\n\nكتاب", "Line 1 differs: word 2 is الْوَلَدُ in the reference and missing"),
        ("ذهب الولد\nكتاب", "Line 2 differs.* reference: 3; in the output: 2"),
        ("ذهب الولد\n\nكتاب\nقلم", "Line 4 is in one text only"),
        ("", "Line 1 is in one text only"),
    ],
)
def test_texts_that_do_not_line_up(output, message):
    with pytest.raises(InputError, match=message):
        evaluate(REFERENCE, output)


def test_changed_words_can_count_as_wrong():
    report = evaluate(REFERENCE, "الْوَلَدُ\n\nكِتَابٌ", allow_changes=True)
    assert (report.words_changed_or_lost, report.der, report.ser) == (1, 25, 50)


def test_bad_arguments(diacritizer):
    with pytest.raises(InputError, match="no vocalized"):
        evaluate("ذهب الولد", OUTPUT)
    with pytest.raises(InputError, match="as a Path"):
        evaluate(__file__)
    with pytest.raises(InputError, match="not both"):
        evaluate(REFERENCE, OUTPUT, diacritizer=diacritizer)
    with pytest.raises(NotTextError):
        evaluate(REFERENCE.encode())


def test_scoring_afad_is_scoring_its_output(diacritizer):
    reference = ["ذَهَبَ/ذَهَبُ الْوَلَدُ، 12", "", "فِي غْرُوزْفِينُوفْسْكِي هَٰذَا"]
    report = evaluate(reference, diacritizer=diacritizer)
    output = diacritizer.diacritize_many(ReferenceLine.of(x).question for x in reference)
    assert report.rates == evaluate(reference, output).rates
    assert report.by_stage["closed_list"] == Group(2, 0, 0)
    assert {name: x.words for name, x in report.by_vocabulary.items()} == {"known": 4, "unknown": 1}


def test_a_word_that_afad_takes_for_an_address_shifts_no_other(diacritizer):
    report = evaluate("كَتَبَ@example هَذِهِ", diacritizer=diacritizer)
    assert report.mistakes == [Mistake(1, 0, "كَتَبَ", None, None)]


def test_command(afad, tmp_path):
    path = tmp_path / "reference.txt"
    path.write_bytes((REFERENCE + "\n").replace("\n", "\r\n").encode("utf-16"))
    arguments = "evaluate", path, "-", "--strict", "--errors", 1
    report = json.loads(afad(*arguments, "--json", stdin=OUTPUT.encode()).stdout)
    assert report["rates"]["all"]["der"] == evaluate(path, OUTPUT, strict=True).der == 25
    assert [x["line"] for x in report["mistakes"]] == [1]
    shown = afad(*arguments, "--confusion", stdin=OUTPUT.encode()).stdout.decode()
    assert all(x in shown for x in ("25.00", "dammatan", "الْوَلَدَ"))


def test_grammar_sentences_are_fully_vocalized():
    files = list((Path(__file__).parents[2] / "data" / "grammar").glob("*.txt"))
    rules = [path.read_text("utf-8").splitlines() for path in files]
    assert list(map(len, rules)) == [20] * 10
    words = [x for lines in rules for line in lines for x in ReferenceLine.of(line).words]
    assert [x.text for accepted in words for x in accepted if UNKNOWN in read(x)] == []
