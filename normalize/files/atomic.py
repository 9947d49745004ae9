"""Writes files atomically: the output goes to a temporary file, which is renamed on success."""

import gzip
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from io import TextIOWrapper
from pathlib import Path
from typing import IO, cast

from tnorm.normalize.errors import InputError
from tnorm.normalize.files.formats import FilePath, has_gzip_extension

STDOUT = "-"


@contextmanager
def atomic_write(path: FilePath, encoding: str = "utf-8") -> Iterator[TextIOWrapper]:
    """Provide a text stream whose contents replace `path` only if the block exits without an exception.

    A path that ends in `.gz` is compressed, and `-` is standard output. Line terminators are not translated.
    """
    with ExitStack() as stack:
        stack.enter_context(_convert_write_errors(path))
        stream = stack.enter_context(_open_output(path))
        if has_gzip_extension(path):
            # Without a file name and a timestamp in the gzip header, the output is reproducible.
            compressed = gzip.GzipFile(filename="", mode="wb", compresslevel=6, fileobj=stream, mtime=0)
            stream = cast(IO[bytes], stack.enter_context(compressed))
        # Only JSON input can contain a lone surrogate, and `backslashreplace` writes it as a JSON escape.
        text_stream = TextIOWrapper(stream, encoding, errors="backslashreplace", newline="")
        try:
            yield text_stream
        finally:
            text_stream.detach()


def validate_output_path(path: FilePath, input_paths: Iterable[FilePath | None]) -> None:
    """Raise `InputError` if `path` cannot be created as a file, or is one of `input_paths`.

    Call this before a long computation, so that an invalid path fails immediately.
    """
    target = Path(path)
    if path == STDOUT:
        return
    if not target.parent.is_dir() or target.is_dir():
        raise InputError(f"{path}: cannot write: not a file in an existing directory")
    existing_inputs = (input_path for input_path in input_paths if input_path and Path(input_path).exists())
    if target.is_file() and any(map(target.samefile, existing_inputs)):
        raise InputError(f"{path}: this is also an input, and would be overwritten; choose another path")


@contextmanager
def _open_output(path: FilePath) -> Iterator[IO[bytes]]:
    if path in (STDOUT, "/dev/stdout"):
        with open(1, "wb", closefd=False) as stream:
            yield stream
    elif Path(path).exists() and not Path(path).is_file():  # A device or a pipe cannot be replaced.
        with Path(path).open("wb") as stream:
            yield stream
    else:
        with _open_replacement(path) as stream:
            yield stream


@contextmanager
def _open_replacement(path: FilePath) -> Iterator[IO[bytes]]:
    """Provide a temporary file that is renamed to `path`, or to its symlink target, on success."""
    target = Path(os.path.realpath(path))
    if target.exists() and not os.access(target, os.W_OK):
        raise InputError(f"{path}: cannot write: the file is read-only")
    temporary_path = target.with_name(f".tnorm-{os.urandom(6).hex()}.tmp")
    try:
        with temporary_path.open("xb") as stream:
            if target.exists():
                shutil.copymode(target, temporary_path)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        temporary_path.replace(target)
    finally:
        temporary_path.unlink(missing_ok=True)


@contextmanager
def _convert_write_errors(path: FilePath) -> Iterator[None]:
    """Re-raise an `OSError` as an `InputError` that names `path`. The readers convert their own errors."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        name = "standard output" if path == STDOUT else path
        raise InputError(f"{name}: cannot write: {error.strerror or error}") from None
