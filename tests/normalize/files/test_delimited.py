"""CSV and TSV parsing, round trips and formula escaping."""

import csv
import io
import random

import pytest

from tnorm.normalize.files.delimited import escape_formula


def test_unquoted_tsv_preserves_quotation_marks(write_file, annotate_content, read_texts):
    lines = ['"Avatar" iyi', '"açık kaldı', "ara satır", 'kapandı"', '"son']
    content = "no\tyorum\n" + "".join(f"1\t{line}\n" for line in lines)
    assert read_texts(write_file("in.tsv", content)) == lines
    assert annotate_content(content, "in.tsv").splitlines()[1:] == [f"1\t{line}\t{line}" for line in lines]


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_random_cells_round_trip(annotate_content, separator, quoting):
    rng = random.Random(0)
    substrings = ["a", "ş", " ", ",", ";", '"', "\n", "\r\n", "007"] + ["\t"] * (separator != "\t")
    rows = [["x" + "".join(rng.choices(substrings, k=rng.randrange(6))) for _ in "abc"] for _ in range(500)]
    source = io.StringIO()
    csv.writer(source, delimiter=separator, quoting=quoting).writerows([["a", "yorum", "c"], *rows])
    output = list(
        csv.reader(io.StringIO(annotate_content(source.getvalue()), newline=""), delimiter=separator)
    )
    assert output == [["a", "yorum", "c", "copy"]] + [[*row, row[1]] for row in rows]


def test_source_text_of_rows_is_preserved(annotate_content):
    content = 'Rapor\r\n\r\nno;yorum;not\r\n007;"iyi";\r\n\r\n;;\r\n8;kısa\r\n9;uzun;x;;'
    expected = (
        'Rapor\r\n\r\nno;yorum;not;copy\r\n007;"iyi";;iyi\r\n\r\n;;;\r\n8;kısa;;kısa\r\n9;uzun;x;uzun\r\n'
    )
    assert annotate_content(content) == expected


@pytest.mark.parametrize(
    "text", ["=1+1", " =A1", "\t=A1", "+cmd|' /C calc'!A0", "-2+3", "@SUM(A1)", "@a+b", "@ali +HYPERLINK(B1)"]
)
def test_formula_is_escaped(text):
    assert escape_formula(text) == "'" + text


@pytest.mark.parametrize("text", ["@ali çok iyi", "@ali, sağ ol :)", "@ali_1 (şaka)", "-5", "-", "a=b", ""])
def test_non_formula_is_not_escaped(text):
    assert escape_formula(text) == text
