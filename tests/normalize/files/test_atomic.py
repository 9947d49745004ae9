"""Atomic replacement of the output file."""

import stat

import pytest

from tnorm.normalize.files import atomic_write


def test_failed_write_preserves_existing_file(write_file, tmp_path):
    write_file("out", "eski")
    with pytest.raises(KeyboardInterrupt), atomic_write("out") as stream:
        stream.write("yeni")
        raise KeyboardInterrupt
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out", "eski")]


def test_write_preserves_permissions_and_symlinks(write_file, tmp_path):
    (tmp_path / write_file("private", "eski")).chmod(0o600)
    (tmp_path / "link").symlink_to("private")
    with atomic_write("link") as stream:
        stream.write("yeni")
    assert (tmp_path / "private").read_text() == "yeni"
    assert stat.S_IMODE((tmp_path / "private").stat().st_mode) == 0o600
