"""Measures learning: a simulated proofreader, and throughput with a large user lexicon.

    python benchmarks/learning.py proofread REFERENCE UNRELATED_REFERENCE
    python benchmarks/learning.py throughput REFERENCE

Both use scratch databases. Times are CPU times.
"""

import argparse
import random
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from afad import Diacritizer, Entry, models
from afad.evaluation.alignment import ReferenceLine, aligned
from afad.evaluation.judging import judge
from afad.script.marks import SUKUN, VOWEL_MARKS

CONSONANTS = "بتثجحخدذرزسشصضطظعغفقكلمنه"


def read_reference(path: Path) -> list[ReferenceLine]:
    return list(map(ReferenceLine.of, path.read_text("utf-8-sig").splitlines()))


def errors(line: ReferenceLine, output: str) -> list[int]:
    """The words of a line that are pronounced wrongly, as `afad evaluate` judges."""
    (answers,) = aligned([line], [output], allow_changes=False)
    before_wasl = [x[0].letters[0] == "ا" for x in line.words[1:]] + [False]
    return [
        i
        for i, (accepted, answer) in enumerate(zip(line.words, answers, strict=True))
        if any(x.wrong for x in judge(accepted, answer, strict=False, before_wasl=before_wasl[i]))
    ]


def all_errors(afad: Diacritizer, lines: list[ReferenceLine]) -> set[tuple[int, int]]:
    outputs = afad.diacritize_many(line.question for line in lines)
    pairs = enumerate(zip(lines, outputs, strict=True))
    return {(number, i) for number, (line, output) in pairs for i in errors(line, output)}


def correct_line(afad: Diacritizer, line: ReferenceLine) -> set[int]:
    """Correct the first error, read the line again, and so on. Returns the errors that were met."""
    met: set[int] = set()
    while wrong := [i for i in errors(line, afad.diacritize(line.question)) if i not in met]:
        met.add(wrong[0])
        afad.correct(line.question, wrong[0], line.words[wrong[0]][0].text)
    return met


def proofread(folder: Path, reference: Path, unrelated: Path, context_model: Path) -> None:
    lines, others = read_reference(reference), read_reference(unrelated)
    words = sum(len(line.words) for line in others)
    afad = Diacritizer(user_db=folder / "proofread", context_model=context_model)

    def unrelated_errors() -> str:
        return f"unrelated text {100 * len(all_errors(afad, others)) / words:.2f}% wrong"

    before = len(all_errors(afad, lines))
    print(f"Without learning: {before} errors; {unrelated_errors()}")
    met, at_first_sight = set(), 0
    for number, line in enumerate(lines):
        at_first_sight += len(errors(line, afad.diacritize(line.question)))
        met |= {(number, i) for i in correct_line(afad, line)}
    again = all_errors(afad, lines)
    print(
        f"Correcting each error: {len(met)} errors met, {1 - len(met) / before:.1%} fewer"
        f" ({1 - at_first_sight / before:.1%} if each line is read only once);"
        f" second pass {len(again)}, of which {len(again & met)} in corrected words;"
        f" {unrelated_errors()}"
    )


def invented_names(seed: int) -> Iterator[Entry]:
    """Names of three or four syllables. A few are spelt as real words are."""
    draw = random.Random(seed)
    syllables = [x + y for x in CONSONANTS for y in (*VOWEL_MARKS[1:4], "َا", "ُو", "ِي")]
    while True:
        stem = "".join(draw.choices(syllables, k=draw.randint(3, 4))) + draw.choice(CONSONANTS)
        yield Entry(stem + draw.choice(["", SUKUN]), draw.choice([None, "proper_noun", "noun"]))


def throughput(folder: Path, reference: Path, count: int, runs: int) -> None:
    lines = [line.question for line in read_reference(reference)]
    entries: dict[str, Entry] = {}
    for entry in invented_names(0):
        if len(entries) == count:
            break
        entries[entry.diacritized] = entry
    start = time.process_time()
    Diacritizer(user_db=folder / "large").user_lexicon.add_entries(entries.values())
    print(f"Adding {count:,} entries took {time.process_time() - start:.0f} s")

    jobs: dict[str, tuple[list[str], Callable[[Diacritizer, list[str]], object]]] = {
        "one text": (lines, lambda afad, texts: afad.diacritize("\n".join(texts))),
        "a call for each line": (
            lines[:500],
            lambda afad, texts: list(map(afad.diacritize, texts)),
        ),
    }
    for title, (texts, job) in jobs.items():
        best = {"none": float("inf"), "large": float("inf")}
        for name in [*best] * runs:
            afad = Diacritizer(user_db=folder / name)
            afad.diacritize("ذهب الولد إلى المدرسة")
            start = time.process_time()
            job(afad, texts)
            best[name] = min(best[name], time.process_time() - start)
        words = sum(len(text.split()) for text in texts)
        print(
            f"{title}: {words / best['none']:,.0f} words a second with no entries,"
            f" {words / best['large']:,.0f} with them: {1 - best['none'] / best['large']:.1%} less"
        )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    commands = parser.add_subparsers(required=True)
    command = commands.add_parser("proofread")
    command.add_argument("reference", type=Path)
    command.add_argument("unrelated", type=Path)
    command.add_argument("--context-model", type=Path, default=models.SHIPPED / "context")
    command.set_defaults(run=proofread)
    command = commands.add_parser("throughput")
    command.add_argument("reference", type=Path)
    command.add_argument("--entries", dest="count", type=int, default=100_000)
    command.add_argument("--runs", type=int, default=5, help="the best of these is reported")
    command.set_defaults(run=throughput)
    arguments = vars(parser.parse_args())
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        arguments.pop("run")(Path(folder), **arguments)


if __name__ == "__main__":
    main()
