"""An index that finds similar spellings by key lookup, without scanning the vocabulary."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache

lazy from rapidfuzz.distance import OSA, LCSseq
lazy from rapidfuzz.process import extract

from tnorm.variants.orthography import remove_vowels
from tnorm.variants.phonetic_keys import compute_consonant_key, compute_phonetic_key

type RowLookup = Callable[[str], str | None]
"""Maps a key to a space-separated list, most frequent item first."""

_MAX_WORDS_PER_KEY = 8
_MAX_KEYS_PER_CONSONANT_KEY = 30
_MIN_EDITABLE_LENGTH = 3
_MAX_ONE_VOWEL_LENGTH = 4


@dataclass(slots=True)
class PhoneticIndex:
    """In every method, `key` is a phonetic key."""

    get_word_row: RowLookup
    """Looks up the rows of `build_word_rows`."""
    get_neighbor_row: RowLookup
    """Looks up the rows of `build_neighbor_rows`."""

    def get_words(self, key: str) -> list[str]:
        return row.split() if (row := self.get_word_row(key)) else []

    def find_neighbor_keys(self, key: str, key_with_repeats: str, limit: int) -> list[str]:
        """Return the other keys within one edit, and up to `limit` keys with the same consonants.

        `key_with_repeats` is searched too, because an omitted letter can create a repeat: bebek -> bbek.
        """
        keys = self.find_same_consonants(key, limit)
        edited_keys = self.find_within_one_edit(key)
        if remove_vowels(key) == key:
            # A word without vowels is an abbreviation, unless its only vowel was mistyped: çok -> çpk.
            edited_keys = [other for other in edited_keys if len(other) == len(key) <= _MAX_ONE_VOWEL_LENGTH]
        keys += edited_keys
        if len(key_with_repeats) == len(key) + 1:
            keys += self.find_within_one_edit(key_with_repeats)
        return [other for other in dict.fromkeys(keys) if other != key]

    def find_same_consonants(self, key: str, limit: int) -> list[str]:
        """Return up to `limit` keys with the consonants of `key`, preferring those that share its vowels."""
        keys = (self.get_neighbor_row(compute_consonant_key(key)) or "").split()
        if len(keys) <= limit:
            return keys
        # LCS similarity does not penalize omitted vowels, so short words do not displace frequent long ones.
        return [other for other, _, _ in extract(key, keys, scorer=LCSseq.similarity, limit=limit)]

    def find_within_one_edit(self, key: str) -> list[str]:
        """Return keys at edit distance 1. One edit changes one third of a key, so a partial key matches."""
        length = len(key)
        if length < _MIN_EDITABLE_LENGTH:
            return []
        partial_keys = [
            *_compute_partial_keys(key, length - 1),
            *_compute_partial_keys(key, length),
            *_compute_partial_keys(key, length + 1),
        ]
        keys = " ".join(filter(None, map(self.get_neighbor_row, partial_keys))).split()
        matches = extract(key, keys, scorer=OSA.distance, score_cutoff=1, limit=None)
        # A transposition across a boundary changes two thirds. These keys may be absent from the index.
        transposed_keys = [
            key[: boundary - 1] + key[boundary] + key[boundary - 1] + key[boundary + 1 :]
            for boundary in _compute_third_boundaries(length)
        ]
        return [other for other, distance, _ in matches if distance] + transposed_keys


def build_word_rows(words: Iterable[str]) -> dict[str, str]:
    """Map each phonetic key to its words. `words` must be ordered by decreasing frequency."""
    return _group_rows(((compute_phonetic_key(word), word) for word in words), _MAX_WORDS_PER_KEY)


def build_neighbor_rows(words: Iterable[str]) -> dict[str, str]:
    """Map each consonant key and partial key to its phonetic keys, in the order of `words`."""
    keys = list(dict.fromkeys(map(compute_phonetic_key, words)))
    by_consonants = ((compute_consonant_key(key), key) for key in keys)
    by_partial_key = (
        (partial_key, key)
        for key in keys
        if len(key) >= _MIN_EDITABLE_LENGTH
        for partial_key in _compute_partial_keys(key, len(key))
    )
    return _group_rows(by_consonants, _MAX_KEYS_PER_CONSONANT_KEY) | _group_rows(by_partial_key, len(keys))


@cache
def _compute_third_boundaries(length: int) -> tuple[int, int]:
    """The last third is the longest, because Turkish words differ least in their suffixes."""
    return max(1, length // 3), max(2, length * 2 // 3 - (length > 8))


def _compute_partial_keys(key: str, length: int) -> tuple[str, str, str]:
    """Replace each third of `key` in turn with a dot, using the boundaries for a key of `length` letters.

    >>> _compute_partial_keys("gusel", 5)
    ('5.usel', '5g.el', '5gus.')
    """
    first, second = _compute_third_boundaries(length)
    return (
        f"{length}.{key[first - length :]}",
        f"{length}{key[:first]}.{key[second - length :]}",
        f"{length}{key[:second]}.",
    )


def _group_rows(pairs: Iterable[tuple[str, str]], max_values: int) -> dict[str, str]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return {key: " ".join(values[:max_values]) for key, values in groups.items() if key}
