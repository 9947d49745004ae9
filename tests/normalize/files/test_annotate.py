"""Streaming several files to one output."""

import gzip

import pytest

from tnorm.normalize.errors import InputError
from tnorm.normalize.files.annotate import annotate


def test_multiple_inputs_are_concatenated(write_file, tmp_path, copy_task):
    annotate(
        copy_task, [write_file("a.csv", "no,yorum\n1,a"), write_file("b.csv", "NO;Yorum\n2;b, c\n")], "out"
    )
    assert (tmp_path / "out").read_text() == 'no,yorum,copy\n1,a,a\n2,"b, c","b, c"\n'
    with pytest.raises(InputError, match=r"c\.csv: its columns differ"):
        annotate(copy_task, ["a.csv", write_file("c.csv", "yorum,no\nc,3\n")], "out")
    annotate(copy_task, [write_file("a", "bir"), write_file("b", ""), write_file("c", "iki")], "out.gz")
    assert gzip.decompress((tmp_path / "out.gz").read_bytes()) == b"bir\niki"
