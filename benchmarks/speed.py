"""Times every feature through every interface, and afad beside text2tashkeel's rawi-v3-int8.

    pip install -e ".[dev]" text2tashkeel==0.1.0
    python benchmarks/speed.py UNSEEN... --book BOOK [--quick] [--cpu] [--only PART]

The texts are UTF-8, plain or .xz, with a paragraph on each line. Their marks are removed.
UNSEEN is text that afad was not tuned to, and BOOK should have a million words.
"""

import argparse
import os
import tempfile
from pathlib import Path

from timing import commands, required, warm
from timing.bench import Bench, pinned
from timing.texts import FULL, QUICK, Sizes, Texts

PARTS = {
    "required": required.beside_the_peer,
    "linearity": required.linearity,
    "library": warm.library,
    "http": warm.http,
    "commands": commands.from_launch,
}


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("unseen", type=Path, nargs="+")
    parser.add_argument("--book", type=Path, required=True)
    parser.add_argument("--only", choices=PARTS, action="append", help="may be repeated")
    parser.add_argument("--matching", default="", help="only the features with this in their name")
    parser.add_argument("--quick", action="store_true", help="small texts, and one run")
    parser.add_argument("--cpu", action="store_true", help="count CPU time, on a busy machine")
    parser.add_argument("--runs", type=int, help="the best of these counts (default: 3)")
    for name, words in FULL._asdict().items():
        parser.add_argument(f"--{name}-words", type=int, metavar="N", help=f"default: {words:,}")
    return parser.parse_args()


def main() -> None:
    given = arguments()
    defaults = (QUICK if given.quick else FULL)._asdict()
    sizes = Sizes(*(getattr(given, f"{name}_words") or x for name, x in defaults.items()))
    texts = Texts.read(given.unseen, given.book, sizes)
    runs = given.runs or (1 if given.quick else 3)
    with tempfile.TemporaryDirectory() as folder:
        # What you have taught afad must not count.
        os.environ["AFAD_USER_DB"] = str(Path(folder, "no-user-lexicon.sqlite"))
        bench = Bench(Path(folder), runs, given.cpu, given.matching)
        for part in given.only or PARTS:
            with pinned(1):
                PARTS[part](bench, texts)


if __name__ == "__main__":
    main()
