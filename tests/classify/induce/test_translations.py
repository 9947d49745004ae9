import pytest

from tests.classify.induce.helpers import SEEDS, summarize_entries
from tnorm.classify.induce import Translations, induce
from tnorm.normalize.errors import InputError


def test_vote_is_majority_of_rank_weighted_translations():
    dictionary = {"a": ["good", "bad", "bad"], "b": ["plain", "bad", "good"], "c": ["x", "y", "z", "good"]}
    correct_lexicon, inverted_lexicon = {"good": 1, "bad": -0.1}, {"good": -1, "bad": 1}
    assert [
        Translations(dictionary, [correct_lexicon, correct_lexicon, inverted_lexicon]).compute_vote(word)
        for word in "abcd"
    ] == [1, -1, 0, 0]
    assert Translations(dictionary, [correct_lexicon, inverted_lexicon]).compute_vote("a") == 0


@pytest.mark.parametrize(
    ("dictionary", "lexicon"),
    [
        ("Ferah\troomy|airy\npis\tdirty\n", "roomy\tpositive\ndirty\tnegative\n"),
        ("id;English;Turkish\r\n1;Roomy;ferah\r\n2;dirty;pis\r\n", "word;score\r\nroomy;1,5\r\ndirty;-3\r\n"),
        (
            "# mine\nferah\troomy\npis\tdirty\n",
            "# POS\na\t1\t0.5\t0\troomy#1\tx\na\t2\t0\t1\tdirty#2\ty\n\t\t#\t\n",
        ),
    ],
)
def test_dictionary_and_lexicon_formats_are_read(tmp_path, dictionary, lexicon):
    (tmp_path / "d.tsv").write_text(dictionary, "utf-8")
    (tmp_path / "l.tsv").write_text(lexicon, "utf-8")
    translations = Translations.read(tmp_path / "d.tsv", [tmp_path / "l.tsv"])
    lexicon = induce(["güzel"], SEEDS, candidates=["FERAH", "pis", "masa"], translations=translations)
    assert summarize_entries(lexicon).items() >= {"ferah": "+classifier", "pis": "-classifier"}.items()
    assert "masa" not in lexicon.entries


def test_malformed_english_lexicon_error_has_line_number(tmp_path):
    (tmp_path / "d.tsv").write_text("pis\tdirty\n")
    (tmp_path / "l.tsv").write_text("good\t1\ndirty\tnan\n")
    with pytest.raises(InputError, match=r"l\.tsv, line 2: expected a word"):
        Translations.read(tmp_path / "d.tsv", [tmp_path / "l.tsv"])
