"""The output of each subcommand in `cli.py`, run as the installed command."""

import gzip
import json
import re
from pathlib import Path

import pytest

REVIEWS_PATH = Path(__file__).parents[2] / "examples" / "reviews.tsv"
REVIEW_LINES = "".join(
    line.split("\t")[1] for line in REVIEWS_PATH.read_text("utf-8").splitlines(keepends=True)[1:]
)
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
COMMANDS = ["normalize", "classify", "train", "eval", "score", "induce", "tune", "variants", "noise"]


@pytest.mark.parametrize(
    ("arguments", "input_text", "expected"),
    [
        ([], "film cok quzel olmus\n", "film çok güzel olmuş\n"),
        (["normalize", "-"], "cok\r\n\n  gzl \t\nkotu", "çok\r\n\n  güzel \t\nkötü"),
        ([], "iyi\rfilm\u2028iyi\x0c\n", "iyi\rfilm\u2028iyi\x0c\n"),
        ([], "", ""),
        (["--case", "lower"], "ÇOK İYİ\n", "çok iyi\n"),
        (["--numbers"], "3 film\n", "üç film\n"),
        (["--roots"], "filmleri beğenmedim\n", "film beğen_NEG\n"),
        (["--min-confidence", "1"], "fiml\n", "fiml\n"),
        (["--column", "YORUM"], "no,yorum\n007,cok\n", "no,yorum,yorum_normalized\n007,cok,çok\n"),
        (["noise", "--rate", "0"], "çok güzel\r\n", "çok güzel\r\n"),
    ],
)
def test_filter_output(tnorm, arguments, input_text, expected):
    result = tnorm(*arguments, stdin=input_text)
    assert (result.stdout, result.stderr, result.returncode) == (expected, "", 0)


def test_explain_prints_edits_as_json(tnorm):
    first, blank = map(json.loads, tnorm("--explain", stdin="film cok iyi\r\n\n").stdout.splitlines())
    [edit] = first["edits"]
    assert list(edit) == ["start", "end", "before", "after", "rule", "confidence"]
    assert (first["text"], *list(edit.values())[:4]) == ("film çok iyi", 5, 8, "cok", "çok")
    assert blank == {"text": "", "edits": []}


def test_classify_with_custom_lexicon(tnorm, tmp_path):
    (tmp_path / "lexicon").write_bytes("güzel\t0,2\r\nkötü\t0,9\r\n".encode("cp1254"))
    input_text = "cok gzl\r\n\nkötü"
    expected = ["positive\t0.8000\tcok gzl\r\n", "unassigned\t0.5000\t\n", "negative\t0.1000\tkötü\n"]
    assert tnorm("classify", "--lexicon", "lexicon", stdin=input_text).stdout == "".join(expected)
    assert tnorm("classify", "--lexicon", "lexicon", "--raw", stdin=input_text).stdout.startswith(
        "unassigned"
    )
    [evidence] = json.loads(tnorm("classify", "--lexicon", "lexicon", "--explain", stdin="cok gzl").stdout)[
        "evidence"
    ]
    assert (evidence["entry"], evidence["start"], evidence["end"]) == ("güzel", 4, 7)


def test_table_is_normalized_in_place(tnorm, tmp_path):
    (tmp_path / "a.csv").write_bytes("No;İçerik\r\n007;çok quzel\r\n".encode("cp1254"))
    assert tnorm("a.csv", "--column", "içerik", "-o", "a.csv", **ASCII_LOCALE).returncode == 0
    expected = "No;İçerik;İçerik_normalized\r\n007;çok quzel;çok güzel\r\n"
    assert (tmp_path / "a.csv").read_bytes() == expected.encode("utf-8-sig")


def test_streams_are_utf8_in_ascii_locale(tnorm):
    assert tnorm(stdin=gzip.compress("cok şık\n".encode()), **ASCII_LOCALE).stdout == "çok şık\n".encode()
    assert tnorm("variants", "güzel", "--limit", "1", **ASCII_LOCALE).stdout == "güzel\n"
    assert "güzeldir" in tnorm("--help", **ASCII_LOCALE).stdout


def test_variants_regex_matches_each_word(tnorm):
    pattern = tnorm("variants", "--regex", "güzel", "kötü").stdout.strip()
    assert re.findall(pattern, "gzl masa kotu") == ["gzl", "kotu"]


def test_noise_is_deterministic_for_a_seed(tnorm):
    first, repeated, other = (tnorm("noise", "--seed", seed, stdin=REVIEW_LINES).stdout for seed in "112")
    assert first == repeated != other != REVIEW_LINES


def test_score_prints_error_reduction_rate(tnorm, tmp_path):
    (tmp_path / "gold.norm").write_text("cok\tçok\nfilm\tfilm\nmasa\tsandalye\n", "utf-8")
    assert json.loads(tnorm("score", "gold.norm", "--json").stdout)["caseless"]["err"] == 50
    assert "50.0" in tnorm("score", "gold.norm").stdout


@pytest.mark.parametrize("arguments", [[], ["classify", "--column", "text"]], ids=str)
def test_parallel_output_equals_serial_output(tnorm, arguments):
    input_text = "no\ttext\n" + "".join(
        f"{n}\t{line}\n" for n, line in enumerate(REVIEW_LINES.splitlines() * 60)
    )
    serial_output = tnorm(*arguments, stdin=input_text).stdout
    assert serial_output.count("\n") == input_text.count("\n")
    assert tnorm(*arguments, "--jobs", 2, stdin=input_text).stdout == serial_output


