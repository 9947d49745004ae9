"""Splits a hashtag into words."""

import re

from tnorm.normalize import MAX_WORD, log_probability
from tnorm.variants.casing import lower

_UPPERCASE = "A-ZÇĞİÖŞÜ"
_LOWERCASE_LETTER = rf"[^\W\d_{_UPPERCASE}]"
# A number, an upper-case run, or a lower-case run with an optional initial capital.
_CHUNK_PATTERN = re.compile(
    rf"\d+|[{_UPPERCASE}]+(?!{_LOWERCASE_LETTER})|[{_UPPERCASE}]?{_LOWERCASE_LETTER}+"
)
_MIN_WORD_LENGTH = 2
_MAX_WORD_LENGTH = 24


def segment_hashtag(hashtag: str) -> list[str]:
    """Split at capitals, digits and underscores, and then split each chunk by unigram probability.

    >>> segment_hashtag("#ÇokKötü_hizmet"), segment_hashtag("#berbatfilm")
    (['çok', 'kötü', 'hizmet'], ['berbat', 'film'])
    """
    if len(hashtag) > MAX_WORD:
        return []
    return [word for chunk in _CHUNK_PATTERN.findall(hashtag) for word in _segment_chunk(lower(chunk))]


def _segment_chunk(chunk: str) -> list[str]:
    """Return the most probable sequence of attested words (Viterbi), or `[chunk]` if there is none."""
    # The log probability and the words of the best segmentation of `chunk[:end]`, keyed by `end`.
    best_paths: dict[int, tuple[float, list[str]]] = {0: (0.0, [])}
    for end in range(_MIN_WORD_LENGTH, len(chunk) + 1):
        paths = []
        for start in range(max(0, end - _MAX_WORD_LENGTH), end - _MIN_WORD_LENGTH + 1):
            word = chunk[start:end]
            if start in best_paths and (word_score := log_probability(word)) is not None:
                prefix_score, prefix_words = best_paths[start]
                paths.append((prefix_score + word_score, [*prefix_words, word]))
        if paths:
            best_paths[end] = max(paths)
    return best_paths[len(chunk)][1] if len(chunk) in best_paths else [chunk]
