import multiprocessing
import socket
import subprocess
import sys
from contextlib import suppress
from functools import partial

import psutil
import pytest

from afad import AfadError
from afad.corpus import diacritize_corpus, job, workers


def test_a_diacritizer_works_in_spawned_processes(diacritizer, text):
    lines = text.splitlines()[:4]
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        results = pool.map(partial(diacritizer.diacritize, style="light"), lines)
    assert results == list(diacritizer.diacritize_many(lines, style="light"))


def test_one_file_uses_every_worker_and_each_builds_once(cluster, converted, text, small_pieces):
    def uses():
        return list(cluster.client.run(lambda: job._diacritizer.cache_info()[:2]).values())

    cluster.client.run(lambda: job._diacritizer.cache_clear())
    converted("a.txt", text.encode() * 3)
    assert [(hits > 0, builds) for hits, builds in uses()] == [(True, 1), (True, 1)]


def test_only_a_few_pieces_are_held(cluster, converted, text, small_pieces):
    held = []

    def count(*_):
        held.append(
            cluster.client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks))
        )

    converted("a.txt", text.encode() * 5, on_progress=count)
    assert len(held) > 60
    assert max(held) < 30


def test_a_worker_with_other_models_is_refused(converted, monkeypatch):
    monkeypatch.setattr(job, "_release", lambda: "0.0")
    with pytest.raises(AfadError, match="A worker has afad"):
        converted("a.txt", b"a")


def test_a_worker_is_killed_in_mid_run(cluster, converted, diacritizer, text, small_pieces):
    victim = cluster.workers[0]
    killed_at = []

    def kill(done, total):
        if not killed_at:
            victim.kill()
            victim.wait()
            killed_at.append(done / total)

    result = converted("a.txt", text.encode() * 5, on_progress=kill)
    assert killed_at[0] < 0.5
    assert len(cluster.client.nthreads()) == 1
    assert result == (diacritizer.diacritize(text).encode() * 5, [])
    cluster.keep_workers(2)
    cluster.client.wait_for_workers(2, timeout=120)


def test_a_scheduler_that_does_not_answer(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "_CONNECT_SECONDS", 0.2)
    (tmp_path / "a.txt").touch()
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(AfadError, match="Cannot reach"):
            diacritize_corpus(tmp_path / "a.txt", tmp_path / "out", scheduler=address)


def test_the_command_listens_on_loopback_only_and_stops_its_workers(tmp_path, diacritizer):
    (tmp_path / "a.jsonl").write_text('{"body": "ذهب الولد"}\n{\n', "utf-8")
    (tmp_path / "b.parquet").touch()
    command = [sys.executable, "-m", "afad", "corpus", ".", "-o", "out", "--column", "body"]
    command += ["--workers", "1", "--endings", "none"]
    addresses, family = set(), set()
    with psutil.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                for member in [process, *process.children(recursive=True)]:
                    listening = [x for x in member.net_connections() if x.status == "LISTEN"]
                    addresses |= {x.laddr.ip for x in listening}
                    family |= {member} if listening else set()
                process.wait(0.1)
        messages = process.stderr.read().decode()
    assert addresses == {"127.0.0.1"}
    assert [member.is_running() for member in family] == [False, False]
    assert "a.jsonl, line 2 is not valid JSON" in messages
    assert messages.strip().endswith("1 of 2 shards could not be diacritized.")
    assert "Traceback" not in messages
    expected = diacritizer.diacritize("ذهب الولد", endings="none")
    assert (tmp_path / "out/a.jsonl").read_text("utf-8") == f'{{"body": "{expected}"}}\n{{\n'
