"""How well missing hamzas are restored, and how often a correct word is changed.

python benchmarks/hamzas.py TEXT...

Each file is correctly spelt UTF-8 text; its marks are ignored. A word's initial hamza is the one
on its first letter or, in the second row, also the one after a prefix such as و or ال.
"""

import re
import sys
from pathlib import Path

from afad import Diacritizer
from afad.morphology.stems import without_hamza
from afad.script.marks import LETTERS
from afad.styles import strip

WORD = re.compile(f"[{LETTERS}]+")
ALTERNATIVE = re.compile(rf"\b({WORD.pattern})(?:/\1\b)+")  # references may list a/b readings
REMOVALS = {
    "first letter": re.compile(r"\b[أإآ]"),
    "also after a prefix": re.compile(r"\b[وف]?(?:[بك]?ال|لل|[بلك])?[أإآ]"),
}


def report(name: str, count: int, total: int) -> None:
    print(f"  {name}: {100 * count / max(total, 1):.3f}% ({count} of {total})")


def main(paths: list[str]) -> None:
    diacritizer = Diacritizer()

    def restored(text: str) -> list[str]:
        return WORD.findall(strip(diacritizer.diacritize(text, restore_hamzas=True)))

    for path in paths:
        print(path)
        text = ALTERNATIVE.sub(r"\1", strip(Path(path).read_text("utf-8-sig")))
        words = WORD.findall(text)
        for name, hamza in REMOVALS.items():
            typed = hamza.sub(lambda found: without_hamza(found[0]), text)
            rows = zip(words, WORD.findall(typed), restored(typed), strict=True)
            right = [want == got for want, given, got in rows if want != given]
            report(f"restored, {name}", sum(right), len(right))
        changed = sum(want != got for want, got in zip(words, restored(text), strict=True))
        report("correct words changed", changed, len(words))


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit(__doc__))
