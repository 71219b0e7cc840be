"""The library and the server on text that they have just read: the hardest rate to keep up with."""

import json
import re
import subprocess
import sys
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from http.client import HTTPConnection

from afad import Diacritizer
from afad.web.schemas import LONGEST_ANALYZED
from timing.bench import Bench, Figures
from timing.documents import word_document
from timing.features import FEATURES, PLAIN, Feature, Work
from timing.tables import print_shares
from timing.texts import Texts, count

Bodies = Callable[[str], list[dict[str, str]]]

_ROUTES: dict[str, Bodies] = {
    "/api/diacritize": lambda text: [{"text": text}],
    "/api/analyze": lambda text: [
        {"text": text[i : i + LONGEST_ANALYZED]} for i in range(0, len(text), LONGEST_ANALYZED)
    ],
    "/api/documents/diacritize": lambda text: [
        {"name": "a.docx", "data": b64encode(word_document(text)).decode()}
    ],
}


def library(bench: Bench, texts: Texts) -> None:
    rates = partial(_rates, bench, Diacritizer(), None)
    print_shares("The library, with warm caches.", bench.chosen(FEATURES), rates, texts)


def http(bench: Bench, texts: Texts) -> None:
    def route(path: str) -> Feature:
        return lambda _, text: partial(_post, port, path, _ROUTES[path](text))

    with _serving() as (server, port):
        print_shares(
            "`afad serve` and its client on one core, with warm caches. The document is a DOCX.",
            bench.chosen({f"`{path}`": route(path) for path in _ROUTES}),
            partial(_rates, bench, Diacritizer(), server),
            texts,
        )


def _rates(
    bench: Bench, afad: Diacritizer, server: int | None, feature: Feature, given: list[str]
) -> tuple[float, float]:
    def trial(calls: list[Work]) -> Figures:
        return {"seconds": bench.seconds(lambda: [call() for call in calls], server)}

    own, plain = ([x(afad, text) for text in given] for x in (feature, PLAIN))
    twice = replace(bench, runs=max(bench.runs, 2))  # the first run fills the caches
    first, second = twice.best(partial(trial, own), partial(trial, plain))
    return count(*given) / first["seconds"], count(*given) / second["seconds"]


def _post(port: int, path: str, bodies: list[dict[str, str]]) -> None:
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        for body in bodies:
            data = json.dumps(body, ensure_ascii=False).encode()
            connection.request("POST", path, data, {"Content-Type": "application/json"})
            answer = (response := connection.getresponse()).read()
            if response.status != 200:
                sys.exit(f"{path}: {answer.decode()}")


@contextmanager
def _serving() -> Iterator[tuple[int, int]]:
    """The process id and the port of a server on loopback."""
    command = [sys.executable, "-m", "afad", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.pid, int(re.findall(r":(\d+)/", server.stdout.readline())[0])
        finally:
            server.terminate()
