import pytest

from tests.classify.induce.helpers import SEEDS, summarize_entries
from tnorm.classify.induce import induce
from tnorm.classify.induce.derivation import derive_antonyms, derive_nouns


@pytest.mark.parametrize(
    ("noun", "proprietive", "privative"),
    [
        ("vicdan", "vicdanlı", "vicdansız"),
        ("lezzet", "lezzetli", "lezzetsiz"),
        ("huzur", "huzurlu", "huzursuz"),
        ("güç", "güçlü", "güçsüz"),
        ("kontrol", "kontrollü", "kontrolsüz"),
    ],
)
def test_derivation_preserves_suffix_vowel(noun, proprietive, privative):
    assert derive_antonyms({proprietive: "positive"}) == {privative: "negative"}
    assert derive_antonyms({privative: "positive"}) == {proprietive: "negative"}
    assert (
        derive_nouns({proprietive: "positive"}) == derive_nouns({privative: "negative"}) == {noun: "positive"}
    )
    assert derive_nouns({proprietive: "positive", privative: "positive"}) == {}


def test_derived_entries_do_not_override_seeds():
    seeds = SEEDS | {"lezzetli": "positive", "sessiz": "positive", "ses": "neutral", "sesli": "neutral"}
    entries = summarize_entries(induce(["yemek güzel"], seeds))
    assert (entries["lezzetsiz"], entries["lezzet"]) == ("-suffix", "+noun")
    assert not {"ses", "sesli"} & set(entries)
