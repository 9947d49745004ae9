"""Batching by item count and by item size."""

import pytest

from tnorm.normalize.util.batching import iterate_batches


@pytest.mark.parametrize("get_size", [None, len])
def test_batch_is_yielded_before_next_item_is_read(get_size):
    items = iter("abcde")
    assert next(iterate_batches(items, 2, get_size)) == ["a", "b"]
    assert list(items) == ["c", "d", "e"]


@pytest.mark.parametrize("get_size", [None, len])
def test_empty_input_yields_no_batch(get_size):
    assert list(iterate_batches([], 2, get_size)) == []
