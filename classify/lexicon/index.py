"""Lookup tables from terms to the indexes of a lexicon's entries."""

from collections.abc import Iterable

from tnorm.classify.lexicon.entry_syntax import WILDCARD

type EntryTable = dict[str, int]
"""Entry indexes keyed by the entry's last term."""


class LexiconIndex:
    """Groups entries by shape. An entry's index is its position in `entry_names`.

    >>> index = LexiconIndex(["iyi", "çok iyi", "hiç * değil", "bir daha asla"])
    >>> index.unigrams, index.bigrams, index.skip_grams
    ({'iyi': 0}, {'çok': {'iyi': 1}}, {'hiç': {'değil': 2}})
    >>> index.phrases
    {'asla': {('bir', 'daha'): 3}}
    """

    def __init__(self, entry_names: Iterable[str]) -> None:
        self.unigrams: EntryTable = {}
        self.bigrams: dict[str, EntryTable] = {}
        """Entries of the form `first last`, keyed by the first term."""
        self.skip_grams: dict[str, EntryTable] = {}
        """Entries of the form `first * last`, keyed by the first term."""
        self.phrases: dict[str, dict[tuple[str, ...], int]] = {}
        """Entries of three or more terms, keyed by the last term and then by the preceding terms."""
        self.last_terms: dict[str, str] = {}
        """Maps each term that ends an entry to the one string object that all tables use for it."""
        for entry_index, name in enumerate(entry_names):
            *prefix, last = name.split(" ")
            last = self.last_terms.setdefault(last, last)
            if not prefix:
                self.unigrams[last] = entry_index
            elif len(prefix) == 1:
                self.bigrams.setdefault(prefix[0], {})[last] = entry_index
            elif len(prefix) == 2 and prefix[1] == WILDCARD:
                self.skip_grams.setdefault(prefix[0], {})[last] = entry_index
            else:
                self.phrases.setdefault(last, {})[tuple(prefix)] = entry_index
