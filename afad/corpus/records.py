"""Diacritizes the text in each record, and keeps a bad record as it was."""

import re
from collections.abc import Callable, Iterable

from afad.corpus.pieces import BadRecord, DiacritizeMany

Opened = tuple[str, Callable[[str], str]]
"""A record's text, and a function that gives the record with another text in its place."""

_UNDECODED = re.compile("[\ud800-\udfff]")


class BadRecordError(Exception):
    """Its message completes "The record ..."."""


def plain(record: str) -> Opened:
    if _UNDECODED.search(record):
        raise BadRecordError("has bytes that are no text in the file's encoding")
    return record, str


def untouched(record: str) -> Opened:
    return "", lambda _: record


def rewritten(
    records: Iterable[tuple[int, str]],
    unit: str,
    open_record: Callable[[str], Opened],
    diacritize_many: DiacritizeMany,
) -> tuple[list[str], list[BadRecord]]:
    opened, bad = [], []
    for number, record in records:
        try:
            opened.append(open_record(record))
        except BadRecordError as error:
            bad.append(BadRecord(f"{unit} {number}", str(error)))
            opened.append(untouched(record))
    texts = diacritize_many(text for text, _ in opened)
    return [close(text) for (_, close), text in zip(opened, texts, strict=True)], bad
