"""Load `afad serve` with readers and writers, check every answer, and watch its memory.

python benchmarks/load.py TEXT
"""

import argparse
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count, cycle, product
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import psutil

from afad import Diacritizer, strip

READERS, WRITERS, SAMPLES = 4, 2, 6
# Made-up names: correcting them must not change how any real text is read.
NAMES = ["".join(letters) for letters in product("ظغضثذ", repeat=6)]


def read(client: httpx.Client, expected: dict[str, str], end: float) -> tuple[int, int]:
    """How many answers came, and how many were wrong."""
    answers = wrong = 0
    lines = cycle(expected)
    while time.monotonic() < end:
        line = next(lines)
        wrong += client.post("diacritize", json={"text": line}).json()["text"] != expected[line]
        answers += 1
    return answers, wrong


def write(client: httpx.Client, first: int, end: float) -> dict[str, str]:
    """The acknowledged corrections. Each must hold at once."""
    taught = {}
    for name in (NAMES[i] for i in count(first, WRITERS)):
        if time.monotonic() > end:
            break
        form = "".join(letter + "\N{ARABIC DAMMA}" for letter in name)
        choice = {"text": name, "index": 0, "diacritized": form}
        client.post("corrections", json=choice).raise_for_status()
        if client.post("diacritize", json={"text": name}).json()["text"] != form:
            sys.exit(f"The correction {form} was acknowledged, but does not hold.")
        taught[name] = form
    return taught


def load(user_db: Path, lines: list[str], seconds: float) -> None:
    diacritizer = Diacritizer(user_db=user_db)
    expected = dict(zip(lines, diacritizer.diacritize_many(lines), strict=True))
    command = [sys.executable, "-m", "afad", "serve", "--port", "0", "--user-db", user_db]
    with psutil.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())[0]
            end = time.monotonic() + seconds
            with (
                httpx.Client(base_url=f"{address}api/", trust_env=False, timeout=60) as client,
                ThreadPoolExecutor(READERS + WRITERS) as pool,
            ):
                reads = [pool.submit(read, client, expected, end) for _ in range(READERS)]
                writes = [pool.submit(write, client, i, end) for i in range(WRITERS)]
                memory = []
                for _ in range(SAMPLES):
                    time.sleep(seconds / SAMPLES)
                    memory.append(server.memory_info().rss >> 20)
        finally:
            server.kill()  # an acknowledged write must survive even this
    answers, wrong = map(sum, zip(*(x.result() for x in reads), strict=True))
    taught = {name: form for x in writes for name, form in x.result().items()}
    lost = sum(diacritizer.diacritize(name) != form for name, form in taught.items())
    print(f"answers: {answers}, wrong: {wrong}")
    print(f"corrections: {len(taught)}, lost: {lost}")
    print("memory, MB:", " / ".join(map(str, memory)))
    sys.exit(bool(wrong or lost))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="Arabic text. Its first 200 lines are sent.")
    parser.add_argument("--seconds", type=float, default=48)
    arguments = parser.parse_args()
    text = strip(arguments.text.read_text("utf-8-sig"))
    with TemporaryDirectory() as folder:
        load(Path(folder, "user.sqlite"), text.splitlines()[:200], arguments.seconds)
