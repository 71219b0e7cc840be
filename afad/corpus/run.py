"""One run: pieces are read and sent ahead, across shards, while results are written in order."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, Literal, Unpack

from sqlalchemy import URL

from afad.corpus.job import Job
from afad.corpus.pieces import BadRecord, Piece, Shard
from afad.corpus.receipts import Receipt
from afad.corpus.shards import destinations, open_shard
from afad.corpus.workers import Workers
from afad.diacritizer import Mode, StrPath
from afad.errors import InputError
from afad.files import codec_name, replacing
from afad.styles.options import StyleOptions
from lexicon_db.user_location import locate


@dataclass(frozen=True)
class Outcome:
    source: Path
    target: Path
    status: Literal["written", "skipped", "failed"]
    bad_records: int = 0
    error: str | None = None


@dataclass(frozen=True)
class _Sent:
    shard: Shard
    receipt: Receipt
    piece: Piece
    future: Any


_Step = _Sent | Outcome
"""A shard is a row of sent pieces. An outcome stands for a skipped one, or ends a failed one."""


def diacritize_corpus(
    sources: StrPath | Iterable[StrPath],
    folder: StrPath,
    *,
    column: str = "text",
    encoding: str | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    user_db: StrPath | URL | None = None,
    mode: Mode = "context",
    on_bad_record: Callable[[Path, BadRecord], None] = lambda source, record: None,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
    **options: Unpack[StyleOptions],
) -> list[Outcome]:
    """Write each shard to `folder` with its marks. One that fails does not stop the others.

    `workers` is a number of local processes, and `scheduler` the address of a cluster to use
    instead. `on_progress` is told the bytes of input that are done, and their total.
    """
    if workers is not None and scheduler:
        raise InputError("Give a number of local workers or a scheduler, not both.")
    if workers is not None and (not isinstance(workers, int) or workers < 1):
        raise InputError(f"workers must be a whole number from 1, not {workers!r}.")
    paths = [sources] if isinstance(sources, str | os.PathLike) else sources
    targets = destinations(list(map(Path, paths)), Path(folder))
    encoding = encoding and codec_name(encoding)
    job = Job.checked(locate(user_db), mode, options)
    settings = job.settings | {"column": column, "encoding": encoding}
    with Workers(job, scheduler, workers) as cluster:
        run = _Run(targets, cluster, on_bad_record, on_progress)
        steps = (
            (source, step)
            for source in targets
            for step in run.send(source, open_shard(source, column, encoding), settings)
        )
        shards = groupby(run.ahead(steps), itemgetter(0))
        return [run.finish(source, map(itemgetter(1), own)) for source, own in shards]


class _Run:
    def __init__(
        self,
        targets: dict[Path, Path],
        workers: Workers,
        on_bad_record: Callable[[Path, BadRecord], None],
        on_progress: Callable[[int, int], None],
    ) -> None:
        self._targets = targets
        self._workers = workers
        self._on_bad_record = on_bad_record
        self._on_progress = on_progress
        self._sizes = {x: max(1, x.stat().st_size if x.exists() else 0) for x in targets}
        self._done, self._total = 0, sum(self._sizes.values())
        self._failed: set[Path] = set()

    def send(self, source: Path, shard: Shard, settings: dict[str, object]) -> Iterator[_Step]:
        target = self._targets[source]
        try:
            receipt = Receipt(source, target, settings)
            if (bad_records := receipt.bad_records()) is not None:
                yield Outcome(source, target, "skipped", bad_records)
                return
            for piece in shard.pieces():
                if source in self._failed:
                    return
                yield _Sent(shard, receipt, piece, self._workers.submit(piece.task))
        except InputError as error:
            yield Outcome(source, target, "failed", error=str(error))

    def ahead(self, steps: Iterable[tuple[Path, _Step]]) -> Iterator[tuple[Path, _Step]]:
        waiting: deque[tuple[Path, _Step]] = deque()
        for step in steps:
            waiting.append(step)
            while len(waiting) > self._workers.tasks_ahead:
                yield waiting.popleft()
        while waiting:
            yield waiting.popleft()

    def finish(self, source: Path, steps: Iterator[_Step]) -> Outcome:
        first = next(steps)
        try:
            outcome = first if isinstance(first, Outcome) else self._write(source, first, steps)
        except InputError as error:
            self._failed.add(source)
            outcome = Outcome(source, self._targets[source], "failed", error=str(error))
        self._done += self._sizes[source]
        self._on_progress(self._done, self._total)
        return outcome

    def _write(self, source: Path, first: _Sent, others: Iterator[_Step]) -> Outcome:
        target, bad_records = self._targets[source], 0

        def done() -> Iterator[tuple[Piece, Any]]:
            nonlocal bad_records
            for step in chain([first], others):
                if isinstance(step, Outcome):
                    raise InputError(step.error)
                result = self._workers.result(step.future)
                for record in result.bad_records:
                    self._on_bad_record(source, record)
                bad_records += len(result.bad_records)
                yield step.piece, result.content
                read = int(step.piece.progress * self._sizes[source])
                self._on_progress(self._done + read, self._total)

        target.parent.mkdir(parents=True, exist_ok=True)
        with replacing(target) as stream:
            first.shard.write(stream, done())
        first.receipt.write(bad_records)
        return Outcome(source, target, "written", bad_records)
