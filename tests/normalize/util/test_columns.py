"""pandas, Polars and Arrow columns through the public API."""

import math

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from tnorm.classify import Classifier, classify
from tnorm.normalize import Normalizer, normalize

TEXTS = ["cok guzel", None, "cok kotu"]
NORMALIZED = ["çok güzel", None, "çok kötü"]
LABELS = ["positive", "unassigned", "negative"]
ARROW_COLUMNS = [
    pa.array(TEXTS),
    pa.array(TEXTS, pa.large_string()),
    pa.array(TEXTS, pa.string_view()),
    pa.array(TEXTS).dictionary_encode(),
    pa.chunked_array([TEXTS[:1], TEXTS[1:]]),
]


@pytest.mark.parametrize(
    "column",
    [*ARROW_COLUMNS, list(pa.array(TEXTS)), pl.Series(TEXTS), pl.Series(TEXTS, dtype=pl.Categorical)],
)
def test_many_reads_arrow_and_polars_strings(column):
    assert list(Normalizer().many(column)) == NORMALIZED
    assert [result.label for result in Classifier().many(column)] == LABELS


@pytest.mark.parametrize("value", [None, math.nan, pd.NA, pd.NaT, 7, np.float32(2), np.True_])
def test_numbers_and_missing_values_pass_through(value):
    assert normalize(value) is next(Normalizer().many([value])) is value
    assert classify(value).label == next(Classifier().many([value])).label == "unassigned"


@pytest.mark.parametrize("value", [b"iyi", ["iyi"], {"text": "iyi"}, pa.scalar(b"iyi")])
@pytest.mark.parametrize("model_class", [Normalizer, Classifier])
def test_other_objects_raise_type_error(model_class, value):
    with pytest.raises(TypeError, match="expected a string"):
        model_class()(value)
    with pytest.raises(TypeError, match="expected a string"):
        list(model_class().many([value]))


@pytest.mark.parametrize("value", ["iyi", pd.DataFrame({"a": TEXTS}), pl.DataFrame({"a": TEXTS})])
@pytest.mark.parametrize("model_class", [Normalizer, Classifier])
def test_many_rejects_a_string_or_a_table(model_class, value):
    with pytest.raises(TypeError, match="expected a column"):
        list(model_class().many(value))


@pytest.mark.parametrize("dtype", [object, "str", "string[pyarrow]", "category", pd.ArrowDtype(pa.string())])
def test_pandas_column_keeps_its_name_and_index(dtype):
    column = pd.Series(TEXTS, index=[5, 5, 1], name="yorum", dtype=dtype)
    normalized, predictions = Normalizer().normalize_column(column), Classifier().classify_column(column)
    assert (normalized.name, normalized.fillna("-").tolist()) == ("yorum", ["çok güzel", "-", "çok kötü"])
    assert normalized.index.tolist() == predictions.index.tolist() == [5, 5, 1]
    assert (predictions["label"].tolist(), predictions["probability"].iloc[1]) == (LABELS, 0.5)


@pytest.mark.parametrize("row_count", [0, 3])
def test_polars_column_gives_polars_results(row_count):
    frame = pl.DataFrame({"yorum": TEXTS}).head(row_count)
    frame = frame.with_columns(Normalizer().normalize_column(frame["yorum"]))
    frame = frame.hstack(Classifier().classify_column(frame["yorum"]))
    assert frame.dtypes == [pl.String, pl.String, pl.Float64]
    assert (frame["yorum"].to_list(), frame["label"].to_list()) == (
        NORMALIZED[:row_count],
        LABELS[:row_count],
    )


@pytest.mark.parametrize("column", ARROW_COLUMNS)
def test_arrow_column_gives_arrow_results(column):
    normalized = Normalizer().normalize_column(column)
    assert normalized.to_pylist() == NORMALIZED
    assert isinstance(normalized, pa.ChunkedArray) == isinstance(column, pa.ChunkedArray)
    assert Classifier().classify_column(column)["label"].to_pylist() == LABELS


def test_other_iterables_give_lists():
    assert Normalizer().normalize_column(iter(TEXTS)) == NORMALIZED
    assert Classifier().classify_column(TEXTS)["label"] == LABELS
