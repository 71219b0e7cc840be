"""Runs the work on batches of text, on one core or several."""

import gc
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import TypeVar

_Batch = TypeVar("_Batch")
_Result = TypeVar("_Result")


def each(
    work: Callable[[_Batch], _Result], batches: Iterable[_Batch], threads: int
) -> Iterator[_Result]:
    """The results in order. Threads pay because the networks run outside Python's lock."""
    run, batches = partial(_uncollected, work), iter(batches)
    first = list(islice(batches, 2 if threads > 1 else 0))
    if len(first) < 2:
        yield from map(run, chain(first, batches))
        return
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(threads)
    try:
        running = deque(pool.submit(run, batch) for batch in first)
        for batch in batches:
            running.append(pool.submit(run, batch))
            if len(running) > threads:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _uncollected(work: Callable[[_Batch], _Result], batch: _Batch) -> _Result:
    """A batch makes many objects and no cycles: searching it for some took a tenth of the time."""
    if not gc.isenabled():
        return work(batch)
    gc.disable()
    try:
        return work(batch)
    finally:
        gc.enable()
