import subprocess
import sys
from functools import partial

import pytest
from distributed import Client

from afad.corpus import diacritize_corpus, lines, parquet

LOOPBACK_ONLY = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster:
    """A scheduler and its workers, each a process of its own, as an administrator starts them."""

    def __init__(self, folder):
        self.folder = folder
        self.processes = []
        self.workers = []

    def start(self, role, *arguments):
        command = [sys.executable, "-m", "dask", role, *LOOPBACK_ONLY, *arguments]
        command += ["--scheduler-file", "scheduler.json"]
        self.processes.append(subprocess.Popen(command, cwd=self.folder, stderr=subprocess.DEVNULL))
        return self.processes[-1]

    def keep_workers(self, count):
        self.workers = [worker for worker in self.workers if worker.poll() is None]
        while len(self.workers) < count:
            options = ["--no-nanny", "--nthreads", "1", "--local-directory", "."]
            self.workers.append(self.start("worker", *options))


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    cluster = Cluster(tmp_path_factory.mktemp("cluster"))
    try:
        cluster.start("scheduler", "--port", "0")
        cluster.keep_workers(2)
        file = str(cluster.folder / "scheduler.json")
        with Client(scheduler_file=file, timeout=120, set_as_default=False) as cluster.client:
            cluster.address = cluster.client.scheduler.address
            cluster.client.wait_for_workers(2, timeout=120)
            yield cluster
    finally:
        for process in cluster.processes:
            process.kill()
            process.wait()


@pytest.fixture
def small_pieces(monkeypatch):
    monkeypatch.setattr(lines, "PIECE", 200)
    monkeypatch.setattr(parquet, "PIECE", 200)


@pytest.fixture
def run(cluster, tmp_path):
    """Diacritize shards on the cluster, into the folder `out`."""
    return partial(diacritize_corpus, folder=tmp_path / "out", scheduler=cluster.address)


@pytest.fixture
def converted(run, tmp_path):
    """The result of one shard with these bytes, and the places of its bad records."""

    def convert(name, data, **options):
        bad = []
        (tmp_path / name).write_bytes(data)
        [outcome] = run(tmp_path / name, on_bad_record=lambda _, x: bad.append(x.place), **options)
        assert (outcome.error, outcome.bad_records) == (None, len(bad))
        return outcome.target.read_bytes(), bad

    return convert


@pytest.fixture
def refusal(run, tmp_path):
    """The message for a shard that cannot be used. It leaves nothing behind."""

    def refuse(name, data, **options):
        (tmp_path / name).write_bytes(data)
        [outcome] = run(tmp_path / name, **options)
        assert outcome.status == "failed"
        assert not list(tmp_path.glob("out/*"))
        return outcome.error

    return refuse


@pytest.fixture(scope="session")
def text():
    sentences = ["ذهب الولد إلى المدرسة.", "قرأت البنت كتابا جديدا", "", "كتب الطالب الدرس، ثم نام"]
    return "".join(f"{sentences[i % 4]} {i}\n" for i in range(120))