def test_every_command_help_has_examples(tnorm):
    assert re.findall(r"^  (\w+)  ", tnorm("--help").stdout.split("Commands:")[1], re.MULTILINE) == COMMANDS
    for command in COMMANDS:
        assert re.search(r"Examples?:\n.*tnorm", tnorm(command, "-h").stdout)


def test_version_format(tnorm):
    assert re.fullmatch(r"tnorm \S+ \(data .+\)\n", tnorm("--version").stdout)


@pytest.mark.parametrize(
    ("input_text", "expected"),
    [
        ("cl", "classify"),
        ("classify --lex", "--lexicon"),
        ("a.txt --ro", "--roots"),
        ("--ro", "--roots"),
        ("--hel", "--help"),
        ("--case re", "restore"),
        ("--roots --nu", "--numbers"),
    ],
)
def test_shell_completion(tnorm, input_text, expected):
    variables = {"COMP_WORDS": f"tnorm {input_text}", "COMP_CWORD": str(len(input_text.split()))}
    assert tnorm(_TNORM_COMPLETE="complete_bash", **variables).stdout.split() == [expected]


def test_trained_lexicon_works_with_classify_and_eval(tnorm, tmp_path):
    rows = [line.split("\t") for line in REVIEWS_PATH.read_text("utf-8").splitlines()[1:]]
    csv_text = "Not;Görüş\n" + "".join(f"{9 if label == 'positive' else 2};{text}\n" for label, text in rows)
    (tmp_path / "shop.csv").write_bytes(csv_text.encode("utf-16"))
    options = ["shop.csv", "--column", "görüş", "--label-column", "not"]
    assert "--scale" in tnorm("train", *options, "-o", "mine.tsv").stderr
    assert "from 60 labelled texts" in tnorm("train", *options, "--scale", 10, "-o", "mine.tsv").stderr
    assert tnorm("classify", "--lexicon", "mine.tsv", stdin="cok kotu\n").stdout.startswith("negative")
    options += ["--labels", "9=olumlu,2=olumsuz", "--lexicon", "mine.tsv", "--json", "--report", "out.html"]
    result = json.loads(tnorm("eval", *options).stdout)
    assert result["scored"] == 60
    assert result["stages"][-1]["unassigned_rate"] <= result["stages"][0]["unassigned_rate"]
    assert "<svg" in (tmp_path / "out.html").read_text("utf-8")


def test_eval_accepts_unlabelled_text(tnorm):
    table = tnorm("eval", "-", stdin=REVIEW_LINES).stdout
    assert "unassigned" in table and "+ negation" in table and "accuracy" not in table


@pytest.mark.parametrize(
    "arguments",
    [["train", "-o"], ["eval", "--report"], ["induce", "-o"], ["tune", "--select", "random", "-o"]],
)
def test_output_path_must_differ_from_input(tnorm, tmp_path, arguments):
    (tmp_path / "data.tsv").write_bytes(REVIEWS_PATH.read_bytes())
    assert "also an input" in tnorm(*arguments, "./data.tsv", "data.tsv").stderr
    assert (tmp_path / "data.tsv").read_bytes() == REVIEWS_PATH.read_bytes()


@pytest.mark.parametrize(
    "arguments",
    [
        ["classify", "--lexicon", "list.tsv"],
        ["--words", "other.tsv", "--words", "list.tsv"],
        ["train", REVIEWS_PATH, "--start", "list.tsv"],
    ],
)
def test_output_must_not_overwrite_a_lexicon_or_word_list(tnorm, tmp_path, arguments):
    (tmp_path / "list.tsv").write_text("iyi\t0.1\n")
    assert "also an input" in tnorm(*arguments, "-o", "./list.tsv", stdin="iyi\n").stderr
    assert (tmp_path / "list.tsv").read_text() == "iyi\t0.1\n"


def test_repeated_words_and_columns_all_apply(tnorm, tmp_path):
    (tmp_path / "a").write_text("krg\tkargo\n")
    (tmp_path / "b").write_text("kib\tkendine iyi bak\n")
    result = tnorm("--words", "a", "--words", "b", "--column", "x", "--column", "y", stdin="x,y\nkrg,kib\n")
    assert result.stdout == "x,y,x_normalized,y_normalized\nkrg,kib,kargo,kendine iyi bak\n"


def test_eval_names_its_label_column_and_ignores_predictions(tnorm, tmp_path):
    (tmp_path / "in.csv").write_text("Yorum,Puan\nharika,5\nberbat,1\nberbat,2\nberbat,4\n")
    tnorm("classify", "in.csv", "-o", "out.csv")
    result = tnorm("eval", "out.csv", "--json")
    assert result.stderr == "out.csv: the labels are from the column 'Puan'\n"
    assert json.loads(result.stdout)["stages"][-1]["accuracy"] == 0.75


def test_explained_lines_are_written_to_a_jsonl_file_as_they_are(tnorm, tmp_path):
    tnorm("--explain", "-o", "out.jsonl", stdin="cok iyi\n")
    assert (tmp_path / "out.jsonl").read_text("utf-8") == tnorm("--explain", stdin="cok iyi\n").stdout
