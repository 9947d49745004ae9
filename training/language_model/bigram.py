"""Counts class, root and word bigrams, and writes the files of `BigramModel`."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tnorm.normalize.document.boundaries import END, START
from tnorm.normalize.language_model.bigram import (
    CAPITALIZED_SALT,
    CLASS_PMI_SCALE,
    COUNT_BITS,
    COUNT_MASK,
    FINGERPRINT_COUNT,
    HASH_MULTIPLIER,
    LOG_COUNT_SCALE,
    hash_root,
    hash_word,
)
from tnorm.normalize.language_model.vocabulary import Vocabulary
from tnorm.normalize.morphology.analyzer import MorphologicalAnalyzer
from tnorm.normalize.util.trie_table import replace_file
from training.common.serialization import write_quantized
from training.datasets.encoded_corpus import EncodedCorpus

type IntArray = NDArray[np.int64]

# At this load factor, about one bigram in 14 finds both of its buckets occupied and is dropped.
_BUCKETS_PER_BIGRAM = 1.45
_CLASS_SMOOTHING = 5
# The columns of the arrays that `_encode_bigrams` returns.
_CLASS, _WORD_HASH, _HASHES = 0, 1, slice(1, None)


def build_bigram_model(model_directory: Path, corpora: Sequence[EncodedCorpus]) -> int:
    """Write `groups.bin` and `pairs.bin`, and return the number of bigrams counted."""
    vocabulary = Vocabulary(model_directory, MorphologicalAnalyzer(model_directory))
    encoded = [_encode_bigrams(corpus, vocabulary) for corpus in corpora]
    first, second, is_capitalized = (np.concatenate(arrays) for arrays in zip(*encoded, strict=True))

    class_pmi = _compute_class_pmi(first[:, _CLASS], second[:, _CLASS], len(vocabulary.word_classes))
    write_quantized(model_directory / "groups.bin", class_pmi, CLASS_PMI_SCALE)

    word_and_root_keys = (first[:, _HASHES] * HASH_MULTIPLIER + second[:, _HASHES]).ravel()
    salted_hashes = first[is_capitalized, _WORD_HASH] ^ CAPITALIZED_SALT
    capitalized_keys = salted_hashes * HASH_MULTIPLIER + second[is_capitalized, _WORD_HASH]
    keys, counts = np.unique(np.concatenate([word_and_root_keys, capitalized_keys]), return_counts=True)
    buckets = _build_hash_table(keys[counts > 1], counts[counts > 1])
    replace_file(model_directory / "pairs.bin", buckets.astype("<u2").tobytes())
    return len(first)


def _encode_bigrams(
    corpus: EncodedCorpus, vocabulary: Vocabulary
) -> tuple[IntArray, IntArray, NDArray[np.bool_]]:
    """Return the (class, word hash, root hash) rows of both sides, and whether both sides are title case."""

    def encode_term(word: str) -> tuple[int, int, int]:
        if not word.isalpha():
            return vocabulary.word_classes.get(word, 0), hash_word(word), hash_root(word)
        entry = vocabulary.get_attested_entry(word) or vocabulary.unknown_entry
        return entry.word_class, hash_word(word), hash_root(entry.root or word)

    is_end = np.array([word == END for word in corpus.words])
    is_title = np.array([form[:1].isupper() and not form.isupper() for form in corpus.forms])
    second_terms = np.array([encode_term(word) for word in corpus.words], np.int64)
    # As the first side of a bigram, the end of a sentence is the start of the next.
    first_terms = np.where(is_end[:, None], encode_term(START), second_terms)
    first_ids, second_ids = corpus.token_ids[:-1], corpus.token_ids[1:]
    is_counted = ~(is_end[first_ids] & is_end[second_ids])
    first_ids, second_ids = first_ids[is_counted], second_ids[is_counted]
    return first_terms[first_ids], second_terms[second_ids], is_title[first_ids] & is_title[second_ids]


def _compute_class_pmi(first: IntArray, second: IntArray, class_count: int) -> NDArray[np.float64]:
    observed = np.bincount(first * class_count + second, minlength=class_count**2).reshape(class_count, -1)
    expected = np.outer(observed.sum(1), observed.sum(0)) / len(first)
    return np.asarray(np.log((observed + _CLASS_SMOOTHING) / (expected + _CLASS_SMOOTHING)))


def _build_hash_table(keys: IntArray, counts: IntArray) -> IntArray:
    """Insert by decreasing count, so that collisions drop the rarest bigrams."""
    bucket_count = int(len(keys) * _BUCKETS_PER_BIGRAM) | 1
    order = np.argsort(-counts, kind="stable")
    quotients, indices = np.divmod(keys[order], bucket_count)
    levels = np.minimum(np.round(np.log(counts[order]) * LOG_COUNT_SCALE), COUNT_MASK).astype(np.int64)
    values = (quotients % FINGERPRINT_COUNT + 1) << COUNT_BITS | levels
    buckets = [0] * (bucket_count + 1)
    for index, value in zip(indices.tolist(), values.tolist(), strict=True):
        if not buckets[index]:
            buckets[index] = value
        elif not buckets[index + 1]:
            buckets[index + 1] = value
    return np.array(buckets)
