"""Fixtures that exercise the readers and writers without loading the model."""

import openpyxl
import pytest

from tnorm.normalize.files import read_tables
from tnorm.normalize.files.annotate import annotate


class CopyTask:
    """A task that outputs each text unchanged. In a table, it adds the column `copy`."""

    def process_lines(self, lines):
        return lines

    def get_column_names(self, column):
        return ["copy"]

    def compute_cells(self, texts):
        return [[text] for text in texts]


@pytest.fixture(autouse=True)
def change_to_temporary_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def copy_task():
    return CopyTask()


@pytest.fixture
def write_file(tmp_path):
    """Write text or bytes to a file, and return its name."""

    def write_content(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    return write_content


@pytest.fixture
def write_workbook():
    """Write a workbook with one sheet of rows per keyword argument, and return its name."""

    def write_sheets(name, **sheets):
        workbook = openpyxl.Workbook()
        workbook.remove(workbook.active)
        for title, rows in sheets.items():
            sheet = workbook.create_sheet(title)
            for row in rows:
                sheet.append(row)
        workbook.save(name)
        return name

    return write_sheets


@pytest.fixture
def read_texts():
    """Return the non-blank cells of the column `yorum`."""

    def read_column(path):
        tables = read_tables(path, ["yorum"])
        texts = []
        for table in tables:
            index = table.require_column(["yorum"])
            texts += [text for batch in table.batches for text in table.extract_texts(batch, index)]
        return [text for text in texts if text.strip()]

    return read_column


@pytest.fixture
def annotate_content(write_file, copy_task, tmp_path):
    """Write `content` to a file, run `annotate` on it, and return the output as text."""

    def run_task(content, input_name="in.csv", output="out", task=copy_task, column="yorum", **options):
        annotate(task, [write_file(input_name, content)], output, column=column, **options)
        return (tmp_path / output).read_bytes().decode()

    return run_task
