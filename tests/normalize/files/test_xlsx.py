"""Excel workbooks."""

import re
from datetime import date, datetime
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest
import xlsxwriter

from tnorm.normalize.errors import InputError
from tnorm.normalize.files.annotate import annotate

TURKISH_TEXT = "Işığı söndü, ÇÖĞÜŞİ"
CSV_TABLE = f'no,Yorum\n007,"{TURKISH_TEXT}"\n008,iyi\n'
SHEET_PART_NAME = "xl/worksheets/sheet1.xml"


@pytest.fixture
def sheet():
    """A sheet of `in.xlsx` with a header and two reviews. Call `save` to write the file."""
    workbook = xlsxwriter.Workbook("in.xlsx")
    sheet = workbook.add_worksheet("Mart")
    for index, row in enumerate([["no", "yorum"], [1, "iyi"], [2, "fena"]]):
        sheet.write_row(index, 0, row)
    sheet.workbook, sheet.save = workbook, workbook.close
    return sheet


def read_parts(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def write_parts(path, parts):
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)


def load_sheet(path):
    return openpyxl.load_workbook(path, data_only=True).worksheets[0]


def test_existing_cells_are_preserved_and_results_are_strings(write_workbook, copy_task):
    reviews = [["Rapor"], [], ["no", "Yorum"], ["007", "x", "=1+1"], [8, "iyi"]]
    write_workbook("in.xlsx", Özet=[["toplam", 2]], Mart=reviews, Nisan=[["yorum"], ["fena"]])
    workbook = openpyxl.load_workbook("in.xlsx")
    workbook["Mart"]["B4"] = "=A1"
    workbook["Mart"]["B4"].data_type = "s"
    workbook.save("in.xlsx")
    annotate(copy_task, ["in.xlsx"], "in.xlsx", column="yorum")
    workbook = openpyxl.load_workbook("in.xlsx")
    assert list(workbook["Özet"].values) == [("toplam", 2)]
    assert list(workbook["Nisan"].values) == [("yorum", "copy"), ("fena", "fena")]
    assert list(workbook["Mart"].values)[2:] == [
        ("no", "Yorum", None, "copy"),
        ("007", "=A1", "=1+1", "=A1"),
        (8, "iyi", None, "iyi"),
    ]
    assert [cell.data_type for cell in workbook["Mart"][4]] == ["s", "s", "f", "s"]


def test_conversion_between_csv_and_xlsx(write_file, tmp_path, read_texts, write_workbook, copy_task):
    annotate(copy_task, [write_file("in.csv", CSV_TABLE + "009,\x1b=1\n")], "out.xlsx")
    assert list(openpyxl.load_workbook("out.xlsx").active.values)[1] == ("007", TURKISH_TEXT, TURKISH_TEXT)
    assert read_texts("out.xlsx") == [TURKISH_TEXT, "iyi", "\x1b=1"]
    annotate(copy_task, [write_workbook("in.xlsx", A=[["no", "yorum"], [-7, "a, b"]])], "out.csv")
    assert (tmp_path / "out.csv").read_text("utf-8-sig") == 'no,yorum,copy\n-7,"a, b","a, b"\n'
    with pytest.raises(InputError, match=r"line 2: .* an xlsx cell is limited to 32,767"):
        annotate(copy_task, [write_file("in.csv", "yorum\n" + "😊" * 17_000)], "out.xlsx")


def test_only_the_added_cells_change(sheet, copy_task):
    sheet.add_sparkline("A5", {"range": "Mart!A2:A3"})
    sheet.conditional_format("A2:A3", {"type": "data_bar", "data_bar_2010": True})
    sheet.data_validation("A2:A3", {"validate": "list", "source": [1, 2]})
    sheet.write_comment("B2", "not")
    chart = sheet.workbook.add_chart({"type": "bar"})
    chart.add_series({"values": "=Mart!$A$2:$A$3"})
    sheet.insert_chart("F1", chart)
    sheet.workbook.add_worksheet("Özet").write_formula("A1", "=SUM(Mart!A2:A3)", value=3)
    sheet.save()
    before = read_parts("in.xlsx")
    annotate(copy_task, ["in.xlsx"], "in.xlsx")
    after = read_parts("in.xlsx")
    after[SHEET_PART_NAME], added_count = re.subn(rb'<c r="C\d".*?</c>', b"", after[SHEET_PART_NAME])
    for parts in (before, after):
        parts[SHEET_PART_NAME] = re.sub(rb' spans="[^"]*"|<dimension [^>]*>', b"", parts[SHEET_PART_NAME])
    assert (after, added_count) == (before, 3)


