"""Checks on thousands of generated forms that edits preserve polarity and introduce no profanity."""

import itertools

import pytest

from tnorm.normalize import Normalizer, analyze
from tnorm.normalize.candidates.profanity_constraint import find_obscene_prefix
from tnorm.variants import variants
from tnorm.variants.generator import generate_keyboard_typos
from tnorm.variants.orthography import collapse_repeats, get_last_vowel, remove_vowels
from tnorm.variants.phonetic_keys import compute_phonetic_key

VERBS = """gel sev beğen izle anla bekle kullan öner çalış düşün gör bul oku ver al yap
dön unut sıkıl ilgilen""".split()
SUFFIX_TEMPLATES = (
    "dI dIm dIk mIş Iyor Iyorum Iyorsun Iyorlar yAcAk yAcAğIm yAcAğIz sIn sA yAyIm dIğInI mAlI".split()
)
INOFFENSIVE_STEMS = """sık sıkı sıkış sıkışık sıktı şık ama anma got göz gör götür yara yaprak tasa
pic sıcak saç bak kaç""".split()


def inflect(word, template):
    """Append `template` using only vowel harmony. The result may be ungrammatical."""
    for letter in template:
        vowel = get_last_vowel(word)
        if letter == "A":
            letter = "a" if vowel in "aıou" else "e"
        elif letter == "I":
            word = (
                word[:-1]
                if template.startswith("Iyor") and word[-1] in "aeıiuü" and "yor" not in word
                else word
            )
            letter = dict(zip("aıeiouöü", "ııiiuuüü", strict=True))[get_last_vowel(word)]
        word += letter
    return word


def is_homophone(word, source):
    """An edit between homophones changes no letters, so it does not count as a change of polarity."""
    return compute_phonetic_key(word) == compute_phonetic_key(source)


def count_vowels(word):
    return len(word) - len(remove_vowels(word))


def generate_verb_forms(negated):
    for verb, template in itertools.product(VERBS, SUFFIX_TEMPLATES):
        for stem in [inflect(verb, "mA"), inflect(verb, "AmA")] if negated else [verb]:
            for word in {inflect(stem, template), inflect(stem, template.removeprefix("y"))}:
                if analyze(word).pos == "Verb" and analyze(word).negated == negated:
                    yield word


@pytest.mark.parametrize("negated", [False, True])
def test_edits_preserve_polarity(negated):
    normalizer, tested_count, polarity_changes = Normalizer(), 0, []
    for word in generate_verb_forms(negated):
        # Skip a variant whose polarity is unrecoverable: it lacks an m or two vowels, or is another word.
        for source in variants(word, 14):
            omitted_vowel_count = count_vowels(word) - count_vowels(source)
            if source.count("m") >= word.count("m") and omitted_vowel_count < 2 and not analyze(source).pos:
                tested_count += 1
                edited_words = [
                    result
                    for result in normalizer.words(source)
                    if result.pos and not is_homophone(result.text, source)
                ]
                if edited_words and any(result.negated for result in edited_words) != negated:
                    polarity_changes.append((source, normalizer(source)))
    assert tested_count > 2000
    assert polarity_changes == []


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("yavsak", "yavşak"),
        ("got", "got"),
        ("pic", "pic"),
        ("gotturler", "gotturler"),
        ("sikinti", "sıkıntı"),
    ],
)
def test_obscene_word_gets_diacritics_only_if_unambiguous(source, expected):
    assert Normalizer()(source) == expected


def test_edits_introduce_no_profanity():
    normalizer, tested_count = Normalizer(), 0
    for stem, template in itertools.product(INOFFENSIVE_STEMS, ["", "I", "lAr", "Im"]):
        word = inflect(stem, template)
        for source in {*variants(word, 25), *(typo for typo, _ in generate_keyboard_typos(word))}:
            if not find_obscene_prefix(source, analyze(source).root):
                tested_count += 1
                obscene_words = [
                    result.text
                    for result in normalizer.words(source)
                    if find_obscene_prefix(result.text, result.root)
                ]
                assert all(
                    collapse_repeats(source).startswith(collapse_repeats(word)[:3]) for word in obscene_words
                ), source
    assert tested_count > 3000


@pytest.mark.parametrize("source", ["harika dı bence", "güzel dii", "sen demi geldin", "bu duvarı yık"])
def test_short_word_is_not_edited_to_negation(source):
    assert not {"değil", "yok"} & set(Normalizer()(source).split())


@pytest.mark.parametrize("word", ["denemesin", "gelişmesin", "konuşmasın"])
def test_negative_imperative_is_not_analyzed_as_noun(word):
    assert Normalizer()(word) == word
    assert Normalizer().words(word)[0].negated
