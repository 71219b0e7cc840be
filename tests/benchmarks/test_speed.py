import subprocess
import sys
from pathlib import Path

SPEED = Path(__file__).parents[2] / "benchmarks" / "speed.py"


def test_the_speed_benchmark_prints_its_tables(tmp_path):
    text = tmp_path / "text.txt"
    text.write_text("ذهب الولد إلى المدرسة " * 4, "utf-8")
    parts = ["--only", "library", "--only", "commands", "--matching", "analyze`"]
    command = [sys.executable, SPEED, text, "--book", text, "--quick", *parts]
    rows = subprocess.check_output(command, text=True).splitlines()
    timed = [row.split(" | ")[0] for row in rows if row.count("%)") == 3]
    assert timed == ["| `analyze`", "| `afad analyze`"]
