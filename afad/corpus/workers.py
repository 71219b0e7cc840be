"""The Dask cluster: processes on this machine, or whatever a scheduler has."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from functools import cached_property, partial
from itertools import count
from tempfile import TemporaryDirectory
from typing import Any

import dask.config
from dask.system import CPU_COUNT
from distributed import Client, KilledWorker, LocalCluster

from afad.corpus.job import Job
from afad.corpus.pieces import Result, Task
from afad.errors import AfadError

_LOOPBACK = "127.0.0.1"
_TASKS_AHEAD = 4  # for each thread
_RECOUNT = 32  # tasks between two looks at the size of the cluster
_CONNECT_SECONDS = 10
# Dask keeps its last thousand messages, and with them the text of as many tasks.
_NO_MESSAGE_LOG = {"distributed.admin.low-level-log-length": 0}
_LOCAL_SETTINGS: dict[str, Any] = {
    **_NO_MESSAGE_LOG,
    "distributed.scheduler.http.routes": [],
    "distributed.worker.http.routes": [],
    "distributed.worker.profile.enabled": False,
    # Dask's default hands freed memory back at once, and every batch would pay to get it again.
    "distributed.nanny.pre-spawn-environ.MALLOC_TRIM_THRESHOLD_": None,
}


@contextmanager
def local_cluster(workers: int | None = None) -> Iterator[Any]:
    """One process for each core. It listens on loopback only, and has no dashboard."""
    with (
        TemporaryDirectory(prefix="afad-", ignore_cleanup_errors=True) as scratch,
        dask.config.set({**_LOCAL_SETTINGS, "temporary-directory": scratch}),
        LocalCluster(  # type: ignore[no-untyped-call]
            n_workers=workers or CPU_COUNT,
            threads_per_worker=1,
            host=_LOOPBACK,
            dashboard_address=None,
            # Dask opens its HTTP port even without a dashboard, by default at a fixed number.
            scheduler_kwargs={"dashboard_address": f"{_LOOPBACK}:0"},
            memory_limit=0,  # there is nothing to spill, so a limit could only stall the run
            silence_logs=logging.CRITICAL,
        ) as cluster,
    ):
        yield cluster


class Workers(ExitStack):
    """Nothing starts before the first task, so a rerun with nothing to do is quick."""

    def __init__(self, job: Job, scheduler: str | None, processes: int | None) -> None:
        super().__init__()
        self._job = job
        self._scheduler = scheduler
        self._processes = processes
        self._numbers = count()
        self.tasks_ahead = _TASKS_AHEAD
        """How many tasks must be on their way to keep every worker busy."""

    def submit(self, task: Task) -> Any:
        client, number = self._client, next(self._numbers)
        with _explaining():
            if number % _RECOUNT == 0 or self.tasks_ahead == _TASKS_AHEAD:
                self.tasks_ahead = _TASKS_AHEAD * max(1, sum(client.nthreads().values()))
            # One opaque call, or Dask would search the records for tasks of its own.
            call = partial(self._job.run, task)
            return client.submit(call, key=f"afad-{client.id}-{number}", priority=-number)

    def result(self, future: Any) -> Result:
        with _explaining():
            result: Result = future.result()
        return result

    @cached_property
    def _client(self) -> Any:
        cluster = self._scheduler or self.enter_context(local_cluster(self._processes))
        try:
            with dask.config.set(_NO_MESSAGE_LOG):
                client = Client(  # type: ignore[no-untyped-call]
                    cluster, timeout=_CONNECT_SECONDS, set_as_default=False
                )
        except (OSError, ValueError) as error:
            raise AfadError(f"Cannot reach a Dask scheduler at {cluster}: {error}") from error
        self.callback(client.close)
        return client


@contextmanager
def _explaining() -> Iterator[None]:
    try:
        yield
    except AfadError:
        raise
    except KilledWorker as error:
        raise AfadError(
            "Several workers died on the same piece, perhaps for lack of memory."
        ) from error
    except (CancelledError, OSError) as error:
        raise AfadError(f"The scheduler was lost: {error} Finished shards are kept.") from error
    except Exception as error:
        raise AfadError(
            f"The cluster failed. Its scheduler and workers need the same afad as this machine."
            f" {type(error).__name__}: {error}"
        ) from error