def test_formula_values_are_read_and_kept(sheet, copy_task, read_texts):
    sheet.write_formula("B2", '="çok "&"iyi"', value="çok iyi")
    sheet.save()
    annotate(copy_task, ["in.xlsx"], "out.xlsx")
    assert read_texts("out.xlsx") == ["çok iyi", "fena"]
    assert openpyxl.load_workbook("out.xlsx").active["B2"].value == '="çok "&"iyi"'


def test_formula_without_stored_value_raises_input_error_if_it_is_needed(write_workbook, copy_task):
    write_workbook("in.xlsx", A=[["no", "yorum"], ["=1+1", "iyi"]])
    annotate(copy_task, ["in.xlsx"], "out.xlsx")
    for output, column in [("out.csv", "yorum"), ("out.xlsx", "no")]:
        with pytest.raises(InputError, match="the formula in A2 has no stored value"):
            annotate(copy_task, ["in.xlsx"], output, column=column)


@pytest.mark.parametrize("column", [None, "Yorum"])
def test_glossary_sheet_is_unchanged(write_workbook, copy_task, column):
    glossary = [["Alan", "Açıklama"], ["No", "sıra"], ["Yorum", "müşteri metni"], ["Puan", "yıldız"]]
    write_workbook("in.xlsx", Ocak=[["No", "Yorum"], [1, "iyi"]], Sözlük=glossary)
    annotate(copy_task, ["in.xlsx"], "out.xlsx", column=column)
    workbook = openpyxl.load_workbook("out.xlsx")
    assert (workbook["Ocak"]["C2"].value, list(map(list, workbook["Sözlük"].values))) == ("iyi", glossary)


def test_formatted_empty_cells_do_not_extend_the_table(sheet, copy_task, tmp_path):
    cell_format = sheet.workbook.add_format({"bg_color": "red"})
    for reference in ("C2", "E2", "Z1048576"):
        sheet.write_blank(reference, None, cell_format)
    sheet.save()
    annotate(copy_task, ["in.xlsx"], "out.csv")
    assert (tmp_path / "out.csv").read_text("utf-8-sig") == "no,yorum,copy\n1,iyi,iyi\n2,fena,fena\n"
    annotate(copy_task, ["in.xlsx"], "out.xlsx")
    xml = read_parts("out.xlsx")[SHEET_PART_NAME]
    assert re.findall(rb'<c r="(\w+)" s="1"', xml) == [b"C2", b"E2", b"Z1048576"]
    assert load_sheet("out.xlsx")["C2"].value == "iyi"


def test_results_are_placed_beyond_merged_cells(sheet, copy_task):
    sheet.merge_range("B3:D3", "fena")
    sheet.save()
    annotate(copy_task, ["in.xlsx"], "out.xlsx")
    result = load_sheet("out.xlsx")
    assert ([cell.value for cell in result["E"]], str(result.merged_cells)) == (
        ["copy", "iyi", "fena"],
        "B3:D3",
    )


def test_excel_table_covers_the_added_columns(sheet, copy_task):
    columns = [{"header": "no"}, {"header": "yorum", "total_string": "Toplam"}]
    sheet.add_table("A1:B4", {"columns": columns, "total_row": True})
    sheet.save()
    annotate(copy_task, ["in.xlsx"], "out.xlsx")
    result = load_sheet("out.xlsx")
    [table] = result.tables.values()
    assert (table.ref, table.autoFilter.ref, table.column_names) == (
        "A1:C4",
        "A1:C3",
        ["no", "yorum", "copy"],
    )
    assert [cell.value for cell in result["C"]] == ["copy", "iyi", "fena", None]


