"""Format and header detection."""

import re

import pytest

from tnorm.normalize.errors import InputError
from tnorm.normalize.files import read_rows

TURKISH_TEXT = "Işığı söndü, ÇÖĞÜŞİ"
CSV_TABLE = f'no,Yorum\n007,"{TURKISH_TEXT}"\n008,iyi\n'


@pytest.mark.parametrize(
    "content",
    [
        CSV_TABLE.replace("\n", "\r\n"),
        CSV_TABLE.replace("\n", "\r"),
        CSV_TABLE.rstrip(),
        pytest.param("\n" * 5000 + CSV_TABLE.replace("Yorum\n", "Yorum" + "\n" * 5000), id="blank lines"),
        "Mart raporu, müşteri görüşleri\n" + CSV_TABLE,
        f'[{{"no": 7, "Yorum": "{TURKISH_TEXT}"}},\n {{"yorum": "iyi"}}]',
        CSV_TABLE.replace("Yorum", " YORUM "),
        "Mart raporu\n\n" + CSV_TABLE,
        "Yorum,\n,\n" + CSV_TABLE,
        "Kaynak: site, 2026\nSayfa,1\n" + CSV_TABLE + ",\n\n  \n",
        f'no, Yorum\n007, "{TURKISH_TEXT}"\n008, iyi\n',
        f"sep=;\nno;Yorum;\n007;{TURKISH_TEXT};\n008;iyi;\n",
        f'"no"\t"Yorum"\n"007"\t"{TURKISH_TEXT}"\n"008"\t"iyi"\n',
        f"Yorum|no\n{TURKISH_TEXT}|007\niyi\n",
        f"Yorum\n{TURKISH_TEXT}\niyi\n",
        f'Yorum\n"{TURKISH_TEXT}"\niyi\n',
        f'{{"no": 7, "Yorum": "{TURKISH_TEXT}"}}\n\n{{"no": 8}}\n{{"yorum": "iyi"}}\n',
    ],
)
def test_table_variants_yield_same_texts(write_file, content, read_texts):
    assert read_texts(write_file("in.csv", content)) == [TURKISH_TEXT, "iyi"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (
            "in.csv",
            "Rapor\nno;metin\n1;a, b\n",
            "in.csv, line 2: no column 'yorum'; the columns are 'no', 'metin'",
        ),
        ("in.csv", 'no,yorum\n1,"a\nb"\n2,"açık\n3,c\n', "line 4: a quoted cell is not closed"),
        ("in.csv", "no,yorum\n1,a\n2,iyi, güzel\n", "line 3: 3 cells, but the header has 2"),
        ("in.csv", "yorum,yorum\na,b\n", "2 columns are named 'yorum'"),
        ("in.jsonl", '{"yorum": "a"}\n{"yorum": \n', "line 2: invalid JSON"),
        ("in.jsonl", '{"yorum": "a"}\n7\n', "line 2: not a JSON object"),
        ("in.parquet", "no,yorum\n", "not a readable Parquet file"),
        ("in.ods", "no,yorum\n", "the .ods format is not supported"),
        ("in.xlsx.gz", "no,yorum\n", ".xlsx.gz is not supported"),
        pytest.param("in.csv", "yorum" + ",a" * 100_000, "more than the limit of 100,000 columns", id="wide"),
        ("in.xlsx", "no,yorum\n", "not a readable xlsx workbook"),
    ],
)
def test_malformed_table_raises_input_error(write_file, name, content, message, read_texts):
    with pytest.raises(InputError, match=re.escape(message)):
        read_texts(write_file(name, content))


def test_read_rows_skips_blank_rows_and_keeps_row_numbers(write_file, write_workbook):
    rows = [(1, ["güzel", "0,1"]), (3, ["#tag", "1"])]
    assert [row[:2] for row in read_rows(write_file("list", "güzel;0,1\n\n#tag;1\n"))] == rows
    assert [
        row[:2] for row in read_rows(write_workbook("list.xlsx", A=[["güzel", "0,1"], [], ["#tag", 1]]))
    ] == rows
