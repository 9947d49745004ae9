"""Header detection, and the selection of the text column."""

import pytest

from tnorm.normalize.errors import InputError


@pytest.mark.parametrize(
    ("content", "column", "message"),
    [
        ("id,full_text,type\n1,iyi,tweet\n2,fena,reply\n", None, "the columns are 'id', 'full_text', 'type'"),
        ("id,full_text,type\n1,iyi,tweet\n2,fena,reply\n", "tweet", "no column 'tweet'"),
        (",full_text,type\n0,iyi,tweet\n1,fena,reply\n", "tweet", "no column 'tweet'"),
        (
            "user,body,type\nali,iyi,reply\nveli,fena,comment\n",
            None,
            "the columns are 'user', 'body', 'type'",
        ),
        ("1,iyi,tweet\n2,fena,reply\n", "body", "no column 'body'"),
        ("içerik\niyi\nyorum\nfena\n", None, "if the header is in row 3, pass --header-row 3"),
        ("review,comment\nBaşlık,iyi\n", None, "any of 'review', 'comment'; choose with --column"),
        ("1,iyi,tweet\n2,fena,reply\n", None, "--column"),
    ],
)
def test_ambiguous_header_or_column_raises_input_error(annotate_content, content, column, message):
    with pytest.raises(InputError, match=message):
        annotate_content(content, column=column)


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        ("1,iyi\n2,fena\n", {"column": "2"}, "1,iyi,iyi\n2,fena,fena\n"),
        ("2,iyi\n3,fena\n", {"column": "2"}, "2,iyi,iyi\n3,fena,fena\n"),
        ("1,iyi,tweet\n2,fena,reply\n", {"column": "2"}, "1,iyi,tweet,iyi\n2,fena,reply,fena\n"),
        ("ali;a, b\nveli;c, d\n", {"column": "2"}, "ali;a, b;a, b\nveli;c, d;c, d\n"),
        ("iyi\nfena\n", {"column": "1"}, "iyi,iyi\nfena,fena\n"),
        ("id,body\n1,iyi\n", {"column": "2"}, "id,body,copy\n1,iyi,iyi\n"),
        ("user,text\nali,iyi\n", {"column": "2"}, "user,text,copy\nali,iyi,iyi\n"),
        ("0,1\n7,iyi\n", {"column": "1"}, "0,1,copy\n7,iyi,iyi\n"),
        ("user,body\nali,iyi\n", {"column": "2", "header_row": 1}, "user,body,copy\nali,iyi,iyi\n"),
        ("ali,text\nveli,iyi\n", {"column": "2", "header_row": 0}, "ali,text,text\nveli,iyi,iyi\n"),
        ("a,b\nad,yorum\nali,iyi\n", {"header_row": 2}, "a,b\nad,yorum,copy\nali,iyi,iyi\n"),
        ("yorum,2025\niyi,7\n", {"column": None}, "yorum,2025,copy\niyi,7,iyi\n"),
        ("comment,text\nnot,iyi\n", {"column": None}, "comment,text,copy\nnot,iyi,iyi\n"),
        (
            "label,text\n1,yorum\n0,tweet\n",
            {"column": None},
            "label,text,copy\n1,yorum,yorum\n0,tweet,tweet\n",
        ),
    ],
)
def test_header_and_column_are_resolved(annotate_content, content, options, expected):
    assert annotate_content(content, **options) == expected


def test_headerless_columns_get_generated_names_in_json(annotate_content):
    output = annotate_content("1,iyi\n", output="out.jsonl", column="2")
    assert output == '{"column_1": "1", "column_2": "iyi", "copy": "iyi"}\n'
