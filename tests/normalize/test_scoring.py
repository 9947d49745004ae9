"""Reading gold files, aligning output with them, and the metrics."""

import random

import pytest

from tnorm.normalize.errors import InputError
from tnorm.normalize.scoring import AlignedPair, GoldPair, Metrics, align_output, read_gold, score

GOLD_TEXT = (
    "hic\thiçbir\nbir\t\nsey\tşey\nyok\tyok\n!\t!\n\nistanbulda\tİstanbul'da\nbende\tben de\nvarım\tvarım\n"
)
INPUT_LINES = ["hic bir sey yok !", "istanbulda bende varım"]


@pytest.fixture
def gold(tmp_path):
    (tmp_path / "gold.norm").write_text(GOLD_TEXT, "utf-8")
    return read_gold(tmp_path / "gold.norm")


def score_lines(gold, *outputs):
    return score(gold, dict(zip(INPUT_LINES, outputs, strict=True)).__getitem__)


def test_merged_tokens_form_one_pair(gold):
    assert gold[0][0] == GoldPair("hic bir", "hiçbir", 2)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1254", "utf-16"])
def test_gold_with_windows_encoding_and_crlf_is_equal(gold, tmp_path, encoding):
    (tmp_path / "windows.norm").write_text(GOLD_TEXT, encoding, newline="\r\n")
    assert read_gold(tmp_path / "windows.norm") == gold


def test_identity_function_has_zero_error_reduction(gold):
    assert score(gold, str).caseless == Metrics(0, 33.33, 0)


def test_punctuation_spacing_and_apostrophe_variant_are_ignored(gold):
    result = score_lines(gold, "hiçbir şey yok!", "İstanbul’da ben de varım")
    assert result.cased == result.caseless == Metrics(100, 100, 0)
    assert not result.errors


def test_letter_case_affects_only_cased_metrics(gold):
    result = score_lines(gold, "hiçbir şey yok !", "İSTANBUL'DA ben de VARIM")
    assert result.caseless == Metrics(100, 100, 0)
    assert result.cased == Metrics(60, 66.67, 50)


def test_introduced_error_cancels_corrected_error(gold):
    result = score_lines(gold, "hic bir şey yök !", INPUT_LINES[1])
    assert result.caseless == Metrics(0, 33.33, 50)
    assert AlignedPair("yok", "yok", "yök", 1) in result.errors


def test_empty_output_has_negative_error_reduction(gold):
    assert score_lines(gold, "", "").caseless == Metrics(-60, 0, 100)


def test_error_reduction_is_none_without_input_errors():
    assert score([[GoldPair("ev", "ev")]], str).caseless == Metrics(None, 100, 0)


def test_signature_depends_on_settings_and_gold(gold):
    signature = score(gold, str, {"case": "restore"}).as_dict()["signature"]
    assert signature.startswith("tnorm:") and "|case:restore|gold:" in signature
    assert signature != score(gold[:1], str, {"case": "restore"}).signature


def test_alignment_finds_correct_words_despite_splits_and_deletions():
    rng = random.Random(0)
    message = [GoldPair(f"raw{index}", f"gold{index}") for index in range(30)]
    for _ in range(20):
        outputs = [rng.choice([pair.gold, pair.gold, pair.raw, "", "two words"]) for pair in message]
        alignment = align_output(message, " ".join(outputs))
        assert [pair.output == pair.gold for pair in alignment] == [
            text.startswith("gold") for text in outputs
        ]


@pytest.mark.parametrize(
    ("text", "message"),
    [("ev\tev\nev ev\n", "line 2"), ("a\tb\tc\n", "line 1"), ("\n\n\tev\n", "line 3"), ("\n", "no tokens")],
)
def test_malformed_gold_raises_input_error(tmp_path, text, message):
    (tmp_path / "bad.norm").write_text(text, "utf-8")
    with pytest.raises(InputError, match=f"bad.norm.*{message}"):
        read_gold(tmp_path / "bad.norm")
