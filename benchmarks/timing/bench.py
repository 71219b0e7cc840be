"""How time is taken: by which clock, on which cores, and how often."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import psutil

Item = TypeVar("Item")
Figures = dict[str, float]

_CAN_PIN = hasattr(psutil.Process, "cpu_affinity")  # macOS cannot
_CORES = psutil.Process().cpu_affinity() if _CAN_PIN else []
_PEER_SETTINGS = {"TT_ORT_THREADS": "1", "ORT_DISABLE_TELEMETRY": "1"}


@dataclass(frozen=True)
class Bench:
    folder: Path
    runs: int
    cpu: bool
    matching: str

    def chosen(self, features: Mapping[str, Item]) -> dict[str, Item]:
        return {name: x for name, x in features.items() if self.matching in name}

    def seconds(self, work: Callable[[], object], server: int | None = None) -> float:
        """CPU time includes that of finished child processes, and of the server with this id."""

        def now() -> float:
            if not self.cpu:
                return time.perf_counter()
            served = sum(psutil.Process(server).cpu_times()[:2]) if server else 0
            return time.process_time() + sum(os.times()[2:4]) + served

        start = now()
        work()
        return now() - start

    def probe(self, *arguments: object, text: str = "") -> Figures:
        """The figures of a job of `timing.probe`. `ready` counts from the launch of Python."""
        clock, launch = ("process_time", 0) if self.cpu else ("time", time.time())
        output = python("-m", "timing.probe", clock, *arguments, text=text)
        figures = {name: float(x) for name, x in (pair.split("=") for pair in output.split())}
        return {name: x - launch if name == "ready" else x for name, x in figures.items()}

    def best(self, *jobs: Callable[[], Figures]) -> list[Figures]:
        """Each job's least figures. The jobs take turns, so that a slow spell hits them alike."""
        rounds = [[job() for job in jobs] for _ in range(self.runs)]
        return [
            {name: min(x[name] for x in runs) for name in runs[0]}
            for runs in zip(*rounds, strict=True)
        ]


def python(*arguments: object, text: str = "") -> str:
    done = subprocess.run(
        [sys.executable, *map(str, arguments)],
        input=text.encode(),
        capture_output=True,
        cwd=Path(__file__).parents[1],
        env=os.environ | _PEER_SETTINGS,
    )
    if done.returncode:
        sys.exit(done.stderr.decode())
    return done.stdout.decode()


@contextmanager
def pinned(cores: int) -> Iterator[None]:
    """Keep this process, and those that it starts, on so many cores."""
    if not _CAN_PIN:
        yield
        return
    process = psutil.Process()
    before = process.cpu_affinity()
    process.cpu_affinity(_CORES[-cores:])
    try:
        yield
    finally:
        process.cpu_affinity(before)
