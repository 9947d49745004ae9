"""The preprocessing steps, and the document-term counts for each combination of them.

Stop-word removal, punctuation removal and stemming map one token to at most one term. They are therefore
applied to the vocabulary, as a token-by-term matrix, instead of to every text.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

import regex

from tnorm.classify.learning.sparse import SparseMatrix, count_terms
from tnorm.normalize import Normalizer, analyze
from tnorm.normalize.lemmatizer import format_roots
from tnorm.normalize.tokenization.tokenizer import tokenize_text
from tnorm.normalize.util.progress import track_progress
from tnorm.variants.casing import lower
from tnorm.variants.resources import read_resource_rows

STOP_WORDS = frozenset(
    word for row in read_resource_rows("tnorm.classify.tune", "stop_words.tsv") for word in row
)
_PUNCTUATION_PATTERN = regex.compile(r"[^\p{L}\p{N}]+")


class Preprocessing(NamedTuple):
    """Which steps are enabled. Text is always lower-cased."""

    repair: bool
    """Normalize the text first."""
    tokenization: bool
    """Use tnorm's tokenizer instead of splitting at whitespace."""
    stop_word_removal: bool
    punctuation_removal: bool
    """Remove every character except letters and digits, including emoji."""
    stemming: bool


COMBINATION_COUNT = 2 ** len(Preprocessing._fields)


def iterate_count_matrices(texts: Sequence[str]) -> Iterator[tuple[Preprocessing, SparseMatrix]]:
    """Yield each combination of steps with the document-term count matrix of `texts`."""
    stem_token = cache(_stem_token)
    normalized_texts = list(Normalizer().many(track_progress(texts, "Repairing")))
    for repair, tokenization in product((False, True), repeat=2):
        documents = (_split_text(text, tokenization) for text in (normalized_texts if repair else texts))
        token_counts, tokens = count_terms(documents)
        for token_steps in product((False, True), repeat=3):
            preprocessing = Preprocessing(repair, tokenization, *token_steps)
            token_to_term, _ = count_terms(
                _convert_token(token, preprocessing, stem_token) for token in tokens
            )
            yield preprocessing, token_counts @ token_to_term


def _split_text(text: str, tokenization: bool) -> list[str]:
    return lower(" ".join(tokenize_text(text)) if tokenization else text).split()


def _convert_token(token: str, preprocessing: Preprocessing, stem_token: Callable[[str], str]) -> list[str]:
    """Return a list of the token's term, or an empty list if the token is removed."""
    if preprocessing.punctuation_removal:
        token = _PUNCTUATION_PATTERN.sub("", token)
    if not token or (preprocessing.stop_word_removal and token in STOP_WORDS):
        return []
    return [stem_token(token) if preprocessing.stemming else token]


def _stem_token(token: str) -> str:
    """Return the token's root, with the negation suffix if it is negated.

    >>> _stem_token("beğenmedim"), _stem_token("filmleri"), _stem_token("filmleri,")
    ('beğen_NEG', 'film', 'filmleri,')
    """
    return format_roots((analyze(token),))
