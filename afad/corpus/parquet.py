"""Parquet shards. Only the text travels to the workers; the other columns wait here."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from afad.corpus.pieces import PIECE, DiacritizeMany, Piece, Result
from afad.corpus.records import plain, rewritten
from afad.errors import InputError
from afad.files import opened

_MOST_ROWS = 4096  # read at once
_BATCH = 1 << 22  # bytes read at once, judging by the average row
_LARGEST_GROUP = 1 << 25  # bytes: a row group is held whole before it is written
_TEXT_TYPES = (pa.string(), pa.large_string(), pa.string_view(), pa.null())


class ParquetShard:
    def __init__(self, path: Path, column: str) -> None:
        self._path = path
        self._column = column

    def pieces(self) -> Iterator[Piece]:
        try:
            with opened(self._path) as stream:
                yield from self._pieces(_reader(stream, _int96_unit(stream)))
        except (pa.ArrowException, OSError) as error:
            raise InputError(f"Cannot read {self._path} as Parquet: {error}") from error

    def write(self, stream: BinaryIO, done: Iterable[tuple[Piece, Any]]) -> None:
        groups = self._row_groups(done)
        first = next(groups)  # a file that cannot be read has failed by now
        try:
            settings = _settings(pq.read_metadata(self._path))
            with pq.ParquetWriter(stream, first.schema, **settings) as writer:
                for table in chain([first], groups):
                    writer.write_table(table, row_group_size=max(len(table), 1))
        except pa.ArrowException as error:
            raise InputError(f"Cannot write the result of {self._path}: {error}") from error

    def _pieces(self, file: pq.ParquetFile) -> Iterator[Piece]:
        self._check(file.schema_arrow)
        total, row = file.metadata.num_rows, 0
        if not total:
            nothing = pa.RecordBatch.from_pylist([], file.schema_arrow)
            yield Piece(partial(_diacritize, 1, []), 1, (0, nothing))
        for group in range(file.num_row_groups):
            about = file.metadata.row_group(group)
            size = min(_MOST_ROWS, 1 + _BATCH * about.num_rows // (about.total_byte_size + 1))
            for batch in file.iter_batches(size, [group], use_threads=False):
                column = batch[self._column].cast(pa.large_string())
                values = column.cast(pa.large_binary()).to_pylist()
                for start, end in _runs(values):
                    task = partial(_diacritize, row + start + 1, values[start:end])
                    yield Piece(task, (row + end) / total, (group, batch[start:end]))
                row += len(batch)

    def _check(self, schema: pa.Schema) -> None:
        texts = [field.name for field in schema if _is_text(field.type)]
        if self._column not in texts:
            raise InputError(
                f"{self._path} has no column of strings called {self._column!r}."
                + (f" Name one with --column: {', '.join(texts)}." if texts else "")
            )
        if schema.names.count(self._column) > 1:
            raise InputError(f"{self._path} has several columns called {self._column!r}.")

    def _row_groups(self, done: Iterable[tuple[Piece, Any]]) -> Iterator[pa.Table]:
        held: list[pa.RecordBatch] = []
        size = last_group = 0
        for piece, values in done:
            group, batch = piece.kept
            if held and (group != last_group or size > _LARGEST_GROUP):
                yield pa.Table.from_batches(held)
                held, size = [], 0
            held.append(self._with_values(batch, values))
            size, last_group = size + held[-1].nbytes, group
        yield pa.Table.from_batches(held)

    def _with_values(self, batch: pa.RecordBatch, values: list[bytes | None]) -> pa.RecordBatch:
        if not any(values):
            return batch
        index = batch.schema.get_field_index(self._column)
        field = batch.schema.field(index)
        texts = pa.array(values, pa.large_binary()).view(pa.large_string())
        return batch.set_column(index, field, texts.cast(field.type))


def _diacritize(first: int, values: list[bytes | None], diacritize_many: DiacritizeMany) -> Result:
    texts = ((value or b"").decode(errors="surrogateescape") for value in values)
    new_texts, bad = rewritten(enumerate(texts, first), "row", plain, diacritize_many)
    pairs = zip(values, new_texts, strict=True)
    return Result([old and new.encode(errors="surrogateescape") for old, new in pairs], bad)


def _runs(values: list[bytes | None]) -> Iterator[tuple[int, int]]:
    start = size = 0
    for end, value in enumerate(values, 1):
        size += len(value or b"")
        if size >= 2 * PIECE or end == len(values):  # an Arabic letter takes two bytes
            yield start, end
            start, size = end, 0


def _is_text(kind: pa.DataType) -> bool:
    return (kind.value_type if pa.types.is_dictionary(kind) else kind) in _TEXT_TYPES


def _settings(metadata: pq.FileMetaData) -> dict[str, Any]:
    """What the schema does not say about how the input was written."""
    codec = metadata.row_group(0).column(0).compression if metadata.num_row_groups else "snappy"
    return {
        "compression": {"UNCOMPRESSED": "none", "LZ4_RAW": "lz4"}.get(codec, codec),
        "use_deprecated_int96_timestamps": bool(_int96_columns(metadata)),
    }


def _reader(stream: BinaryIO, unit: str) -> pq.ParquetFile:
    """It reads a row group bit by bit, however large."""
    return pq.ParquetFile(
        stream, buffer_size=1 << 20, pre_buffer=False, coerce_int96_timestamp_unit=unit
    )


def _int96_unit(stream: BinaryIO) -> str:
    """For Spark's and Hive's timestamps: as nanoseconds, dates like 9999-12-31 would wrap round."""
    fine, coarse = _reader(stream, "ns"), _reader(stream, "us")
    if columns := _int96_columns(fine.metadata):
        batches = (x.iter_batches(columns=columns, use_threads=False) for x in (fine, coarse))
        if any(x.cast(y.schema, safe=False) != y for x, y in zip(*batches, strict=True)):
            return "us"
    return "ns"


def _int96_columns(metadata: pq.FileMetaData) -> list[str]:
    columns = map(metadata.schema.column, range(metadata.num_columns))
    return [column.path for column in columns if column.physical_type == "INT96"]
