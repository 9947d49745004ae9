"""Detects the character encoding of a file."""

import codecs
from io import BufferedIOBase

lazy from charset_normalizer import from_bytes

from tnorm.normalize.errors import InputError

MAX_DETECTION_BYTES = 32_000_000
"""Detection holds the whole file in memory, so a larger file is read as UTF-8, like a pipe."""

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1254"]
"""The encodings that are detected, in order of preference."""


def detect_encoding(stream: BufferedIOBase) -> str:
    """Return the encoding of the seekable `stream`, or "utf-8" if none matches, and rewind `stream`."""
    content = stream.read(MAX_DETECTION_BYTES + 1)
    stream.seek(0)
    if len(content) > MAX_DETECTION_BYTES:
        return "utf-8"
    # threshold=100 disables charset-normalizer's mess-ratio filter, which would reject noisy text.
    matches = from_bytes(content, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    encoding = min((match.encoding for match in matches), key=_ENCODINGS.index, default="utf_8")
    return encoding.replace("_", "-")  # The spelling that error messages use.


def create_decoder(encoding: str) -> codecs.IncrementalDecoder:
    """Return an incremental decoder. Raise `InputError` if `encoding` is not a known text encoding."""
    try:
        "".encode(encoding)  # Unlike `codecs.lookup`, this rejects non-text codecs such as base64.
    except LookupError:
        raise InputError(f"--encoding: unknown encoding {encoding!r}") from None
    return codecs.getincrementaldecoder(encoding)()
