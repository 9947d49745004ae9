"""A size-bounded memoization cache. It is a `dict`, so a hit is a subscript and not a function call."""

from collections.abc import Callable

from tnorm.normalize.limits import MAX_WORD

CACHE_SIZE = 60_000
"""The entry limit for a cache that is keyed by word form."""


class BoundedCache[K, V](dict[K, V]):
    """A dictionary that fills a missing key with `compute(key)`, and is cleared at `limit` entries.

    Clearing uses less memory than partial eviction and is only slightly slower. The cache needs no lock: a
    race between threads can only compute a value twice.

    With `get_size`, a key whose size exceeds `MAX_WORD` is not stored, which also bounds the size in bytes.
    """

    def __init__(
        self, compute: Callable[[K], V], limit: int = 10_000, get_size: Callable[[K], int] | None = None
    ) -> None:
        self._compute, self._limit, self._get_size = compute, limit, get_size

    def __missing__(self, key: K) -> V:
        value = self._compute(key)
        if len(self) >= self._limit:
            self.clear()
        if self._is_cacheable(key):
            self[key] = value
        return value

    def _is_cacheable(self, key: K) -> bool:
        return self._get_size is None or self._get_size(key) <= MAX_WORD
