"""How often `analyze` gives a word its listed root.

python benchmarks/roots.py ROOTS.tsv

The file has a header, then a word and its accepted roots, parted by semicolons, on each line.
Each word is analyzed alone. Every seat of hamza counts as one letter; و and ي are different.
"""

import re
import sys
from pathlib import Path

from afad import Diacritizer

HAMZA = re.compile("[أإآؤئ]")


def main(path: str) -> None:
    lines = Path(path).read_text("utf-8-sig").splitlines()[1:]
    rows = [line.split("\t") for line in lines if line.strip()]
    diacritizer = Diacritizer()
    right = missing = 0
    for word, roots in rows:
        root = next((x.root for x in diacritizer.analyze(word)), None)
        missing += root is None
        right += root is not None and HAMZA.sub("ء", root) in HAMZA.sub("ء", roots).split(";")
    print(f"right: {100 * right / len(rows):.1f}% ({right} of {len(rows)}); no root: {missing}")


if __name__ == "__main__":
    main(*sys.argv[1:2] or sys.exit(__doc__))
