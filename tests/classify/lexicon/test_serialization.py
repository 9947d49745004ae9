import openpyxl
import pytest

from tnorm.classify import Entry, Lexicon, Settings, read_entries
from tnorm.normalize.errors import InputError

LEXICON = Lexicon(
    {
        "güzel": Entry(0.1),
        "sık sık": Entry(0.735649124, -0.5),
        "beğen_NEG": Entry(0.9, 0, 'a note, with; "marks"'),
        "hiç * değil": Entry(0.8),
        ". harika": Entry(0.0001),
        "[8/10]": Entry(0.2),
        ":)": Entry(0.3),
    },
    Settings(overlap=1, scale=3.5, neutral_bias=-1.25),
)


@pytest.mark.parametrize("name", ["lexicon.tsv", "lexicon.tsv.gz", "lexicon.csv"])
def test_write_and_read_round_trip(tmp_path, name):
    LEXICON.write(tmp_path / name)
    assert Lexicon.read(tmp_path / name) == LEXICON


def test_writing_xlsx_raises_input_error(tmp_path):
    with pytest.raises(InputError, match="cannot write a lexicon as"):
        LEXICON.write(tmp_path / "lexicon.xlsx")


def test_written_file_starts_with_version(tmp_path):
    LEXICON.write(tmp_path / "lexicon.tsv")
    assert (tmp_path / "lexicon.tsv").read_text("utf-8").startswith("# tnorm lexicon version 1\n")


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("a.tsv", "güzel\t0.1\nsıkıcı\t0.9", "utf-8"),
        ("a.txt", "GÜZEL\t0,1\r\n\r\n SIKICI \t0,9\t\t\r\n", "utf-16"),
        ("a.tsv", "gu\u0308zel\t1E-1\nsıkıcı\t.9\nSıkıcı\t0.90\n", "utf-8-sig"),
        ("a.csv", "# tnorm lexicon version 1;;\r\ngüzel;0,1;\r\n;;\r\nsıkıcı;0,9;\r\n", "cp1254"),
        ("a.csv", 'Kelime,Olasılık\n"güzel","0,1"\nsıkıcı,0.9\n', "utf-8"),
        ("a.csv", "Sözlüğüm;\nKelime;Olasılık\ngüzel;0,1\nsıkıcı;0,9\n", "utf-8"),
        ("a.tsv", "#mine\ngüzel\t10%\nsıkıcı\t%90\n", "utf-8"),
    ],
)
def test_encodings_delimiters_and_headers_are_accepted(tmp_path, name, text, encoding):
    (tmp_path / name).write_bytes(text.encode(encoding))
    assert Lexicon.read(tmp_path / name) == Lexicon({"güzel": Entry(0.1), "sıkıcı": Entry(0.9)})


def test_xlsx_is_read(tmp_path):
    workbook = openpyxl.Workbook()
    for row in (["# set scale = 2"], ["güzel", 0.1, None, "note"], [7, 0.4]):
        workbook.active.append(row)
    workbook.save(tmp_path / "a.xlsx")
    expected = Lexicon({"güzel": Entry(0.1, 0, "note"), "7": Entry(0.4)}, Settings(scale=2))
    assert Lexicon.read(tmp_path / "a.xlsx") == expected


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("kötü", "expected an entry, a tab and P"),
        ("kötü\tçok", "must be a number"),
        ("kötü\tnan", "must be a number"),
        ("kötü\t90", "between 0 and 1, got 90"),
        ("kötü\t0.9\tx\tnote", "neutrality must be a number"),
        ("Güzel\t0.2", "listed twice"),
        ("=1+1\t0.2", "is not a word"),
        ("#berbat\t0.9", "is not a word"),
        ("[11/10]\t0.2", "out of range"),
        ("* kötü\t0.9", "is not a word"),
        (".\t0.9", "only in a phrase"),
        ("\t0.9", "1 to 8 words"),
        ("# tnorm lexicon version 2", "version 2"),
        ("# set colour = 1", "unknown setting"),
        ("# set scale = -1", "scale must be between 0 and 1000, got -1"),
    ],
)
def test_malformed_row_error_has_line_number(tmp_path, line, message):
    (tmp_path / "a.tsv").write_text(f"güzel\t0.1\n{line}\n", "utf-8")
    with pytest.raises(InputError, match=rf"a\.tsv.* 2: .*{message}"):
        Lexicon.read(tmp_path / "a.tsv")


def test_malformed_first_row_is_not_skipped_as_header(tmp_path):
    (tmp_path / "a.tsv").write_text("kötü\tçok\ngüzel\t0.1\n", "utf-8")
    with pytest.raises(InputError, match=r"1: .*must be a number"):
        Lexicon.read(tmp_path / "a.tsv")


def test_empty_lexicon_raises_input_error(tmp_path):
    (tmp_path / "a.tsv").write_text("# nothing\n")
    with pytest.raises(InputError, match="no entries"):
        Lexicon.read(tmp_path / "a.tsv")


def test_read_entries_canonicalizes_names(tmp_path):
    (tmp_path / "a.txt").write_text("# chosen\nGüzel\nçok iyi\nbeğen_NEG\ngüzel :)\n", "utf-8")
    assert read_entries(tmp_path / "a.txt") == ["güzel", "çok iyi", "beğen_NEG", "güzel :)"]
