"""Finds a lexicon's entries in a sequence of terms."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from tnorm.classify.features.terms import Term
from tnorm.classify.lexicon.entry_syntax import WILDCARD
from tnorm.classify.lexicon.index import EntryTable, LexiconIndex
from tnorm.normalize.tokenization.tokenizer import NEGATION_SUFFIX
from tnorm.normalize.util.cache import CACHE_SIZE, BoundedCache

type Match = tuple[int, bool]
"""`(entry_index, flipped)`. A match is flipped if a negated term matched an entry that is not negated."""
type Matches = dict[Match, int]
"""Maps each distinct match to the index of the term that ends its last occurrence."""


@dataclass(slots=True)
class _TermLookup:
    """The result of looking up one term's keys in the index. Sequences are ordered most specific first."""

    keys: tuple[tuple[str, bool], ...]
    """`(key, flipped)` for the term's keys that end an entry. A negated key adds its non-negated fallback."""
    unigram: Match | None
    bigram_tables: tuple[EntryTable, ...]
    """The bigrams that start with the term."""
    skip_gram_tables: tuple[EntryTable, ...]
    """The skip-grams that start with the term."""
    phrases: tuple[tuple[tuple[str, ...], Match], ...]
    """`(preceding terms, match)` for the longer entries that end with the term."""


class LexiconMatcher:
    """Matches the most specific unigram, bigram and skip-gram that end at each term, and every longer phrase.

    An entry's index is its position in `entry_names`.
    """

    def __init__(self, entry_names: Collection[str]) -> None:
        self._entry_names = entry_names
        self._index = LexiconIndex(entry_names)
        self._lookups = BoundedCache(self._look_up_keys, CACHE_SIZE, _get_max_key_length)

    def find_matches(self, terms: Sequence[Term], overlap: bool = True) -> Matches:
        """Return the distinct matches. If `overlap` is false, a term belongs only to its longest match."""
        occurrences = self._iterate_occurrences(terms)
        return dict(occurrences if overlap else self._remove_overlaps(occurrences))

    def get_entry_name(self, entry_index: int) -> str:
        return self._entry_name_list[entry_index]

    @cached_property
    def _entry_name_list(self) -> list[str]:
        return list(self._entry_names)

    def _iterate_occurrences(self, terms: Sequence[Term]) -> Iterator[tuple[Match, int]]:
        """Yield each match with the index of its last term."""
        bigram_tables: tuple[EntryTable, ...] = ()  # started by the previous term
        skip_gram_tables: tuple[EntryTable, ...] = ()  # started by the term before that
        next_skip_gram_tables: tuple[EntryTable, ...] = ()
        for index, term in enumerate(terms):
            lookup = self._lookups[term.keys]
            if lookup.unigram:
                yield lookup.unigram, index
            if bigram_tables and (match := _find_first_match(bigram_tables, lookup.keys)):
                yield match, index
            if skip_gram_tables and (match := _find_first_match(skip_gram_tables, lookup.keys)):
                yield match, index
            for prefix, match in lookup.phrases:
                if _is_preceded_by(terms, index, prefix):
                    yield match, index
            # A negated phrase is marked on its last term only (`hoş bir_NEG`), so a bigram starts with the
            # non-negated keys.
            first_lookup = self._lookups[term.original.keys] if term.original else lookup
            bigram_tables = first_lookup.bigram_tables
            skip_gram_tables, next_skip_gram_tables = next_skip_gram_tables, lookup.skip_gram_tables

    def _look_up_keys(self, term_keys: tuple[str, ...]) -> _TermLookup:
        index = self._index
        flipped_by_key = {
            key: key not in term_keys
            for term_key in term_keys
            for key in (term_key, term_key.removesuffix(NEGATION_SUFFIX))
        }
        last_terms = index.last_terms
        keys = tuple(
            [(last_terms[key], flipped) for key, flipped in flipped_by_key.items() if key in last_terms]
        )
        return _TermLookup(
            keys,
            _find_first_match((index.unigrams,), keys),
            tuple([index.bigrams[key] for key in term_keys if key in index.bigrams]),
            tuple([index.skip_grams[key] for key in term_keys if key in index.skip_grams]),
            tuple(self._iterate_phrases(keys)),
        )

    def _iterate_phrases(self, keys: Iterable[tuple[str, bool]]) -> Iterator[tuple[tuple[str, ...], Match]]:
        """Yield `(preceding terms, match)` for each phrase that ends in one of `keys`.

        A flipped match is only a fallback: `beş para et` is skipped if the lexicon has `beş para et_NEG`.
        """
        seen_prefixes = set()
        for key, flipped in keys:
            for prefix, entry_index in self._index.phrases.get(key, {}).items():
                if not (flipped and prefix in seen_prefixes):
                    seen_prefixes.add(prefix)
                    yield prefix, (entry_index, flipped)

    def _remove_overlaps(self, occurrences: Iterable[tuple[Match, int]]) -> list[tuple[Match, int]]:
        """Retain occurrences greedily, longest first, so that no two cover the same term."""

        def get_entry_terms(match: Match) -> list[str]:
            entry_index, _ = match
            return self.get_entry_name(entry_index).split(" ")

        covered_indexes: set[int] = set()
        retained = []
        for match, last_index in sorted(occurrences, key=lambda item: -len(get_entry_terms(item[0]))):
            entry_terms = reversed(get_entry_terms(match))
            indexes = [last_index - offset for offset, term in enumerate(entry_terms) if term != WILDCARD]
            if covered_indexes.isdisjoint(indexes):
                covered_indexes.update(indexes)
                retained.append((match, last_index))
        return sorted(retained, key=lambda item: item[1])


def _get_max_key_length(keys: tuple[str, ...]) -> int:
    return max(map(len, keys), default=0)


def _find_first_match(tables: Iterable[EntryTable], keys: Sequence[tuple[str, bool]]) -> Match | None:
    """Return the match from the first of `tables` that contains one of `keys`, or None."""
    for table in tables:
        for key, flipped in keys:
            if key in table:
                return table[key], flipped
    return None


def _is_preceded_by(terms: Sequence[Term], index: int, prefix: tuple[str, ...]) -> bool:
    """Return whether the terms before `index` match `prefix`, ignoring negation by other words."""
    return len(prefix) <= index and all(
        key in terms[index - offset].without_negation.keys for offset, key in enumerate(reversed(prefix), 1)
    )