def test_autofilter_covers_the_added_columns(sheet, copy_task):
    sheet.autofilter("A1:B3")
    sheet.save()
    annotate(copy_task, ["in.xlsx"], "out.xlsx")
    assert load_sheet("out.xlsx").auto_filter.ref == "A1:C3"


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda xml: re.sub(rb"<(/?)(?=\w)", rb"<\1x:", xml).replace(b"xmlns=", b"xmlns:x="),
        lambda xml: re.sub(rb' r="\w+"', b"", xml),
        lambda xml: xml.replace(b"><", b">\n  <"),
    ],
    ids=["namespace prefix", "no references", "indented"],
)
def test_xml_of_other_writers_is_edited(sheet, copy_task, rewrite):
    sheet.save()
    parts = read_parts("in.xlsx")
    write_parts("in.xlsx", parts | {SHEET_PART_NAME: rewrite(parts[SHEET_PART_NAME])})
    annotate(copy_task, ["in.xlsx"], "out.xlsx")
    expected = [("no", "yorum", "copy"), (1, "iyi", "iyi"), (2, "fena", "fena")]
    assert list(load_sheet("out.xlsx").values) == expected


def test_table_may_start_anywhere_in_the_sheet(write_workbook, copy_task):
    write_workbook("in.xlsx", A=[*[[]] * 200, [None, None, "yorum"], [None, None, "iyi"]])
    annotate(copy_task, ["in.xlsx"], "out.xlsx")
    assert load_sheet("out.xlsx")["D202"].value == "iyi"


def test_several_workbooks_become_one_sheet_of_typed_values(write_workbook, copy_task):
    write_workbook("a.xlsx", A=[["gün", "yorum"], [date(2026, 3, 5), "iyi"]])
    write_workbook("b.xlsx", B=[["gün", "yorum"], [1.5, "fena"], [True, "orta"]])
    annotate(copy_task, ["a.xlsx", "b.xlsx"], "out.xlsx")
    assert [cell.value for cell in load_sheet("out.xlsx")["A"]] == ["gün", datetime(2026, 3, 5), 1.5, True]
    with pytest.raises(InputError, match="also an input"):
        annotate(copy_task, ["a.xlsx", "b.xlsx"], "a.xlsx")


def test_column_number_requires_one_sheet(write_workbook, copy_task, tmp_path):
    write_workbook("in.xlsx", A=[[1, "iyi"]], B=[[2, "fena"]])
    with pytest.raises(InputError, match="choose one of 'A', 'B' with --sheet"):
        annotate(copy_task, ["in.xlsx"], "out.xlsx", column="2")
    annotate(copy_task, ["in.xlsx"], "out.xlsx", column="2", sheet="b")
    assert [list(sheet.values) for sheet in openpyxl.load_workbook("out.xlsx")] == [
        [(1, "iyi")],
        [(2, "fena", "fena")],
    ]


@pytest.mark.parametrize(
    ("reference", "message"),
    [("XFD2", "do not fit in Excel's 16,384 columns"), ("Z1048576", "span A1:Z1048576, over the limit")],
)
def test_sheet_beyond_a_limit_raises_input_error(sheet, copy_task, reference, message):
    sheet.write(reference, "x")
    sheet.save()
    with pytest.raises(InputError, match=message):
        annotate(copy_task, ["in.xlsx"], "out.xlsx")


def test_new_sheet_beyond_the_column_limit_raises_input_error(write_file, copy_task):
    with pytest.raises(InputError, match="limited to 16,384 columns"):
        annotate(copy_task, [write_file("in.csv", "yorum" + ",a" * 16_383)], "out.xlsx")


@pytest.mark.parametrize(
    ("name", "size", "message"),
    [
        ("xl/media/a.bin", 101_000_000, "expands to 101 MB"),
        ("_xmlsignatures/sig1.xml", 1, "digital signature"),
    ],
)
def test_unsupported_archive_raises_input_error(sheet, copy_task, name, size, message):
    sheet.save()
    write_parts("in.xlsx", read_parts("in.xlsx") | {name: bytes(size)})
    with pytest.raises(InputError, match=message):
        annotate(copy_task, ["in.xlsx"], "out.xlsx")


def test_repeated_shared_string_counts_toward_the_expanded_size(sheet, copy_task):
    sheet.write_column("B2", ["a" * 32_000] * 4000)
    sheet.save()
    with pytest.raises(InputError, match="expands to 128 MB"):
        annotate(copy_task, ["in.xlsx"], "out.csv")
