"""A bigram model that scores adjacent words by pointwise mutual information (PMI).

It has three levels: word classes, roots and words. Class scores are a dense matrix (`groups.bin`). Root and
word counts share a hash table (`pairs.bin`), whose 16-bit buckets hold a key fingerprint and a log count.
"""

from itertools import pairwise
from math import exp, log
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from tnorm.normalize.language_model.vocabulary import Vocabulary
from tnorm.normalize.util.cache import BoundedCache
from tnorm.normalize.util.trie_table import map_file, read_json

COUNT_BITS = 6
"""The low bits of a bucket, which hold the quantized log count."""
COUNT_MASK = (1 << COUNT_BITS) - 1
FINGERPRINT_COUNT = (1 << 16 - COUNT_BITS) - 1
"""Fingerprints are 1 to this value, so an empty bucket is 0."""
LOG_COUNT_SCALE = 4
"""The quantization scale of log counts: stored units per nat."""
CLASS_PMI_SCALE = 8
"""The quantization scale of class PMI scores."""
HASH_MULTIPLIER = 1_000_003
"""The key of a bigram is `first_hash * HASH_MULTIPLIER + second_hash`."""
CAPITALIZED_SALT = 0x5A5A5A5A
"""XORed with the first hash to count the occurrences in which both words are capitalized."""

# Added to the observed and the expected count. It exceeds 0.5 because bigrams seen once are not stored.
_SMOOTHING = 0.8
_BOUNDARY_PROBABILITY = 0.03
_DEQUANTIZED_COUNTS = [exp(level / LOG_COUNT_SCALE) for level in range(COUNT_MASK + 1)]


class BigramTerm(NamedTuple):
    """One side of a bigram."""

    word_class: int
    word_hash: int
    word_probability: float
    root_hash: int
    root_probability: float


def hash_word(word: str) -> int:
    return crc32(word.encode())


def hash_root(root: str) -> int:
    return crc32(root.encode(), 1)


class BigramModel:
    def __init__(self, model_directory: Path, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._buckets = memoryview(map_file(model_directory / "pairs.bin")).cast("H")
        # The extra bucket is the overflow of the last one.
        self._bucket_count = len(self._buckets) - 1
        self._class_scores = memoryview(map_file(model_directory / "groups.bin")).cast("b")
        self._class_count = len(vocabulary.word_classes)
        self._token_count: float = read_json(model_directory / "about.json")["tokens"]
        self.get_term = BoundedCache[str, BigramTerm](self.create_term, 30_000).__getitem__

    def create_term(self, word: str, analyze: bool = True) -> BigramTerm:
        """The uncached form of `get_term`. Pass `analyze=False` if `word` is known to have no analysis."""
        logp, root_logp, word_class, root = self._vocabulary.get_bigram_fields(word, analyze)
        return BigramTerm(word_class, hash_word(word), exp(logp), hash_root(root or word), exp(root_logp))

    def create_boundary_term(self, symbol: str) -> BigramTerm:
        """Return the term of a boundary symbol: a comma, a number, or the start or end of a sentence."""
        word_class, probability = self._vocabulary.word_classes[symbol], _BOUNDARY_PROBABILITY
        return BigramTerm(word_class, hash_word(symbol), probability, hash_root(symbol), probability)

    def get_class_pmi(self, first_class: int, second_class: int) -> float:
        return self._class_scores[first_class * self._class_count + second_class] / CLASS_PMI_SCALE

    def compute_pmi_scores(self, first: BigramTerm, second: BigramTerm) -> tuple[float, float, float]:
        """Return the PMI of the classes, of the roots, and of the words in excess of their classes."""
        class_pmi = self.get_class_pmi(first.word_class, second.word_class)
        expected_roots = self._token_count * first.root_probability * second.root_probability
        expected_words = self._token_count * first.word_probability * second.word_probability * exp(class_pmi)
        root_pmi = log(self._get_count(first.root_hash, second.root_hash) / (expected_roots + _SMOOTHING))
        word_pmi = log(self._get_count(first.word_hash, second.word_hash) / (expected_words + _SMOOTHING))
        return class_pmi, root_pmi, word_pmi

    def compute_conditional_logp(self, word: str, next_word: str) -> float:
        """Return log P(`next_word` | `word`)."""
        next_term = self.get_term(next_word)
        class_pmi, _, word_pmi = self.compute_pmi_scores(self.get_term(word), next_term)
        return log(next_term.word_probability) + class_pmi + word_pmi

    def compute_phrase_logp(self, words: list[str]) -> float:
        conditional_logps = [self.compute_conditional_logp(*bigram) for bigram in pairwise(words)]
        return log(self.get_term(words[0]).word_probability) + sum(conditional_logps)

    def compute_capitalized_fraction(self, word: str, next_word: str) -> float | None:
        """Return the fraction of the bigram's occurrences with both words capitalized; `None` if unseen."""
        first_hash, second_hash = hash_word(word), hash_word(next_word)
        total_count = self._get_count(first_hash, second_hash) - _SMOOTHING
        capitalized_count = self._get_count(first_hash ^ CAPITALIZED_SALT, second_hash) - _SMOOTHING
        return min(1, capitalized_count / total_count) if total_count else None

    def _get_count(self, first_hash: int, second_hash: int) -> float:
        """Return the count plus `_SMOOTHING`. A bigram is stored in its own bucket or in the next."""
        quotient, index = divmod(first_hash * HASH_MULTIPLIER + second_hash, self._bucket_count)
        if bucket := self._buckets[index]:
            fingerprint = quotient % FINGERPRINT_COUNT + 1
            if bucket >> COUNT_BITS != fingerprint:
                bucket = self._buckets[index + 1]
            if bucket >> COUNT_BITS == fingerprint:
                return _DEQUANTIZED_COUNTS[bucket & COUNT_MASK] + _SMOOTHING
        return _SMOOTHING
