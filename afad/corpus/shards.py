"""Which files a run takes, in which format, and where each result goes."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from afad.corpus.compression import COMPRESSIONS
from afad.corpus.lines import LineShard
from afad.corpus.pieces import Shard
from afad.errors import InputError

_PACKINGS = ("", *COMPRESSIONS)
_TEXT = tuple(".txt" + packing for packing in _PACKINGS)
_JSON_LINES = tuple(kind + x for kind in (".jsonl", ".ndjson", ".json") for x in _PACKINGS)
# A bare .json file in a folder usually describes the data, so it is taken only by name.
_ENDINGS = tuple({".parquet", *_TEXT, *_JSON_LINES} - {".json"})
_EXPECTED = ".parquet, .jsonl, .ndjson or .txt, the last three also with .gz, .bz2 or .xz"


def open_shard(path: Path, column: str, encoding: str | None) -> Shard:
    if path.name.lower().endswith(".parquet"):
        from afad.corpus.parquet import ParquetShard

        return ParquetShard(path, column)
    is_text = path.name.lower().endswith(_TEXT)
    return LineShard(path, None if is_text else column, encoding)


def destinations(sources: Sequence[Path], folder: Path) -> dict[Path, Path]:
    """Each shard's path in the output folder. The shards of a folder keep their subfolders."""
    if not folder.is_dir() and (folder.exists() or folder.name.lower().endswith(_ENDINGS)):
        raise InputError(f"The results go into a folder, but {folder} names a file.")
    targets: dict[Path, Path] = {}
    for source in sources:
        if source.is_dir():
            if not (found := list(_shards_in(source, folder.resolve()))):
                raise InputError(f"{source} holds no file that ends in {_EXPECTED}.")
            targets |= {path: folder / path.relative_to(source) for path in found}
        elif not source.is_file():
            raise InputError(f"There is no file or folder {source}.")
        elif source.name.lower().endswith((*_ENDINGS, ".json")):
            targets[source] = folder / source.name
        else:
            raise InputError(f"The name of {source} must end in {_EXPECTED}.")
    _check_places(targets)
    return targets


def _shards_in(folder: Path, output: Path) -> Iterator[Path]:
    """Names that start with a dot or an underscore are no data, as in Spark and Arrow."""
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "_")):
            continue
        if path.is_dir():
            if path.resolve() != output and not folder.resolve().is_relative_to(path.resolve()):
                yield from _shards_in(path, output)
        elif path.name.lower().endswith(_ENDINGS):
            yield path


def _check_places(targets: dict[Path, Path]) -> None:
    """A rerun needs the inputs as they were, so no result may take the place of one."""
    inputs = {os.path.realpath(source).casefold() for source in targets}
    writers: dict[str, Path] = {}
    for source, target in targets.items():
        place = os.path.realpath(target).casefold()
        if place in inputs:
            raise InputError(f"{target} is an input. Write the results to another folder.")
        if (first := writers.setdefault(place, source)) != source:
            raise InputError(f"{first} and {source} would both be written to {target}.")
