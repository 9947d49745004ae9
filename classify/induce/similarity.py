"""Sparse word vectors, and each word's similarity to the positive and the negative seeds."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy.sparse import hstack
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import normalize

from tnorm.classify.induce.corpus import BOUNDARY_ID, Corpus, Occurrences
from tnorm.classify.learning.sparse import (
    FloatArray,
    IntArray,
    SparseMatrix,
    count_pairs,
    count_terms,
    sum_columns,
    sum_rows,
)

_WINDOW_SIZE = 3
# Context counts are raised to this power, which reduces the bias of pointwise mutual information (PMI)
# toward rare contexts.
_CONTEXT_SMOOTHING_EXPONENT = 0.75
# A context is ignored unless it occurs with this many distinct words.
_MIN_WORDS_PER_CONTEXT = 3
_NGRAM_LENGTHS = range(2, 6)


def build_context_vectors(corpus: Corpus, occurrences: Occurrences, word_count: int) -> SparseMatrix:
    """Return unit vectors of positive PMI with the previous word, the next word, and nearby roots."""
    word_indexes, first_positions, last_positions = occurrences
    text_indexes = corpus.text_indexes[first_positions]

    def count_neighbors(*position_arrays: IntArray) -> SparseMatrix:
        """Return word-by-token-type counts. Each array has one neighbor position per occurrence."""
        positions = np.concatenate(position_arrays)
        occurrence_indexes = np.tile(np.arange(len(word_indexes)), len(position_arrays))
        is_in_same_text = corpus.text_indexes.take(positions, mode="clip") == text_indexes[occurrence_indexes]
        token_ids = np.where(is_in_same_text, corpus.token_ids.take(positions, mode="clip"), BOUNDARY_ID)
        return count_pairs(word_indexes[occurrence_indexes], token_ids, (word_count, len(corpus.token_types)))

    # One-hot matrices that sum the columns of token types with the same spelling or the same root.
    type_by_form, _ = count_terms([token.word.text] for token in corpus.token_types)
    type_by_root, _ = count_terms([token.word.root] for token in corpus.token_types)
    window = [
        positions
        for distance in range(1, _WINDOW_SIZE + 1)
        for positions in (first_positions - distance, last_positions + distance)
    ]
    matrix = hstack(
        [
            count_neighbors(first_positions - 1) @ type_by_form,
            count_neighbors(last_positions + 1) @ type_by_form,
            count_neighbors(*window) @ type_by_root,
        ]
    ).tocoo()
    word_totals, context_totals = sum_rows(matrix), sum_columns(matrix) ** _CONTEXT_SMOOTHING_EXPONENT
    pmi = np.log(matrix.data * context_totals.sum() / (word_totals[matrix.row] * context_totals[matrix.col]))
    is_shared_context = sum_columns(matrix.sign())[matrix.col] >= _MIN_WORDS_PER_CONTEXT
    matrix.data = np.maximum(pmi, 0) * is_shared_context
    return normalize(matrix.tocsr())


def build_spelling_vectors(words: Sequence[str]) -> SparseMatrix:
    """Return TF-IDF vectors of character n-grams, which capture shared roots and suffixes such as -sız."""
    return build_tfidf_vectors(_list_ngrams(f" {word} ") for word in words)


def build_tfidf_vectors(documents: Iterable[Iterable[str]]) -> SparseMatrix:
    counts, _ = count_terms(documents)
    return TfidfTransformer().fit_transform(counts)


def compute_seed_similarity(vectors: SparseMatrix, seed_rows: IntArray, targets: FloatArray) -> FloatArray:
    """Fit kernel ridge regression from `vectors[seed_rows]` to `targets`, and predict every row.

    A seed gets its leave-one-out prediction, which has a closed form.
    """
    kernel = (vectors[seed_rows] @ vectors[seed_rows].T).toarray() + 1  # the constant term fits an intercept
    inverse = np.linalg.inv(kernel + np.eye(len(seed_rows)))
    dual_weights = inverse @ targets
    scores: FloatArray = vectors @ (vectors[seed_rows].T @ dual_weights) + dual_weights.sum(axis=0)
    scores[seed_rows] = targets - dual_weights / np.diag(inverse)[:, None]
    return scores


def _list_ngrams(text: str) -> list[str]:
    return [
        text[start : start + length] for length in _NGRAM_LENGTHS for start in range(len(text) - length + 1)
    ]
