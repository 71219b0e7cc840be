"""A hidden file beside each result says what it was made from, so that a rerun can skip it."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path

from afad.files import opened, replacing


class Receipt:
    """It also has the result's checksum, so it cannot vouch for one that was changed or lost."""

    def __init__(self, source: Path, target: Path, settings: Mapping[str, object]) -> None:
        self._target = target
        self._path = target.with_name(f".{target.name}.afad")
        self._origin = {"input": _checksum(source), **settings}

    def bad_records(self) -> int | None:
        """How many the finished shard has, or None if it must be done."""
        try:
            saved = json.loads(self._path.read_bytes())
            if saved["origin"] == self._origin and saved["output"] == _checksum(self._target):
                return int(saved["bad_records"])
        except (OSError, ValueError, KeyError, TypeError):
            pass
        return None

    def write(self, bad_records: int) -> None:
        output = _checksum(self._target)
        saved = {"origin": self._origin, "output": output, "bad_records": bad_records}
        with replacing(self._path) as stream:
            stream.write(json.dumps(saved, indent=2).encode())


def _checksum(path: Path) -> str:
    with opened(path) as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
