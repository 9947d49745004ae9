import subprocess
import sys

import pytest

from tnorm.normalize import analyze

VALID_WORDS = """olacak olarak beğenecek beğenemedim göz gözü reddi tıbbı salağım iğrenci keyifle sahipti
olmalısın düşünsenize gelir saati ağzı diyor söylüyor bana onunla sağlamlaştırabileceksek""".split()
INVALID_WORD_ROOTS = {
    "salakım": "salak",
    "kitabla": "kitap",
    "olmalusun": "ol",
    "geler": "gel",
    "gelmeyor": "gel",
}


@pytest.mark.parametrize("word", VALID_WORDS)
def test_valid_word_has_analysis(word):
    assert analyze(word).pos


@pytest.mark.parametrize(("word", "root"), INVALID_WORD_ROOTS.items())
def test_invalid_word_is_not_analyzed_with_root(word, root):
    assert root not in analyze(word).stems


@pytest.mark.parametrize(
    ("word", "root", "pos", "negated"),
    [
        ("kalemi", "kalem", "Noun", False),
        ("güzeldir", "güzel", "Adj", False),
        ("zeytinyağları", "zeytinyağı", "Noun", False),
        ("beğenmedim", "beğen", "Verb", True),
        ("beğenemedim", "beğen", "Verb", True),
        ("izlemeden", "izle", "Verb", True),
        ("izlemesi", "izle", "Verb", False),
        ("mutsuzdu", "mutsuz", "Adj", False),
    ],
)
def test_analysis_has_root_pos_and_polarity(word, root, pos, negated):
    analysis = analyze(word)
    assert (analysis.root, analysis.pos, analysis.negated) == (root, pos, negated)


def test_derived_stems_are_ordered_longest_first():
    assert analyze("zarafetsizliği").stems == ("zarafetsizlik", "zarafetsiz", "zarafet")


def test_roots_are_independent_of_input_order_and_hash_seed(tnorm):
    words = [*VALID_WORDS, *INVALID_WORD_ROOTS, "gzl", "sik", "gelmicem", "kitabla", "zarafetsizligi"]
    outputs = []
    for seed, step in [("0", 1), ("1", -1), ("2", 1), ("3", -1)]:
        result = tnorm("--roots", stdin="\n".join(words[::step]) + "\n", PYTHONHASHSEED=seed)
        assert result.stderr == ""
        outputs.append(result.stdout.splitlines()[::step])
    assert len(outputs[0]) == len(words)
    assert outputs[1:] == outputs[:-1]


def test_normalization_imports_no_training_dependency():
    code = "import sys, tnorm.normalize as n; n.normalize('cok gzl', roots=True); print(*sys.modules)"
    module_names = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "tnorm.normalize.morphology.analyzer" in module_names
    assert not {"zeyrek", "nltk", "numpy", "sklearn"} & set(module_names)
