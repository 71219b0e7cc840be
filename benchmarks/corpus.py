"""Measures how `afad corpus` scales from one worker to two, and whether its memory stays flat.

    python benchmarks/corpus.py SHARD_OR_FOLDER... [--baseline-share 0.25]

The shards are UTF-8 text, .txt or .txt.xz. Two workers read all of them. One worker reads the
stated share, taken in blocks of lines from all over each shard. Rates are by the clock, so the
machine must be quiet. They leave out the start of the cluster, which would weigh more on the
shorter run.
"""

import argparse
import lzma
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import IO, NamedTuple

import psutil
from distributed import Client

from afad.corpus import diacritize_corpus
from afad.corpus.shards import destinations
from afad.corpus.workers import local_cluster

BLOCK = 1000  # lines


class Sample(NamedTuple):
    done: float
    worker: int
    caller: int


class Measured(NamedTuple):
    seconds: float
    caller_seconds: float
    samples: list[Sample]


def open_lines(path: Path, mode: str) -> IO[bytes]:
    return lzma.open(path, mode) if path.suffix == ".xz" else path.open(mode)


def blocks(path: Path) -> Iterator[bytes]:
    with open_lines(path, "rb") as lines:
        yield from iter(lambda: b"".join(islice(lines, BLOCK)), b"")


def take_share(copies: dict[Path, Path], share: float) -> tuple[int, int]:
    """Copy a share of each shard, in the same format. Count the words taken, and all words."""
    taken = total = 0
    for source, copy in copies.items():
        copy.parent.mkdir(parents=True, exist_ok=True)
        with open_lines(copy, "wb") as output:
            for block in blocks(source):
                words = len(block.split())
                if taken <= share * total:
                    output.write(block)
                    taken += words
                total += words
    return taken, total


def measure(sources: list[Path], scratch: Path, workers: int) -> Measured:
    samples = []
    with local_cluster(workers) as cluster:
        with Client(cluster) as client:
            client.run(exec, "import afad.corpus")
        processes = [psutil.Process(nanny.pid) for nanny in cluster.workers.values()]
        caller = psutil.Process()

        def sample(done: int, total: int) -> None:
            largest = max(process.memory_info().rss for process in processes)
            samples.append(Sample(done / total, largest, caller.memory_info().rss))

        start, cpu = time.perf_counter(), time.process_time()
        outcomes = diacritize_corpus(
            sources,
            scratch / f"output-{workers}",
            scheduler=cluster.scheduler_address,
            user_db=scratch / "no-user-lexicon.sqlite",
            on_progress=sample,
        )
        measured = Measured(time.perf_counter() - start, time.process_time() - cpu, samples)
    if errors := [outcome.error for outcome in outcomes if outcome.error]:
        sys.exit("\n".join(errors))
    return measured


def peaks(samples: list[Sample], of: str) -> str:
    quarters = [[x for x in samples if i < 4 * x.done <= i + 1] for i in range(4)]
    return " / ".join(f"{max(getattr(x, of) for x in q) / 1e6:.0f}" if q else "-" for q in quarters)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("shards", type=Path, nargs="+")
    parser.add_argument("--baseline-share", type=float, default=1, help="above 0, at most 1")
    arguments = parser.parse_args()
    if not 0 < arguments.baseline_share <= 1:
        parser.error("--baseline-share must be above 0 and at most 1")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        copies = destinations(arguments.shards, scratch / "share")
        taken, total = take_share(copies, arguments.baseline_share)
        two = measure(arguments.shards, scratch, 2)
        one = measure([scratch / "share"], scratch, 1)
    slow, fast = taken / one.seconds, total / two.seconds
    rows = {
        f"one worker, words a second, on {taken / total:.0%} of them": f"{slow:,.0f}",
        "two workers, words a second": f"{fast:,.0f}",
        "ratio": f"{fast / slow:.2f}",
        "peak memory of a worker in each quarter of the run, MB": peaks(two.samples, "worker"),
        "the same for the caller with its scheduler, MB": peaks(two.samples, "caller"),
        "share of a core that the caller takes": f"{two.caller_seconds / two.seconds:.0%}",
    }
    print(f"| {total:,} words | |\n|---|---|")
    for title, figure in rows.items():
        print(f"| {title} | {figure} |")


if __name__ == "__main__":
    main()
