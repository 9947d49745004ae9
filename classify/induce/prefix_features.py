"""Estimates a word's polarity from the dictionary headwords that share its longest prefix.

The dictionary lacks about a third of the adjectives in use. Turkish derivation adds suffixes, so related
words share a prefix: `sevindirici` gets the polarity of `sevindirmek`.
"""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from tnorm.classify.features.privative import contains_privative
from tnorm.classify.induce.translations import Translations
from tnorm.classify.learning.sparse import FloatArray

_MIN_PREFIX_LENGTH = 3
# A shorter shared prefix may be a coincidence, so its score is reduced in proportion to its length.
_FULL_WEIGHT_PREFIX_LENGTH = 6


def compute_prefix_features(words: Sequence[str], translations: Translations) -> FloatArray:
    """Return the mean (positive, negative) strength of each word's related headwords.

    A phrase gets the mean over its words.
    """
    headwords = sorted(word for word in translations.dictionary if " " not in word)
    return np.array(
        [
            np.mean(
                [_compute_prefix_strength(token, headwords, translations) for token in word.split()], axis=0
            )
            for word in words
        ]
    )


def _compute_prefix_strength(
    word: str, sorted_headwords: list[str], translations: Translations
) -> FloatArray:
    for length in range(len(word), _MIN_PREFIX_LENGTH - 1, -1):
        prefix = word[:length]
        start, end = bisect_left(sorted_headwords, prefix), bisect_left(sorted_headwords, prefix + "\uffff")
        if related_words := [headword for headword in sorted_headwords[start:end] if headword != word]:
            strengths = [_transfer_strength(related, word, translations) for related in related_words]
            return np.asarray(np.mean(strengths, axis=0) * min(1, length / _FULL_WEIGHT_PREFIX_LENGTH))
    return np.zeros(2)


def _transfer_strength(headword: str, word: str, translations: Translations) -> FloatArray:
    """Return the strength of `headword`, with its signs swapped if only one of the two words has -sız."""
    strength = translations.compute_strength(headword)
    return strength if contains_privative(word) == contains_privative(headword) else strength[::-1]
