import io
from datetime import datetime
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

pytestmark = pytest.mark.usefixtures("small_pieces")


def saved(table, **options):
    stream = io.BytesIO()
    pq.write_table(table, stream, **options)
    return stream.getvalue()


@pytest.mark.parametrize(
    "kind",
    [pa.string(), pa.large_string(), pa.string_view(), pa.dictionary(pa.int8(), pa.string())],
)
def test_all_but_the_text_is_kept(converted, diacritizer, text, kind):
    def table(texts):
        values = [None, "", *texts]
        columns = {
            "id": pa.array(range(len(values)), pa.uint16()),
            "text": pa.array(values, kind),
            "nested": [{"title": "كتاب", "prices": [Decimal("1.10"), None]}] * len(values),
            "label": pa.array("ab"[i % 2] for i in range(len(values))).dictionary_encode(),
        }
        return pa.table(columns, metadata={"origin": "test"})

    texts = text.splitlines()
    options = {"row_group_size": 50, "compression": "zstd"}
    result, bad = converted("a.parquet", saved(table(texts), **options))
    file = pq.ParquetFile(io.BytesIO(result))
    expected = pq.read_table(io.BytesIO(saved(table(diacritizer.diacritize_many(texts)))))
    assert file.read().to_pylist() == expected.to_pylist()
    assert file.schema_arrow.equals(expected.schema, check_metadata=True)
    groups = map(file.metadata.row_group, range(file.num_row_groups))
    layout = [(x.num_rows, x.column(0).compression) for x in groups]
    assert (layout, bad) == ([(50, "ZSTD"), (50, "ZSTD"), (22, "ZSTD")], [])


@pytest.mark.parametrize(
    "times",
    [
        pa.array([datetime(1, 1, 1), datetime(2020, 1, 2, 3, 4, 5, 6), datetime(9999, 12, 31)]),
        pa.array([1, None, 10**18 + 1], pa.timestamp("ns")),
    ],
)
def test_sparks_timestamps_are_kept(converted, times):
    options = {"use_deprecated_int96_timestamps": True, "store_schema": False}
    result, _ = converted("a.parquet", saved(pa.table({"text": ["ب"] * 3, "at": times}), **options))
    file = pq.ParquetFile(io.BytesIO(result), coerce_int96_timestamp_unit=times.type.unit)
    assert file.schema.column(1).physical_type == "INT96"
    assert file.read()["at"].combine_chunks() == times


def test_a_bad_row_is_reported_and_kept(converted, diacritizer):
    values = ["ذهب".encode()] * 99 + ["ذهب".encode() + b"\xff"]
    table = pa.table({"text": pa.array(values).view(pa.string())})
    result, bad = converted("a.parquet", saved(table, row_group_size=70))
    found = pq.read_table(io.BytesIO(result))["text"].cast(pa.binary()).to_pylist()
    assert found == [diacritizer.diacritize("ذهب").encode()] * 99 + values[-1:]
    assert bad == ["row 100"]


@pytest.mark.parametrize("column", [pa.array([], pa.string()), pa.nulls(2)])
def test_a_shard_without_text(converted, column):
    table = pa.table({"text": column})
    result, _ = converted("a.parquet", saved(table, compression="none"))
    assert pq.read_table(io.BytesIO(result)) == table


def test_a_wrong_column_or_file_is_named(refusal):
    data = saved(pa.table({"text": [1], "body": ["ب"]}))
    assert "--column: body." in refusal("a.parquet", data)
    assert "as Parquet" in refusal("a.parquet", data[:-9])
