"""Reads a file as lines of text: decompresses, decodes, splits lines and enforces `MAX_LINE`."""

import gzip
import os
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from io import BufferedIOBase
from itertools import chain
from math import ceil
from pathlib import Path

from tnorm.normalize.errors import InputError
from tnorm.normalize.files.encoding import create_decoder, detect_encoding
from tnorm.normalize.files.formats import FilePath as FilePath
from tnorm.normalize.files.formats import describe_binary_format, is_binary_data
from tnorm.normalize.files.formats import get_extension as get_extension
from tnorm.normalize.limits import MAX_LINE
from tnorm.normalize.util.batching import BATCH_SIZE
from tnorm.normalize.util.progress import track_progress

STDIN = "-"
BOM = "\ufeff"

_BLOCK_BYTES = 1 << 19
_GZIP_MAGIC_NUMBER = b"\x1f\x8b"


def get_display_name(path: FilePath) -> str:
    """Return the name of `path` for use in messages."""
    return "standard input" if path == STDIN else os.fspath(path)


def create_line_error(path: FilePath, line_number: int, cause: str) -> InputError:
    """Return an error whose message names the file, the 1-based line number and the cause."""
    return InputError(f"{get_display_name(path)}, line {line_number}: {cause}")


def read_lines(path: FilePath, encoding: str | None = None) -> Iterator[str]:
    """Yield the lines of a text file without their terminators. The path `-` is standard input."""
    return (line.removesuffix("\n").removesuffix("\r") for line in read_raw_lines(path, encoding))


def read_raw_lines(path: FilePath, encoding: str | None = None) -> Iterator[str]:
    """Yield the lines of a text file with their terminators."""
    return split_lines(path, read_text_blocks(path, encoding))


def split_lines(path: FilePath, blocks: Iterable[str]) -> Iterator[str]:
    """Yield the lines, with terminators, in the `blocks` that `read_text_blocks` yields for `path`."""
    return chain.from_iterable(_split_blocks(path, blocks))


def read_line_batches(path: FilePath, encoding: str | None = None) -> Iterator[list[str]]:
    """Yield the lines, with terminators, in batches of up to `BATCH_SIZE`.

    A batch never waits for more input, so a program that writes one line to a pipe gets its answer.
    """
    for lines in _split_blocks(path, read_text_blocks(path, encoding)):
        size = ceil(len(lines) / ceil(len(lines) / BATCH_SIZE))  # Equal sizes avoid a small last batch.
        yield from (lines[start : start + size] for start in range(0, len(lines), size))


def _split_blocks(path: FilePath, blocks: Iterable[str]) -> Iterator[list[str]]:
    """Yield the lines that each block completes."""
    terminator = ""
    line_count = 0
    partial_line: list[str] = []  # The chunks of a line whose terminator has not been read yet.
    partial_length = 0
    for text in blocks:
        terminator = terminator or _detect_line_terminator(path, text)
        *lines, remainder = text.split(terminator)
        # A block is shorter than `MAX_LINE`, so only a line that spans blocks can exceed the limit.
        continuation = lines[0] if lines else remainder
        partial_length += len(continuation.removesuffix("\r"))
        if partial_length > MAX_LINE:
            raise create_line_error(path, line_count + 1, f"longer than the limit of {MAX_LINE:,} characters")
        if lines:
            lines = [line + terminator for line in lines]
            lines[0] = "".join([*partial_line, lines[0]])
            partial_line, partial_length = [], len(remainder)
            line_count += len(lines)
            yield lines
        partial_line.append(remainder)
    last_line = "".join(partial_line)
    partial_line.clear()  # Free the chunks, because a line may be `MAX_LINE` characters long.
    if last_line:
        yield [last_line]


def _detect_line_terminator(path: FilePath, first_block: str) -> str:
    """Return CR for a regular file whose first block has CR and no LF, and otherwise LF."""
    # A CR at the end of the block may be the first half of a CRLF.
    has_only_cr = "\n" not in first_block and "\r" in first_block[:-1]
    return "\r" if has_only_cr and _is_regular_file(path) else "\n"


def _is_regular_file(path: FilePath) -> bool:
    return path != STDIN and Path(path).is_file()


@contextmanager
def _open_input(path: FilePath) -> Iterator[tuple[BufferedIOBase, Iterator[bytes]]]:
    """Provide the decompressed stream, and an iterator over its blocks that updates a progress bar."""
    name = get_display_name(path)
    try:
        with open(0 if path == STDIN else path, "rb", closefd=path != STDIN) as file:
            _enlarge_pipe(file.fileno())
            first_bytes = file.peek()
            if binary_format := describe_binary_format(first_bytes):
                raise InputError(f"{name}: this is {binary_format}")
            stream = gzip.GzipFile(fileobj=file) if first_bytes.startswith(_GZIP_MAGIC_NUMBER) else file
            # `read1` returns the available bytes, while `read` would block until a pipe has filled the block.
            read_block = stream.read if file.seekable() else stream.read1
            blocks = iter(lambda: read_block(_BLOCK_BYTES), b"")
            if file.seekable():
                blocks = track_progress(blocks, name, os.fstat(file.fileno()).st_size, file.tell)
            elif not file.isatty():
                blocks = track_progress(blocks, name)
            yield stream, blocks
    except gzip.BadGzipFile, zlib.error, EOFError:
        raise InputError(f"{name}: the gzip data is corrupt or truncated") from None
    except OSError as error:
        raise InputError(f"{name}: {error.strerror}") from None


def _enlarge_pipe(file_descriptor: int) -> None:
    """Let a Linux pipe hold a whole block. Its default of 64 KiB would limit a batch to about 400 reviews."""
    with suppress(ImportError, AttributeError, OSError):
        import fcntl

        fcntl.fcntl(file_descriptor, fcntl.F_SETPIPE_SZ, _BLOCK_BYTES)


def read_text_blocks(path: FilePath, encoding: str | None = None) -> Iterator[str]:
    """Yield the text of a file in non-empty blocks, without its BOM. By default, `encoding` is detected."""
    line_count = 0
    try:
        for index, text in enumerate(filter(None, _decode_blocks(path, encoding))):
            if index == 0 and is_binary_data(text):
                hint = "for UTF-16 without a BOM, pass --encoding utf-16-le"
                raise InputError(f"{get_display_name(path)}: this is binary data, not text; {hint}")
            line_count += text.count("\n") or text.count("\r")
            yield from filter(None, [text if index else text.removeprefix(BOM)])
    except UnicodeError as error:
        cause = f"not valid {getattr(error, 'encoding', encoding)}; name the encoding with --encoding"
        raise create_line_error(path, line_count + 1, f"{cause}, such as windows-1254 or utf-16") from None


def _decode_blocks(path: FilePath, encoding: str | None) -> Iterator[str]:
    """On an undecodable byte, yield the text before it and then raise, so that the caller can count lines."""
    with _open_input(path) as (stream, blocks):
        encoding = encoding or (detect_encoding(stream) if _is_regular_file(path) else "utf-8")
        decoder = create_decoder(encoding)
        for block in chain(blocks, [b""]):
            decoder_state = decoder.getstate()
            try:
                yield decoder.decode(block, final=not block)
            except UnicodeDecodeError as error:
                decoder.setstate(decoder_state)
                # `error.object` is `block` preceded by any bytes that the decoder had buffered.
                valid_byte_count = max(0, len(block) - len(error.object) + error.start)
                yield decoder.decode(block[:valid_byte_count])
                error.encoding = encoding
                raise
