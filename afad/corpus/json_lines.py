"""Finds one field in a line of JSON, and changes nothing else: not a space, nor an escape."""

import json
import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, partial

from afad.corpus.records import BadRecordError, Opened, plain, untouched
from afad.errors import InputError

_DECODER = json.JSONDecoder(parse_int=float)  # int refuses very long numbers
_PADDING = "\ufeff \t\r\n"
_BETWEEN = re.compile(f"[{_PADDING}:,]*")
_CHARACTER = re.compile(r"(?i)\\ud[89ab]..\\ud[c-f]..|\\u....|\\?.", re.DOTALL)
_ARABIC = re.compile("[\u0600-\u06ff]")
_NAMED = 20  # fields in a message


def open_field(column: str, line: str) -> Opened:
    if not plain(line)[0].strip(_PADDING):
        return untouched(line)
    fields = _fields(line)
    if column not in fields:
        raise BadRecordError(f"has no field {column!r}")
    text, start, end = fields[column]
    if text is None:
        return untouched(line)
    if not isinstance(text, str):
        raise BadRecordError(f"has no string in its field {column!r}")
    literal = line[start + 1 : end - 1]
    escaped = not _ARABIC.search(literal if _ARABIC.search(text) else line)
    before, after = line[: start + 1], line[end - 1 :]
    return text, lambda new: before + _spelt_like(literal, text, new, escaped) + after


def check_start(column: str, lines: Iterable[str], name: str) -> None:
    """A mistyped column or another format is one error, not one for each of a million lines."""
    found: dict[str, object] = {}
    lines = [line for line in lines if line.strip(_PADDING)]
    for line in lines:
        with suppress(BadRecordError):
            found |= _fields(line)
        if column in found:
            return
    if found:
        raise InputError(
            f"The first records of {name} have no field {column!r}."
            f" Name one with --column: {', '.join(list(found)[:_NAMED])}."
        )
    if lines:
        raise InputError(f"{name} is not JSON Lines: none of its first lines is a whole object.")


def _fields(line: str) -> dict[str, tuple[object, int, int]]:
    """Each value with its span. Of two with one name the last counts, as in JSON readers."""
    try:
        if not isinstance(_DECODER.decode(line.strip(_PADDING)), dict):
            raise BadRecordError("is not a JSON object")
        parts = _keys_and_values(line)
        return {str(key): value for (key, _, _), value in zip(parts, parts, strict=True)}
    except json.JSONDecodeError as error:
        raise BadRecordError(f"is not valid JSON ({error.msg.removesuffix(' at')})") from error
    except RecursionError as error:
        raise BadRecordError("is nested too deeply") from error


def _keys_and_values(line: str) -> Iterator[tuple[object, int, int]]:
    end = line.index("{") + 1
    while (gap := _BETWEEN.match(line, end)) and line[gap.end()] != "}":
        value, end = _DECODER.raw_decode(line, gap.end())
        yield value, gap.end(), end


def _spelt_like(literal: str, old: str, new: str, escaped: bool) -> str:
    """`new` for a JSON string, with each character of `old` escaped as it was in `literal`."""
    if literal == _spelling(old, escaped):
        return _spelling(new, escaped)
    spellings: dict[str, deque[str]] = defaultdict(deque)
    for character, spelling in zip(old, _CHARACTER.findall(literal), strict=True):
        spellings[character].append(spelling)

    fresh = cache(partial(_spelling, escaped=escaped))

    def spelt(character: str) -> str:
        if not (waiting := spellings.get(character)):
            return fresh(character)
        return waiting.popleft() if len(waiting) > 1 else waiting[0]

    return "".join(map(spelt, new))


def _spelling(text: str, escaped: bool) -> str:
    return json.dumps(text, ensure_ascii=escaped)[1:-1]
