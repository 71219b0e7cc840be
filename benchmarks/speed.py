"""Times afad beside text2tashkeel, each in fresh processes on one core.

    pip install text2tashkeel==0.1.0
    python benchmarks/speed.py TEXT [--words 30000] [--runs 5]

TEXT is bare Arabic, plain or .xz. Its last lines are used.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from afad.training.corpus import read_lines

SYSTEMS = {
    "afad": "from afad import diacritize as run",
    "text2tashkeel": """
import text2tashkeel
peer = text2tashkeel.Diacritizer("rawi-v3-int8")
run = lambda text: "\\n".join(map(peer.diacritize, text.split("\\n")))
""",
}
MEASURE = """
import sys, time
text = open(sys.argv[1], encoding="utf-8").read()
sentences = [" ".join(x.split()[:12]) for x in text.split("\\n") if len(x.split()) >= 12]
start = time.perf_counter()
{setup}
run("ذهب الولد إلى المدرسة")
ready = time.perf_counter()
if sys.argv[2] == "text":
    run(text)
    figures = dict(start=ready - start, text=time.perf_counter() - ready)
else:
    times = []
    for sentence in sentences[:300]:
        before = time.perf_counter()
        run(sentence)
        times.append(time.perf_counter() - before)
    figures = dict(sentence=sorted(times)[len(times) // 2])
import json, pathlib, re
if sys.argv[2] == "text" and (status := pathlib.Path("/proc/self/status")).exists():
    figures["memory"] = int(re.search(r"VmHWM:\\s*(\\d+)", status.read_text())[1]) / 1000
print(json.dumps(figures))
"""
ONE_CORE = {
    "TT_ORT_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "ORT_DISABLE_TELEMETRY": "1",
}


def last_words(path: Path, count: int) -> str:
    lines = []
    for line in reversed(read_lines(path)):
        if count > 0 and line:
            lines.append(line)
            count -= len(line.split())
    return "\n".join(reversed(lines))


def measure(setup: str, sample: Path, job: str) -> dict[str, float]:
    command = [sys.executable, "-c", MEASURE.format(setup=setup), str(sample), job]
    figures: dict[str, float] = json.loads(
        subprocess.check_output(command, env=os.environ | ONE_CORE)
    )
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("text", type=Path)
    parser.add_argument("--words", type=int, default=30_000)
    parser.add_argument("--runs", type=int, default=5, help="the best of these is reported")
    arguments = parser.parse_args()
    text = last_words(arguments.text, arguments.words)
    best: dict[str, dict[str, float]] = {name: {} for name in SYSTEMS}
    with tempfile.TemporaryDirectory() as folder:
        sample = Path(folder, "sample.txt")
        sample.write_text(text, "utf-8")
        for job in ["text", "sentences"] * arguments.runs:
            for name, setup in SYSTEMS.items():
                for figure, value in measure(setup, sample, job).items():
                    best[name][figure] = min(value, best[name].get(figure, value))

    words = len(text.split())
    rows = {
        "words a second": lambda x: words / x["text"],
        "words a second, counting the start": lambda x: words / (x["start"] + x["text"]),
        "start to first result, ms": lambda x: 1000 * x["start"],
        "one new 12-word sentence, µs": lambda x: 1e6 * x["sentence"],
        "peak memory, MB": lambda x: x.get("memory", float("nan")),
    }
    print(f"| {words:,} words | {' | '.join(SYSTEMS)} | ratio |\n|---|---|---|---|")
    for title, figure in rows.items():
        ours, theirs = map(figure, best.values())
        print(f"| {title} | {ours:,.0f} | {theirs:,.0f} | {ours / theirs:.2f} |")


if __name__ == "__main__":
    main()
