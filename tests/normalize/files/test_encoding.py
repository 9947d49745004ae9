"""Encoding detection and the `encoding` parameter."""

import gzip

import pytest

from tnorm.normalize.errors import InputError
from tnorm.normalize.files import read_lines

TURKISH_TEXT = "Işığı söndü, ÇÖĞÜŞİ"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1254", "utf-16"])
@pytest.mark.parametrize("compress", [bytes, gzip.compress])
@pytest.mark.parametrize(
    "lines", [[TURKISH_TEXT], ["ş"], ["plain ascii"] * 20_000 + [TURKISH_TEXT], [TURKISH_TEXT] * 9_001]
)
def test_encoding_is_detected(write_file, encoding, compress, lines):
    assert list(read_lines(write_file("in", compress("\r\n".join(lines).encode(encoding))))) == lines


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    "text", ["😊😊 çok 😊" * 30_000, "gÃ¼zel ÅŸey", "😊" * 40_000, "a" + "ü" * 70_000], ids=len
)
def test_noisy_text_does_not_change_detected_encoding(write_file, encoding, text):
    assert list(read_lines(write_file("in", text.encode(encoding)))) == [text]


def test_explicit_encoding_must_be_a_text_encoding(write_file):
    assert list(read_lines(write_file("in", TURKISH_TEXT.encode("cp857")), "cp857")) == [TURKISH_TEXT]
    for name in ("klingon", "rot13", "base64"):
        with pytest.raises(InputError, match="unknown encoding"):
            list(read_lines("in", name))


def test_file_too_large_for_detection_is_read_as_utf8(write_file, monkeypatch):
    monkeypatch.setattr("tnorm.normalize.files.encoding.MAX_DETECTION_BYTES", 10)
    assert list(read_lines(write_file("in", TURKISH_TEXT))) == [TURKISH_TEXT]
    with pytest.raises(InputError, match="line 1: not valid utf-8; name the encoding with --encoding"):
        list(read_lines(write_file("in", TURKISH_TEXT.encode("cp1254"))))
