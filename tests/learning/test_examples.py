import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("diacritize", ["ذَهَبَ الْوَلَدُ إِلَى الْمَدْرَسَةِ", "وَبِالْمَدْرَسَةِ وبال مدرسة درس"]),
        ("add_entries", ["وَبِعَمَّانَ", "لِكُورُولْيُوفْ", "بِرَأْسِ الْخَيْمَةِ"]),
        ("correct", ["الْعَلَمَ", "الْعِلْم", " تْشِرْنُوخِينْ "]),
    ],
)
def test_an_example_runs(name, expected, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(ROOT / "examples" / f"{name}.py"), run_name="__main__")
    output = capsys.readouterr().out
    assert [x for x in expected if x not in output] == []
