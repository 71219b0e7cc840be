"""Reads Arabic aloud with espeak-ng, which cannot guess the vowels of bare text.

python examples/speak.py "ذهب احمد مع 3 طالبات"               # speak
python examples/speak.py "ذهب احمد مع 3 طالبات" -w out.wav    # later arguments go to espeak-ng
"""

import re
import shutil
import subprocess
import sys

from afad import diacritize

SHADDA, SUKUN = "\N{ARABIC SHADDA}", "\N{ARABIC SUKUN}"
VOWEL = "[\N{ARABIC FATHATAN}-\N{ARABIC KASRA}]"


def for_espeak(text: str) -> str:
    """espeak-ng loses the vowel of a letter with a shadda, and says a final ة as t."""
    text = re.sub(rf"(?<=[اِ])ل(?=\w{VOWEL}?{SHADDA})", "", text)  # the article's silent lam
    text = re.sub(rf"(\w)({VOWEL}?){SHADDA}", rf"\1{SUKUN}\1\2", text)
    return text.replace(f"ة{SUKUN}", f"ه{SUKUN}")


def main(text: str, *espeak_options: str) -> int:
    if not shutil.which("espeak-ng"):
        sys.exit("Install espeak-ng first.")
    marked = diacritize(text, endings="pausal", restore_hamzas=True, spell_numbers=True)
    print(marked, flush=True)
    command = ["espeak-ng", "-v", "ar", "-b", "1", "--stdin", *espeak_options]
    return subprocess.run(command, input=for_espeak(marked).encode(), check=False).returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
