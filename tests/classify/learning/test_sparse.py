import pytest

from tnorm.classify.learning.sparse import count_terms


@pytest.mark.parametrize("documents", [[], [[], []]])
def test_count_terms_accepts_empty_vocabulary(documents):
    counts, terms = count_terms(iter(documents))
    assert (counts.shape, terms) == ((len(documents), 0), [])


def test_count_terms_preserves_terms_and_sorts_column_indices():
    counts, terms = count_terms([["çok", "beğen_NEG", ":)", "çok"], ["o", "beğen_NEG"]])
    assert terms == [":)", "beğen_NEG", "o", "çok"]
    assert counts.toarray().tolist() == [[1, 1, 0, 2], [0, 1, 1, 0]]
    assert counts.indices.tolist() == [0, 1, 3, 1, 2]
