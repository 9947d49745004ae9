"""Line splitting, and the errors for unreadable files."""

import gzip

import pytest

from tnorm.normalize.errors import InputError
from tnorm.normalize.files import read_lines
from tnorm.normalize.files.text import read_line_batches
from tnorm.normalize.limits import MAX_LINE


def test_line_terminators(write_file):
    assert list(read_lines(write_file("in", "a\rb\x0bc\u2028d\r\n\ne"))) == ["a\rb\x0bc\u2028d", "", "e"]
    assert list(read_lines(write_file("in", "a\rb\r"))) == ["a", "b"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("güzel\nŞık\n".encode() + b"k\xf6t\xfc\n", "in, line 3: not valid utf-8; .* --encoding"),
        (b"PAR1\x15\x04", "this is Parquet"),
        (b"iyi\n" * 30_000 + b"\x81\x8d\n", "in, line 30001: not valid utf-8"),
        ("iyi film\n".encode("utf-16-le"), "--encoding utf-16-le"),
        (gzip.compress(b"iyi\n" * 100)[:-9], "gzip data is corrupt"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "save it as xlsx or CSV"),
        (b"iyi\n" + b"a" * (MAX_LINE + 2), "in, line 2: longer than the limit of 20,000,000"),
    ],
    ids=range(7),
)
def test_unreadable_file_raises_input_error(write_file, content, message):
    with pytest.raises(InputError, match=message):
        list(read_lines(write_file("in", content)))


@pytest.mark.parametrize("compress", [bytes, gzip.compress])
def test_file_is_read_in_batches_of_about_1000_lines(write_file, compress):
    lines = [f"{number} çok güzel bir film\n" for number in range(10_000)]
    batches = list(read_line_batches(write_file("in", compress("".join(lines).encode()))))
    assert [line for batch in batches for line in batch] == lines
    assert all(800 <= len(batch) <= 1200 for batch in batches)
