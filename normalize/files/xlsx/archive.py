"""Opens a workbook as a zip archive, enforces its size limits, and locates its parts."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree
from zipfile import ZipFile

from tnorm.normalize.errors import InputError
from tnorm.normalize.files.formats import FilePath, describe_binary_format
from tnorm.normalize.limits import MAX_WORKBOOK_BYTES

# A workbook of reviews expands less than 20 times. A small one is accepted at any ratio.
_MAX_COMPRESSION_RATIO = 100
_MAX_UNCHECKED_BYTES = 100_000_000
_SHARED_STRING_PATTERN = re.compile(rb"<(?:[\w.-]+:)?si\b")
_SHEET_DATA_PATTERN = re.compile(rb"<([\w.-]+:|)sheetData\b")


@contextmanager
def convert_read_errors(path: FilePath) -> Iterator[None]:
    """Re-raise any exception from the block as an `InputError` that names `path`."""
    try:
        yield
    except InputError, MemoryError:
        raise
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from None
    except Exception as error:  # zipfile, zlib, the XML parser and calamine share no narrower base class.
        raise InputError(f"{path}: not a readable xlsx workbook ({error})") from None


def open_archive(path: FilePath) -> ZipFile:
    """Open the workbook, or raise `InputError` if it has another format or expands beyond the limits."""
    with Path(path).open("rb") as file:
        first_bytes = file.peek()
    if not first_bytes.startswith(b"PK") and (binary_format := describe_binary_format(first_bytes)):
        raise InputError(f"{path}: this is {binary_format}")
    with ExitStack() as stack:
        archive = stack.enter_context(ZipFile(path))
        validate_expanded_size(path, sum(member.file_size for member in archive.infolist()))
        stack.pop_all()
    return archive


def validate_expanded_size(path: FilePath, byte_count: int) -> None:
    ratio_limit = max(_MAX_UNCHECKED_BYTES, _MAX_COMPRESSION_RATIO * Path(path).stat().st_size)
    if byte_count > (limit := min(MAX_WORKBOOK_BYTES, ratio_limit)):
        cause = f"expands to {byte_count // 10**6:,} MB, over the limit of {limit // 10**6:,} MB"
        raise InputError(f"{path}: {cause} for a workbook of its size; save it as CSV")


def find_related_parts(archive: ZipFile, part_name: str, relationship_type: str) -> dict[str, str]:
    """Map relationship ids to the names of the parts of one type that `part_name` refers to."""
    directory, file_name = posixpath.split(part_name)
    relationships_name = posixpath.join(directory, "_rels", f"{file_name}.rels")
    if relationships_name not in archive.namelist():
        return {}
    return {
        element.attrib["Id"]: posixpath.normpath(posixpath.join(directory, unquote(target))).lstrip("/")
        for element in ElementTree.fromstring(archive.read(relationships_name))
        if element.attrib["Type"].endswith(f"/{relationship_type}") and (target := element.get("Target"))
    }


def _find_workbook_part(archive: ZipFile) -> str:
    [name] = find_related_parts(archive, "", "officeDocument").values()
    return name


def measure_shared_strings(archive: ZipFile) -> list[int]:
    """Return the size in bytes of each shared string, which any number of cells may refer to by index."""
    names = find_related_parts(archive, _find_workbook_part(archive), "sharedStrings").values()
    data = b"".join(archive.read(name) for name in names if name in archive.namelist())
    offsets = [match.start() for match in _SHARED_STRING_PATTERN.finditer(data)]
    return [end - start for start, end in pairwise([*offsets, len(data)])]


def find_sheet_parts(archive: ZipFile) -> dict[str, str]:
    """Map the name of each worksheet to the name of its part, in workbook order."""
    workbook_name = _find_workbook_part(archive)
    part_names = find_related_parts(archive, workbook_name, "worksheet")
    return {
        sheet.attrib["name"]: part_names[value]
        for sheet in ElementTree.fromstring(archive.read(workbook_name)).iterfind("{*}sheets/{*}sheet")
        for attribute, value in sheet.attrib.items()
        if attribute.endswith("}id") and value in part_names
    }


class SheetXml:
    """The XML of a worksheet. It is searched with patterns, which is several times faster than parsing it."""

    def __init__(self, data: bytes) -> None:
        if not (match := _SHEET_DATA_PATTERN.search(data)):
            raise ValueError("a sheet has no sheetData element")
        self.data = data
        self.prefix = match[1]
        """The namespace prefix of its elements, with the colon. Most writers use none."""

    def add_prefix(self, xml: bytes) -> bytes:
        """Add the namespace prefix to the tags in `xml`, which may also be a pattern."""
        return re.sub(rb"</?(?=\w)", lambda match: match[0] + self.prefix, xml) if self.prefix else xml

    def compile_pattern(self, pattern: bytes) -> re.Pattern[bytes]:
        return re.compile(self.add_prefix(pattern), re.DOTALL)


def get_attribute(tag: bytes, name: bytes) -> str:
    """Return the value of an attribute in a start tag, or ""."""
    match = re.search(rb"\s%b\s*=\s*[\"']([^\"']*)" % name, tag)
    return match[1].decode() if match else ""


def set_attribute(tag: bytes, name: bytes, value: object) -> bytes:
    """Replace the value of an attribute that a start tag already has."""
    return re.sub(rb"(\s%b\s*=\s*[\"'])[^\"']*" % name, rb"\g<1>" + str(value).encode(), tag, count=1)
