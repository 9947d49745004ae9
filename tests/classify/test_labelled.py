import re

import pytest

from tnorm.classify import Example
from tnorm.classify.labelled import parse_labels, read_labelled
from tnorm.normalize.errors import InputError

LABELS_BY_CODE = {"+": "positive", "-": "negative", "0": "neutral", "?": None}


@pytest.fixture
def read_labels(tmp_path):
    def write_and_read(header, cells, **options):
        path = tmp_path / "in.csv"
        path.write_text(
            f"{header};Yorum\n" + "".join(f"{cell};metin\n" for cell in cells.split("|")), "utf-8"
        )
        return [example.label for example in read_labelled(path, **options)]

    return write_and_read


@pytest.mark.parametrize(
    ("header", "cells", "options", "expected"),
    [
        ("label", "positive|NEGATIVE| Neutral |POSITIVE.|", {}, "+-0+?"),
        ("Etiket", "OLUMLU|olumsuz|nötr|notr|TARAFSIZ|POZİTİF|Negatif", {}, "+-000+-"),
        ("puan", "5|NaN|#N/A|NULL|1", {}, "+???-"),
        ("label", "1|0|1.0", {}, "+-+"),
        ("label", "1|0|-1", {}, "+0-"),
        ("YILDIZ", "1|2|3", {}, "--0"),
        ("stars", "1", {}, "-"),
        ("puan", "5|4,5|3.5|1", {}, "++0-"),
        ("puan", "8/10|2 yıldız|★★★☆☆|⭐⭐⭐⭐", {}, "+-0+"),
        ("puan", "8|7|4", {"scale": 10}, "+0-"),
        ("label", "0|1|2.0", {"labels": parse_labels("0=olumsuz,1=neutral,2=positive")}, "-0+"),
        ("karar", "İYİ|olumsuz", {"label_column": "Karar", "labels": {"iyi": "positive"}}, "+-"),
        ("karar", "1|0", {}, "??"),
    ],
)
def test_label_formats_are_parsed(read_labels, header, cells, options, expected):
    assert read_labels(header, cells, **options) == [LABELS_BY_CODE[code] for code in expected]


@pytest.mark.parametrize(
    ("header", "cells", "options", "message"),
    [
        ("label", "positive|belki", {}, "in.csv, line 3: unknown label 'belki'"),
        ("label", "0|1|2", {}, "from 0 to 2 are ambiguous; use --scale N for ratings out of N, or --labels"),
        ("label", "1|2", {}, "ambiguous"),
        ("label", "0|4", {}, "ambiguous"),
        ("puan", "3|9", {}, "ambiguous"),
        ("puan", "1|1", {}, "ambiguous"),
        ("stars", "0|1", {}, "ambiguous"),
        ("stars", "3|9", {}, "line 3: the rating '9' is not between 0 and 5"),
        ("label", "0|1", {"labels": {"0": "negative"}}, "line 3: --labels has no mapping for '1'"),
        ("label", "0", {"labels": {"0": "bad"}}, "'bad' is not positive"),
        (
            "karar",
            "1",
            {"require_labels": True},
            "the columns are 'karar', 'Yorum' (choose one with --label-column)",
        ),
    ],
)
def test_ambiguous_or_unknown_labels_raise_input_error(read_labels, header, cells, options, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read_labels(header, cells, **options)


def test_every_plain_text_line_is_an_unlabelled_example(tmp_path):
    lines = ["iyi film", "yorum, bence gereksiz", '"açık tırnak', *(f"satır {n}" for n in range(300))]
    (tmp_path / "a.txt").write_text("\n\n".join(lines), "utf-8")
    (tmp_path / "b.txt").write_text("label\ttext\n1\tiyi\n0\t\n", "utf-8")
    examples = read_labelled([tmp_path / "a.txt", tmp_path / "b.txt"])
    assert examples == [*(Example(line, None) for line in lines), Example("iyi", "positive")]


def test_predictions_are_read_as_labels_only_on_request(tmp_path):
    (path := tmp_path / "in.csv").write_text("text,label,probability\niyi,positive,0.9\n")
    with pytest.raises(InputError, match=r"tnorm's own output; .* --label-column"):
        read_labelled(path)
    assert read_labelled(path, label_column="label") == [Example("iyi", "positive")]


@pytest.mark.parametrize(
    ("name", "content", "column", "label_column"),
    [
        ("in.tsv", "olumlu\tiyi\nolumsuz\tfena\n", "2", "1"),
        ("in.json", '[{"a": {"b": "iyi", "c": 5}}, {"a": {"b": "fena", "c": 1}}]', "a.b", "a.c"),
    ],
)
def test_columns_are_selected_by_number_or_path(tmp_path, name, content, column, label_column):
    (path := tmp_path / name).write_text(content)
    examples = read_labelled(path, column=column, label_column=label_column)
    assert examples == [Example("iyi", "positive"), Example("fena", "negative")]
