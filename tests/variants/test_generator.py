import re
import shutil
import subprocess

import pytest

from tnorm.normalize import normalize
from tnorm.variants import Noise, variants, variants_regex
from tnorm.variants.alignment import find_edit_operations

# Table 2 of Sütcü and Aytekin 2019.
PAPER_VARIANTS = (
    "güzel güzelll guzel güsel güzeel guselll gzl gsl gsel gzel qüzel qusel quzel güssel quselll qussel qüsel"
)
COMMON_WORDS = (
    "teşekkür başarılı mükemmel izleyeceğim geliyorum kaliteli arkadaşlar gerçekten beğenmedim eğlenceli"
)
CLEAN_LINE = (
    "Yarın akşam sinemaya gideceğim, çünkü film çok güzelmiş: https://örnek.com/güzel @güzel #güzel\r\n"
)


def test_paper_variants_are_generated_and_normalized():
    assert set(PAPER_VARIANTS.split()) <= set(variants("güzel"))
    assert {normalize(source) for source in PAPER_VARIANTS.split()} == {"güzel"}


def test_90_percent_of_top_20_variants_normalize_to_original():
    recovered = [normalize(source) == word for word in COMMON_WORDS.split() for source in variants(word, 20)]
    assert sum(recovered) >= 0.9 * len(recovered)


def test_variants_are_distinct_and_respect_limit():
    assert len(set(variants("Güzel", 250))) == 250
    assert variants("") == []


@pytest.mark.parametrize(
    ("target", "source", "expected_rules"),
    [
        ("dikkat", "dikat", ["single"]),
        ("kalem", "kalen", ["near key"]),
        ("güzel", "ügzel", ["swap"]),
        ("çok", "cooook", ["stretch", "diacritics"]),
        ("transfer", "trasfer", ["missing"]),
    ],
)
def test_edit_operations_have_expected_rules(target, source, expected_rules):
    assert [operation.rule for operation in find_edit_operations(source, target)] == expected_rules


@pytest.mark.skipif(not shutil.which("grep"), reason="needs grep")
@pytest.mark.parametrize("locale", ["C", "C.UTF-8"])
def test_regex_matches_whole_words_in_grep(locale, environment):
    if subprocess.run(["grep", "-P", "a"], input=b"a", capture_output=True).returncode:
        pytest.skip("this grep has no -P")
    result = subprocess.run(
        ["grep", "-P", variants_regex("güzel")],
        input="çok QUZELLLL\ngüzellik\nçgüzel\nGüzel!\nkötü\n".encode(),
        capture_output=True,
        env=environment | {"LC_ALL": locale},
    )
    assert result.stdout.decode() == "çok QUZELLLL\nGüzel!\n"


@pytest.mark.skipif(not shutil.which("grep"), reason="needs grep")
@pytest.mark.parametrize("locale", ["C", "C.UTF-8"])
def test_regex_of_50_words_fits_grep(locale, environment):
    if subprocess.run(["grep", "-P", "a"], input=b"a", capture_output=True).returncode:
        pytest.skip("this grep has no -P")
    stems = "güzel kötü ürün film sipariş teslimat oyun yemek müşteri fiyat".split()
    words = [stem + suffix for stem in stems for suffix in ("", "ler", "leri", "miş", "lik")]
    lines = "".join(f"{variant}\n" for word in words for variant in variants(word))
    result = subprocess.run(
        ["grep", "-P", variants_regex(words)],
        input=f"masa\n{lines}".encode(),
        capture_output=True,
        env=environment | {"LC_ALL": locale},
    )
    assert result.stdout.decode() == lines


@pytest.mark.parametrize("word", COMMON_WORDS.split())
def test_regex_matches_only_the_listed_variants(word):
    def collapse_runs(text):
        return re.sub(r"(.)\1+", r"\1\1", text)

    pattern, listed = re.compile(variants_regex(word, 30)), set(map(collapse_runs, variants(word, 30)))
    for variant in variants(word, 300):
        assert bool(pattern.fullmatch(variant)) == (collapse_runs(variant) in listed), variant


def test_regex_escapes_metacharacters():
    pattern = variants_regex("c++.(")
    assert re.search(pattern, "c++.(")
    assert not re.search(pattern, "ccx(")


def test_noise_is_deterministic_and_skips_non_words():
    noisy = [Noise(1, seed)(CLEAN_LINE) for seed in range(20)]
    assert noisy == [Noise(1, seed)(CLEAN_LINE) for seed in range(20)]
    assert len(set(noisy)) > 15
    assert all(line.endswith(": https://örnek.com/güzel @güzel #güzel\r\n") for line in noisy)


def test_noise_rate_is_fraction_of_changed_words():
    words = CLEAN_LINE.split()[:8] * 200
    changed_count = sum(a != b for a, b in zip(words, Noise(0.3)(" ".join(words)).split(), strict=True))
    assert 0.25 < changed_count / len(words) < 0.35


def test_noise_never_returns_empty_word():
    line = " ".join(["ee", "ay", "aa", "ya"] * 500)
    for seed in range(10):
        assert len(Noise(rate=1, seed=seed)(line).split()) == 2000
