"""Accuracy on the model-labelled grammar sentences, for each rule and mode.

python benchmarks/grammar.py [--errors]

Words are judged by pronunciation, case endings included. "Marks" is the share of right letters
among those whose marks the reference gives.
"""

import sys
import tempfile
from pathlib import Path
from typing import get_args

from afad import Diacritizer
from afad.diacritizer import Mode
from afad.evaluation import Report, evaluate

SENTENCES = Path(__file__).parents[1] / "data" / "grammar"


def row(name: str, report: Report) -> str:
    rates = report.wer, report.rates["marked"].der, report.ser
    return f"| {name} | {' | '.join(f'{100 - rate:.1f}' for rate in rates)} |"


def main(show_errors: bool, user_db: Path) -> None:
    rules = {
        path.stem.replace("_", " "): path.read_text("utf-8").splitlines()
        for path in sorted(SENTENCES.glob("*.txt"))
    }
    everything = [line for lines in rules.values() for line in lines]
    for mode in get_args(Mode):
        diacritizer = Diacritizer(mode=mode, user_db=user_db)
        print(f"| {mode} | words | marks | sentences |\n|---|---|---|---|")
        for name, lines in rules.items():
            print(row(name, evaluate(lines, diacritizer=diacritizer)))
        report = evaluate(everything, diacritizer=diacritizer)
        print(row("all", report), end="\n\n")
        for mistake in report.mistakes if show_errors else ():
            print(mistake.expected, mistake.got, everything[mistake.line - 1], sep="\t")


if __name__ == "__main__":
    if sys.argv[1:] not in ([], ["--errors"]):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:  # what you have taught afad must not count
        main("--errors" in sys.argv, Path(folder) / "lexicon.sqlite")
