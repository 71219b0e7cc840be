"""Which files a run takes, in which format, and where each result goes."""

from collections.abc import Sequence
from pathlib import Path

from afad.corpus.compression import COMPRESSIONS
from afad.corpus.lines import LineShard
from afad.corpus.pieces import Shard
from afad.documents import folders
from afad.errors import InputError

_PACKINGS = ("", *COMPRESSIONS)
_TEXT = tuple(".txt" + packing for packing in _PACKINGS)
_JSON_LINES = tuple(kind + x for kind in (".jsonl", ".ndjson", ".json") for x in _PACKINGS)
# A bare .json file in a folder usually describes the data, so it is taken only by name.
_ENDINGS = tuple({".parquet", *_TEXT, *_JSON_LINES} - {".json"})
_EXPECTED = ".parquet, .jsonl, .ndjson or .txt, the last three also with .gz, .bz2 or .xz"
# Names that start with a dot or an underscore are no data, as in Spark and Arrow.
_SHARDS = folders.Selection(_ENDINGS, _EXPECTED, (".", "_"), follows_links=True)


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
    for source in sources:
        if source.is_dir():
            continue
        if not source.is_file():
            raise InputError(f"There is no file or folder {source}.")
        if not source.name.lower().endswith((*_ENDINGS, ".json")):
            raise InputError(f"The name of {source} must end in {_EXPECTED}.")
    return folders.destinations(sources, folder, _SHARDS, in_place=False)  # a rerun needs them
