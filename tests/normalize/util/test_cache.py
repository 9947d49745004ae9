"""The bounded cache."""

from tnorm.normalize.util.cache import BoundedCache


def test_entry_count_and_key_size_are_bounded():
    lengths = BoundedCache(len, 20, len)
    assert [lengths["a" * size] for size in range(200)] == list(range(200))
    assert len(lengths) <= 20
    assert "a" * 199 not in lengths
