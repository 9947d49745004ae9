"""Fits `DiacriticRestorer` to the vocabulary and to the suffixes of names."""

from array import array
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import SGDClassifier

from tnorm.normalize.candidates.diacritic_restorer import (
    ASCII_TO_DIACRITIC,
    BUCKET_COUNT,
    WEIGHT_SCALE,
    encode_word,
)
from tnorm.normalize.language_model.character_ngram import CharacterTrigramModel
from tnorm.normalize.language_model.vocabulary import VocabularyEntry
from tnorm.normalize.tokenization.unicode_normalization import TURKISH_WORD_PATTERN
from tnorm.variants.casing import lower
from tnorm.variants.orthography import fold, get_last_vowel, remove_circumflex
from training.common.serialization import write_quantized
from training.datasets.encoded_corpus import CasedFormCounts

# Unknown words are mostly names and foreign words, so only one inflected Turkish word in this many is used.
_INFLECTED_SAMPLING_INTERVAL = 4


def fit_diacritic_restorer(
    model_directory: Path, entries: Mapping[str, VocabularyEntry], form_counts: CasedFormCounts
) -> None:
    words = [
        word
        for rank, (word, entry) in enumerate(entries.items())
        if TURKISH_WORD_PATTERN.fullmatch(word)
        and (entry.root in ("", word) or rank % _INFLECTED_SAMPLING_INTERVAL == 0)
    ]
    words += [
        lower(form)
        for word in filter(TURKISH_WORD_PATTERN.fullmatch, form_counts)
        for form in form_counts[word]
        if "'" in form
    ]
    # There is one row for each letter that can take a diacritic. Of a name, only the suffixes are used.
    buckets, has_diacritic, character_model = array("i"), [], CharacterTrigramModel(model_directory)
    for word in map(remove_circumflex, words):
        encoded = encode_word(word, character_model)
        for index, letter in enumerate(fold(word)):
            if letter in ASCII_TO_DIACRITIC and index > word.find("'"):
                buckets.extend(encoded.compute_feature_buckets(index, get_last_vowel(word[:index])))
                has_diacritic.append(word[index] != letter)
    row_count = len(has_diacritic)
    row_offsets = np.arange(0, len(buckets) + 1, len(buckets) // row_count, dtype=np.int32)
    matrix = csr_array(
        (np.ones(len(buckets)), np.array(buckets), row_offsets), shape=(row_count, BUCKET_COUNT)
    )
    classifier = SGDClassifier("log_loss", alpha=2e-6, fit_intercept=False, average=True, random_state=0)
    write_quantized(
        model_directory / "diacritics.bin", classifier.fit(matrix, has_diacritic).coef_[0], WEIGHT_SCALE
    )
