"""Parquet, and the conversion of its types."""

import json
from datetime import UTC, date, datetime
from decimal import Decimal

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tnorm.normalize.errors import InputError
from tnorm.normalize.files.annotate import annotate

TABLE = pa.table(
    {
        "yorum": pa.array(["iyi", None], pa.large_string()),
        "id": pa.array([2**62 + 1, None], pa.int64()),
        "price": pa.array([Decimal("1.10"), None]),
        "time": pa.array([datetime(2026, 3, 5, tzinfo=UTC), None], pa.timestamp("ns", "UTC")),
        "kind": pa.array(["a", None]).dictionary_encode(),
        "detail": pa.array([{"body": "fena", "tags": [1]}, None]),
    },
    metadata={"source": "shop"},
)


class NumberTask:
    def get_column_names(self, column):
        return ["probability"]

    def compute_cells(self, texts):
        return [[0.5] for _ in texts]


@pytest.mark.parametrize(("column", "expected"), [("yorum", "iyi"), ("detail.body", "fena"), ("kind", "a")])
def test_other_columns_keep_types_nulls_and_metadata(copy_task, column, expected):
    pq.write_table(pa.concat_tables([TABLE] * 1500), "in.parquet", row_group_size=700)
    source = pq.read_table("in.parquet")
    annotate(copy_task, ["in.parquet"], "in.parquet", column=column)
    result = pq.read_table("in.parquet")
    assert result.schema.remove(len(source.schema)).equals(source.schema, check_metadata=True)
    assert result.drop_columns("copy").to_pylist() == source.to_pylist()
    assert result["copy"].to_pylist() == [expected, None] * 1500


def test_table_without_rows_keeps_its_schema():
    pq.write_table(TABLE.slice(0, 0), "in.parquet")
    annotate(NumberTask(), ["in.parquet"], "out.parquet")
    assert pq.read_schema("out.parquet").types == [*pq.read_schema("in.parquet").types, pa.float64()]


def test_default_output_is_json_lines_with_exact_values(copy_task, tmp_path):
    pq.write_table(TABLE, "in.parquet")
    annotate(copy_task, ["in.parquet"], "out")
    first, second = (
        json.loads(line, parse_float=str) for line in (tmp_path / "out").read_text().splitlines()
    )
    nested = {"body": "fena", "tags": [1]}
    assert list(first.values()) == ["iyi", 2**62 + 1, "1.10", "2026-03-05 00:00:00+00:00", "a", nested, "iyi"]
    assert set(second.values()) == {None}


def test_values_that_excel_would_round_become_text(copy_task):
    pq.write_table(TABLE, "in.parquet")
    annotate(copy_task, ["in.parquet"], "out.xlsx")
    row = list(openpyxl.load_workbook("out.xlsx").active.values)[1]
    assert row[:4] == ("iyi", str(2**62 + 1), 1.1, "2026-03-05 00:00:00+00:00")


@pytest.mark.parametrize("output", ["out.csv", "out.json", "out.xlsx"])
def test_binary_column_is_not_converted(copy_task, output):
    pq.write_table(pa.table({"yorum": ["a", "b"], "image": [None, b"\xff"]}), "in.parquet")
    with pytest.raises(InputError, match="row 2: the column 'image' has binary data"):
        annotate(copy_task, ["in.parquet"], output)


@pytest.mark.parametrize(
    ("first", "last", "expected"),
    [
        (None, 7, [None, 7]),
        (1, 2.5, [1.0, 2.5]),
        (7, "007", ["7", "007"]),
        (True, 2, ["true", "2"]),
        (1, 10**30, ["1", str(10**30)]),
        ({"a": 1}, {"b": "x"}, [{"a": 1, "b": None}, {"a": None, "b": "x"}]),
    ],
)
@pytest.mark.parametrize("count", [1, 2400])
def test_type_of_a_json_column_fits_all_its_values(write_file, copy_task, first, last, expected, count):
    records = [{"yorum": "a", "value": value} for value in [first] * count + [last]]
    annotate(copy_task, [write_file("in.json", json.dumps(records))], "out.parquet")
    assert repr(pq.read_table("out.parquet")["value"].to_pylist()[-2:]) == repr(expected)


def test_dates_and_times_in_one_sheet_column_become_timestamps(write_workbook, copy_task):
    write_workbook("in.xlsx", A=[["gün", "yorum"], [date(2026, 3, 5), "a"], [datetime(2026, 3, 6, 9), "b"]])
    annotate(copy_task, ["in.xlsx"], "out.parquet")
    assert pq.read_table("out.parquet")["gün"].to_pylist() == [datetime(2026, 3, 5), datetime(2026, 3, 6, 9)]
