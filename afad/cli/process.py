"""How the command's process starts and ends: never with a traceback or a half-written file."""

import io
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

from afad.errors import AfadError

_STOPS = [getattr(signal, x) for x in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, x)]


def use_utf8() -> None:
    """Whatever the locale says. A file's name is shown as the bytes that it has."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=sys.getfilesystemencodeerrors())


def stop_at_once() -> None:
    """For as long as there is nothing to clean up. An import cannot be unwound quietly."""
    _on_stop(lambda number, _: os._exit(128 + number))


@contextmanager
def ending_cleanly() -> Iterator[None]:
    """Being told to stop unwinds the work, and an error becomes one message."""
    received: list[int] = []

    def unwind(number: int, _: FrameType | None) -> None:
        received.append(number)
        raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(128 + number)

    try:
        _on_stop(unwind)
        try:
            yield
        finally:
            stop_at_once()
            _flush_output()
    except (Exception, KeyboardInterrupt) as error:
        if received:  # libraries turn an interruption into errors of their own
            sys.exit(128 + received[0])
        sys.exit(_message(error))


def _message(error: BaseException) -> str | int:
    match error:
        case BrokenPipeError():
            return 1  # the reader has all that it wants
        case AfadError():
            return f"afad: {error}"
        case MemoryError():
            return "afad: There is not enough memory."
        case OSError(filename=name):
            return f"afad: {f'{name}: ' if name else ''}{error.strerror or error}."
    raise error


def _on_stop(handler: Callable[[int, FrameType | None], None]) -> None:
    for number in _STOPS:
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, handler)


def _flush_output() -> None:
    try:
        if sys.stdout is not None:
            sys.stdout.flush()
    except OSError:
        # Python would try once more as it exits, and report the failure a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise
