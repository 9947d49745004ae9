"""The names and formatting of the added columns, and conversion between formats."""

import json
from itertools import product

import pytest

from tnorm.normalize.errors import InputError
from tnorm.normalize.files.annotate import annotate

EXTENSIONS = ["csv", "tsv", "json", "jsonl", "ndjson.gz", "xlsx", "parquet"]
RECORDS = [
    {"no": "007", "yorum": 'a, "b";\tc\r\nç 😊'},
    {"no": "100%", "yorum": " <b>&amp; _x000A_ \x1b "},
]


class ConstantTask:
    """A task that adds the column `probability`, with the value 0.5."""

    def get_column_names(self, column):
        return ["probability"]

    def compute_cells(self, texts):
        return [[0.5] for _ in texts]


def test_conflicting_added_column_is_prefixed(annotate_content):
    assert annotate_content("yorum,Copy\na,b\n") == "yorum,Copy,tnorm_copy\na,b,a\n"
    assert annotate_content("yorum,no\n") == "yorum,no,copy\n"
    assert annotate_content("") == ""


def test_csv_output_follows_excel_conventions(annotate_content):
    assert (
        annotate_content("no;yorum\n1;a\n", output="out.csv", task=ConstantTask())
        == "\ufeffno;yorum;probability\n1;a;0,5000\n"
    )
    assert (
        annotate_content("no,yorum\n1,a\n", output="out.csv", task=ConstantTask())
        == "\ufeffno,yorum,probability\n1,a,0.5000\n"
    )
    assert (
        annotate_content("a, b\n=1\n", "in.txt", "out.csv", column=None)
        == '\ufefftext,copy\n"a, b","a, b"\n\'=1,\'=1\n'
    )


def test_plain_text_becomes_tsv_with_text_cells(annotate_content):
    output = annotate_content("=1+1\niyi\tdegil\n", "in.txt", "out.tsv", column=None)
    assert output == "text\tcopy\n'=1+1\t'=1+1\n" + '"iyi\tdegil"\t"iyi\tdegil"\n'


def test_separator_directive_is_followed(annotate_content):
    content = "sep=;\nYorum\na, b\n"
    assert annotate_content(content) == "sep=;\nYorum;copy\na, b;a, b\n"
    assert annotate_content(content, output="out.tsv") == "Yorum\tcopy\na, b\ta, b\n"


def test_one_column_csv_is_not_written_with_tabs(annotate_content):
    output = annotate_content("yorum\na, b\nc; d\ne| f\n", output="out.csv")
    assert output.splitlines()[:3] == ["\ufeffyorum,copy", '"a, b","a, b"', "c; d,c; d"]


def test_several_columns_get_their_own_results(annotate_content):
    assert annotate_content("a,b\nx,y\n", column=["b", "A"]) == "a,b,b_copy,a_copy\nx,y,y,x\n"


@pytest.mark.parametrize(("source", "target"), list(product(EXTENSIONS, repeat=2)))
def test_conversion_preserves_every_cell(write_file, tmp_path, copy_task, source, target):
    paths = [write_file("in.json", json.dumps(RECORDS)), f"a.{source}", f"b.{target}", "out.jsonl"]
    for index in range(3):
        annotate(copy_task, [paths[index]], paths[index + 1])
    expected = [
        record | dict.fromkeys(["copy", "tnorm_copy", "tnorm_tnorm_copy"], record["yorum"])
        for record in RECORDS
    ]
    assert list(map(json.loads, (tmp_path / "out.jsonl").read_bytes().splitlines())) == expected


@pytest.mark.parametrize(
    ("content", "output", "message"),
    [
        ("yorum\na\n", "out.xls", "the .xls format is not supported"),
        ("yorum\na\n", "out.html", "cannot be written as HTML"),
        ("yorum,a,a\nx,1,2\n", "out.json", "2 columns are named 'a', but JSON needs unique names"),
        ("Rapor\n\nno,yorum\n1,a\n", "out.parquet", "cannot hold rows above the header; .* --header-row 3"),
        ("", "out.parquet", "the input is empty"),
    ],
)
def test_lossy_conversion_raises_input_error(annotate_content, tmp_path, content, output, message):
    with pytest.raises(InputError, match=message):
        annotate_content(content, output=output)
    assert [path.name for path in tmp_path.iterdir()] == ["in.csv"]


def test_explicit_header_row_lets_json_omit_the_title(annotate_content):
    output = annotate_content("Rapor\n\nno,yorum\n1,a\n\n", output="out.jsonl", header_row=3)
    assert output == '{"no": "1", "yorum": "a", "copy": "a"}\n'
