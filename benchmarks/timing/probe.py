"""One measurement in a fresh process: python -m timing.probe CLOCK JOB ARGUMENT...

It imports nothing that the system under test would not, until that has given its first result.
"""

import sys
import time
from collections.abc import Callable

FIRST = "ذهب الولد إلى المدرسة"


def started(system: str, threads: int = 1) -> Callable[[str], object]:
    if system == "afad":
        from afad import Diacritizer

        run = Diacritizer(threads=threads).diacritize
    else:
        import text2tashkeel

        peer = text2tashkeel.Diacritizer("rawi-v3-int8")

        def run(text: str) -> str:
            return "\n".join(map(peer.diacritize, text.split("\n")))

    run(FIRST)
    return run


def whole(system: str, threads: str) -> dict[str, float]:
    run = started(system, int(threads))
    return {"ready": clock(), "seconds": _seconds(run, _input())}


def lines(system: str) -> dict[str, float]:
    """The median time of a line."""
    run = started(system)
    times = sorted(_seconds(run, line) for line in _input().splitlines())
    return {"seconds": times[len(times) // 2]}


def feature(name: str) -> dict[str, float]:
    from afad import Diacritizer
    from timing.features import FEATURES

    afad = Diacritizer()
    FEATURES[name](afad, FIRST)()
    return {"seconds": _seconds(FEATURES[name](afad, _input()))}


def command(*arguments: str) -> dict[str, float]:
    """The time of an afad command and, where Linux tells it, the peak of its memory."""
    from pathlib import Path

    from afad.cli import application

    app = application(list(arguments))
    figures = {"seconds": _seconds(lambda: app(arguments, standalone_mode=False))}
    # The peak that getrusage gives may be the parent's.
    status = Path("/proc/self/status")
    peak = status.read_text().partition("VmHWM:")[2].split()[0] if status.exists() else "nan"
    return figures | {"megabytes": float(peak) * 1024 / 1e6}


def _input() -> str:
    return sys.stdin.buffer.read().decode()


def _seconds(work: Callable[..., object], *arguments: str) -> float:
    start = clock()
    work(*arguments)
    return clock() - start


if __name__ == "__main__":
    clock = getattr(time, sys.argv[1])
    print(*(f"{name}={x}" for name, x in globals()[sys.argv[2]](*sys.argv[3:]).items()))
