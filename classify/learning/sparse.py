"""Array types and sparse count matrices for training, induction and tuning."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_matrix
lazy from sklearn.feature_extraction.text import CountVectorizer

type BoolArray = NDArray[np.bool_]
type IntArray = NDArray[np.intp]
type FloatArray = NDArray[np.float64]
type StringArray = NDArray[np.str_]
type SparseMatrix = Any
"""A SciPy CSR matrix. SciPy has no type annotations."""


def count_pairs(row_indexes: ArrayLike, column_indexes: ArrayLike, shape: tuple[int, int]) -> SparseMatrix:
    """Return the matrix whose cell (i, j) counts the pairs (i, j) in `zip(row_indexes, column_indexes)`."""
    coordinates = np.asarray(row_indexes, int), np.asarray(column_indexes, int)
    return csr_matrix((np.ones(np.size(row_indexes)), coordinates), shape)


def count_terms(documents: Iterable[Iterable[str]]) -> tuple[SparseMatrix, list[str]]:
    """Return the document-term count matrix, and the sorted terms that its columns represent.

    >>> counts, terms = count_terms([["iyi", "film", "iyi"], []])
    >>> counts.toarray().tolist(), terms
    ([[1.0, 2.0], [0.0, 0.0]], ['film', 'iyi'])
    """
    term_lists = [list(document) for document in documents]
    if not any(term_lists):  # CountVectorizer raises ValueError for an empty vocabulary
        return csr_matrix((len(term_lists), 0)), []
    vectorizer = CountVectorizer(analyzer=list, dtype=np.float64)
    counts = csr_matrix(vectorizer.fit_transform(term_lists))
    # With sorted indices, floating-point sums over a row do not depend on the order of the document's terms.
    return counts.sorted_indices(), vectorizer.get_feature_names_out().tolist()


def sum_columns(matrix: SparseMatrix) -> FloatArray:
    """Return the sum of each column."""
    return np.asarray(matrix.sum(axis=0)).ravel()


def sum_rows(matrix: SparseMatrix) -> FloatArray:
    """Return the sum of each row."""
    return np.asarray(matrix.sum(axis=1)).ravel()
