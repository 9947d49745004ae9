"""Adds realistic misspellings to clean text."""

import random
import re
from math import exp

from tnorm.variants.casing import copy_case, lower
from tnorm.variants.generator import (
    VariantGenerator,
    generate_elongations,
    generate_folded_forms,
    generate_homophones,
    generate_keyboard_typos,
    generate_spoken_forms,
    generate_vowel_omissions,
)
from tnorm.variants.orthography import fold

# Group 1 is an opening quote or bracket, and group 2 is the word. Links, mentions, hashtags and codes contain
# other characters and do not match.
_WORD_PATTERN = re.compile(r"(?<!\S)([(\"“]?)([^\W\d_]{2,40})(?=[.,;:!?…)\"”]*(?!\S))")
# Sampling weights, renormalized over the generators that apply to the word.
_GENERATOR_WEIGHTS: dict[VariantGenerator, float] = {
    generate_spoken_forms: 12,
    generate_folded_forms: 3,
    generate_elongations: 1,
    generate_vowel_omissions: 1,
    generate_keyboard_typos: 1,
    generate_homophones: 0.5,
}
# The probability that a line is typed without Turkish letters, and that folding is then a word's only error.
_ASCII_LINE_PROBABILITY, _FOLDING_ONLY_PROBABILITY = 0.5, 0.7
# The probability of a further error after a spoken form, and after any other error.
_REPEAT_AFTER_SPOKEN_PROBABILITY, _REPEAT_PROBABILITY = 0.4, 0.05


class Noise:
    """Corrupts each word with probability `rate`. The result depends only on `seed` and the line.

    >>> Noise(rate=1, seed=1)("çok güzel") != "çok güzel" == Noise(rate=0)("çok güzel")
    True
    """

    def __init__(self, rate: float = 0.3, seed: int = 0) -> None:
        if not 0 <= rate <= 1:
            raise ValueError(f"rate must be between 0 and 1, got {rate}")
        self.rate, self.seed = rate, seed

    def __call__(self, line: str) -> str:
        rng = random.Random(f"{self.seed} {line.strip()}".encode(errors="replace"))
        # The keyboard determines this, so it holds for every corrupted word of the line.
        is_ascii_line = rng.random() < _ASCII_LINE_PROBABILITY

        def corrupt_match(match: re.Match[str]) -> str:
            if rng.random() >= self.rate:
                return match[0]
            word = lower(match[2])
            if not (is_ascii_line and not word.isascii() and rng.random() < _FOLDING_ONLY_PROBABILITY):
                word = _sample_variant(word, rng)
            return match[1] + copy_case(match[2], fold(word) if is_ascii_line else word)

        return _WORD_PATTERN.sub(corrupt_match, line)


def _sample_variant(word: str, rng: random.Random) -> str:
    options = {generate: variants for generate in _GENERATOR_WEIGHTS if (variants := list(generate(word)))}
    [generate] = rng.choices(list(options), [_GENERATOR_WEIGHTS[generate] for generate in options])
    [(variant, _)] = rng.choices(options[generate], [exp(-cost) for _, cost in options[generate]])
    is_spoken = generate is generate_spoken_forms
    repeat_probability = _REPEAT_AFTER_SPOKEN_PROBABILITY if is_spoken else _REPEAT_PROBABILITY
    if len(variant) > 1 and rng.random() < repeat_probability:
        return _sample_variant(variant, rng)
    return variant or word
