import pytest

from tnorm.variants.orthography import VOWELS, apply_vowel_harmony

EXPECTED_HARMONY = {"aıâ": "aı", "ouû": "au", "eiî": "ei", "öü": "eü"}


@pytest.mark.parametrize("vowel", VOWELS)
def test_vowel_harmony_is_defined_for_every_vowel(vowel):
    [expected] = [result for vowels, result in EXPECTED_HARMONY.items() if vowel in vowels]
    assert apply_vowel_harmony("AI", vowel) == expected
