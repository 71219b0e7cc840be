import csv
import io
import json
import subprocess
import sys

from afad.analysis.formats import COLUMNS, table
from afad.analysis.lines import records
from afad.script import passages


def flat(batches):
    return [record for batch in batches for record in batch]


def test_json_lines_arrive_before_the_input_ends():
    command = [sys.executable, "-m", "afad", "analyze", "--format", "jsonl"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write("\n- وَبِالْمَدْرَسَةِ\n".encode())
        process.stdin.flush()
        record = json.loads(process.stdout.readline())
    assert tuple(record) == COLUMNS
    assert (record["line"], record["start"], record["root"]) == (2, 2, "درس")


def test_no_cell_is_a_formula(afad, tmp_path):
    for name in ("=1+1", "@a"):
        (tmp_path / name).write_text("=SUM(1) قَالَ\n", "utf-8")
    afad("analyze", "=1+1", "@a", "--format", "tsv", "-o", "out.tsv", cwd=tmp_path)
    text = (tmp_path / "out.tsv").read_text("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text), dialect="excel-tab"))
    assert [(x["file"], x["root"], x["suffix"]) for x in rows] == [
        ("'=1+1", "قول", ""),
        ("'@a", "قول", ""),
    ]


def test_the_input_is_never_replaced(afad, tmp_path):
    path = tmp_path / "text.txt"
    path.write_text("قال", "utf-8")
    result = afad("analyze", path, "-o", path)
    assert b"is an input" in result.stderr
    assert path.read_text("utf-8") == "قال"


def test_table_has_one_header(diacritizer):
    batches = records(diacritizer.analyze, ["123\n", "قَالَ\n", "فِي\n"])
    header, first, second = (x.split() for x in "".join(table(batches, COLUMNS)).splitlines())
    assert tuple(header) == COLUMNS
    assert (first[:2], second[:2]) == (["2", "قَالَ"], ["3", "فِي"])


def test_line_ends_and_chunks_change_nothing(diacritizer):
    clean = flat(records(diacritizer.analyze, ["ذهب الولد\n\nإلى المدرسة"]))
    assert [(x["line"], x["start"]) for x in clean] == [(1, 0), (1, 4), (3, 0), (3, 4)]
    assert flat(records(diacritizer.analyze, "\ufeffذهب الولد\r\n\rإلى المدرسة\r")) == clean


def test_a_long_line_is_read_in_parts_as_it_is_whole(diacritizer, monkeypatch):
    monkeypatch.setattr(passages, "BATCH", 500)
    monkeypatch.setattr(passages, "LONGEST_PASSAGE", 12)
    text = "ذهب الولد إلى المدرسة، ثم كتب الدرس. " * 40
    batches = list(records(diacritizer.analyze, [text]))
    assert len(batches) > 1
    assert [(x["line"], x["start"], x["confidence"]) for x in flat(batches)] == [
        (1, x.start, x.confidence) for x in diacritizer.analyze(text)
    ]
