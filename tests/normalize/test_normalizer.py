import csv
import pickle
from pathlib import Path

import pytest

from tnorm.normalize import MAX_LINE, MAX_WORD, Normalizer, normalize
from tnorm.normalize.errors import InputError

CASE_DIRECTORY = Path(__file__).parents[1] / "cases"


def read_cases(name):
    with (CASE_DIRECTORY / name).open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]


def create_normalizer(options):
    flags = options.split()
    case = flags[flags.index("--case") + 1] if "--case" in flags else "keep"
    return Normalizer(case=case, numbers="--numbers" in flags, roots="--roots" in flags)


@pytest.mark.parametrize(
    ("options", "source", "expected"), read_cases("repair.tsv") + read_cases("repair_kinds.tsv")
)
def test_case_file_row_gives_expected_output(options, source, expected):
    assert create_normalizer(options)(source) == expected


@pytest.mark.parametrize("line", (CASE_DIRECTORY / "unchanged.txt").read_text("utf-8").splitlines())
def test_correct_text_is_unchanged(line):
    assert normalize(line) == line


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("gu\u0308zel c\u0327ocuk", "güzel çocuk"),
        ("İYİ".lower() + " fikir", "iyi fikir"),
        ("I\u0307zmir cok guzel", "İzmir çok güzel"),
        ("\t cok \u00a0guzel \r\n\r\nhizli\n", "\t çok \u00a0güzel \r\n\r\nhızlı\n"),
        ("", ""),
    ],
)
def test_letters_are_composed_and_whitespace_is_preserved(source, expected):
    assert normalize(source) == expected


def test_lines_are_normalized_independently():
    lines = ["Şu çocuğu çağır, ışığı söndür.", "su an cok sik gorunuyor", "bende geldim"]
    assert normalize("\n".join(lines)).split("\n") == [normalize(line) for line in lines]


def test_many_matches_single_calls():
    restore = Normalizer(case="restore")
    texts = ["cok iyi", None, "", "bitmedi " * 400, "yarin\ngelirim", 7] * 60
    expected = [restore(text) if isinstance(text, str) else text for text in texts]
    assert list(restore.many(texts)) == list(restore.many(iter(texts))) == expected


def test_capitalized_typo_is_corrected_only_at_sentence_start():
    assert normalize("Kolayılkla geldi") == "Kolaylıkla geldi"
    assert normalize("Dün Kolayılkla geldi") == "Dün Kolayılkla geldi"


def test_every_chunk_of_long_line_is_normalized():
    assert normalize("cok guzel " * 5000) == "çok güzel " * 5000


@pytest.mark.parametrize(
    "word", ["a" * 1_000_000, "cok" + "k" * MAX_WORD, "ev" + "lerindeki" * 40, "7" * 5000]
)
def test_word_over_max_length_is_unchanged(word):
    assert normalize(f"cok {word} guzel") == f"çok {word} güzel"


def test_analysis_of_repeated_suffixes_terminates():
    assert normalize("ev" + "lerindeki" * 10, roots=True) == "ev"


def test_line_over_max_length_raises_with_line_number():
    with pytest.raises(InputError, match="line 2"):
        normalize("kısa\n" + "a" * (MAX_LINE + 1))


def test_edits_report_their_rules():
    edits = Normalizer(numbers=True).explain("cok gzl geliyo 7 hiç bir güzelmi").edits
    assert [edit.rule for edit in edits] == ["diacritics", "vowels", "spoken", "number", "join", "clitic"]


def test_min_confidence_reverts_only_edits_below_threshold():
    text = "cok gsl bi film, bende begendim"
    edits = Normalizer().explain(text).edits
    threshold = sorted(edit.confidence for edit in edits)[2] - 0.0005
    retained_edits = Normalizer(min_confidence=threshold).explain(text).edits
    assert retained_edits == tuple(edit for edit in edits if edit.confidence >= threshold)
    assert 0 < len(retained_edits) < len(edits)


def test_suggestions_are_sorted_by_confidence():
    suggestions = Normalizer().suggest("sik")
    assert {"sık", "şık"} <= {suggestion.text for suggestion in suggestions}
    confidences = [suggestion.confidence for suggestion in suggestions]
    assert confidences == sorted(confidences, reverse=True)


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("kitaplarımızdan", True),
        ("İstanbul'da", True),
        ("guzel", False),
        ("herşey", False),
        ("xqzt", False),
        ("", False),
    ],
)
def test_known_accepts_only_standard_spellings(word, expected):
    assert Normalizer().known(word) is expected


def test_token_spans_refer_to_input():
    text = "hic bir sey, cokpahali :( 8/10"
    tokens = [(text[start:end], word.text, word.kind) for start, end, word in Normalizer().tokens(text)]
    assert tokens == [
        ("hic bir", "hiçbir", "word"),
        ("sey", "şey", "word"),
        (",", ",", "mark"),
        ("cokpahali", "çok", "word"),
        ("cokpahali", "pahalı", "word"),
        (":(", ":(", "mark"),
        ("8/10", "8/10", "number"),
    ]


@pytest.mark.parametrize("options", [{"case": "upper"}, {"min_confidence": 2}])
def test_invalid_option_raises_with_parameter_name(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        Normalizer(**options)


class TestUserWords:
    normalizer = Normalizer(
        words=["gzl", "Zıpzıpya", "şıkırdak", "cok", ("kg", "kilogram"), ("iyi aksamlar", "merhaba")]
    )

    @pytest.mark.parametrize(
        ("source", "expected"),
        [
            ("gzl ve cok hizli", "gzl ve cok hızlı"),
            ("zipzipya guzel", "zıpzıpya güzel"),
            ("zıpzpya", "zıpzıpya"),
            ("zipzipyadaki sikirdagi", "zıpzıpyadaki şıkırdağı"),
            ("iki kg, Kg", "iki kilogram, Kilogram"),
            ("iyi aksamlar herkese", "merhaba herkese"),
        ],
    )
    def test_user_words_are_protected_restored_and_replaced(self, source, expected):
        assert self.normalizer(source) == expected

    def test_inflected_user_word_is_known(self):
        assert self.normalizer.known("zıpzıpyalılar")
        assert not Normalizer().known("zıpzıpyalılar")
        assert normalize("zıpzıpyadan", roots=True, words=["Zıpzıpya"]) == "zıpzıpya"

    def test_truecasing_uses_user_spelling(self):
        assert (
            normalize("dün zipzipyada kaldık", case="restore", words=["Zıpzıpya"]) == "Dün Zıpzıpya'da kaldık"
        )

    def test_correct_word_is_not_edited_to_user_word(self):
        assert normalize("kalem", words=["kalen"]) == "kalem"

    def test_user_phrases_are_literal_text(self):
        assert normalize("a (b, aXb", words={"a (b": r"\1", "a.b c": "d"}) == r"\1, aXb"

    def test_user_words_are_pickled_and_not_shared(self):
        assert pickle.loads(pickle.dumps(self.normalizer))("gzl") == "gzl"
        assert normalize("gzl") == "güzel"


def test_person_suffix_move_is_atomic_at_any_min_confidence():
    outputs = {Normalizer(min_confidence=step / 50)("bunu biliyon mu") for step in range(51)}
    assert outputs == {"bunu biliyor musun", "bunu biliyon mu"}
