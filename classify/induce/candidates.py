"""Finds the candidates for induction: a corpus's adjectives and adverbs, of one or two words."""

from collections import Counter
from collections.abc import Iterator
from itertools import compress

import numpy as np

from tnorm.classify.features.privative import ends_with_proprietive
from tnorm.classify.induce.conjunctions import CONJUNCTION_SIGNS
from tnorm.classify.induce.corpus import Corpus, TokenType
from tnorm.classify.learning.sparse import BoolArray
from tnorm.classify.lexicon.entry_syntax import is_word
from tnorm.variants.resources import read_resource_rows

_ADJECTIVE_SUFFIXES = {
    (tag, pos) for tag, pos in read_resource_rows("tnorm.classify.induce", "adjective_suffixes.tsv")
}
# A word pair is a collocation if its Dice coefficient and its lift (observed / expected count) reach these.
_MIN_DICE = 0.05
_MIN_LIFT = 20
# A noun is also an adjective if this fraction of its occurrences is in adjectival contexts.
_MIN_ADJECTIVAL_FRACTION = 0.15


def find_candidates(corpus: Corpus, min_count: int) -> list[str]:
    """Return the adjectives and adverbs that occur at least `min_count` times, including inflected forms."""
    candidates = {
        *filter(None, map(_get_adjective, corpus.token_types)),
        *_find_adjectival_nouns(corpus),
        *_find_reduplications(corpus),
        *_find_collocations(corpus),
    }
    return [
        word for word, count in corpus.count_occurrences(sorted(candidates)).items() if count >= min_count
    ]


def _is_content_word(token: TokenType) -> bool:
    """Return whether `token` is a word other than a cue such as `çok` or `ama`."""
    return token.word.kind == "word" and not token.role and is_word(token.word.text)


def _get_adjective(token: TokenType) -> str:
    """Return the adjective or adverb that `token` is a form of, or ""."""
    word = token.word
    if not _is_content_word(token):
        return ""
    if word.tags and (word.tags[-1], word.pos) in _ADJECTIVE_SUFFIXES:
        return word.text
    return word.root if word.pos in ("Adj", "Adv") else ""


def _find_adjectival_nouns(corpus: Corpus) -> Iterator[str]:
    """Yield the nouns and unknown words that often follow an intensifier or are conjoined with an adjective.

    Examples are `çok rahat` and `mavi ve şık`.
    """
    is_adjective = corpus.compute_mask(lambda token: bool(_get_adjective(token)))
    is_conjunction = corpus.compute_mask(lambda token: token.word.text in CONJUNCTION_SIGNS)
    is_adjectival_context = np.roll(corpus.compute_mask(lambda token: token.role == "intensifier"), 1)
    for shift in (1, -1):
        is_adjectival_context |= np.roll(is_conjunction, shift) & np.roll(is_adjective, 2 * shift)
    for token in _filter_token_types(corpus, is_adjectival_context, _MIN_ADJECTIVAL_FRACTION):
        if _is_content_word(token) and token.word.pos in ("Noun", "") and not token.word.tags:
            yield token.word.text


def _find_reduplications(corpus: Corpus) -> Iterator[str]:
    """Yield the words that are often doubled, which forms an adverb: `sık sık`, `seve seve`."""
    is_repeated = corpus.token_ids == np.roll(corpus.token_ids, 1)
    for token in _filter_token_types(corpus, is_repeated, _MIN_DICE):
        if _is_content_word(token):
            yield f"{token.word.text} {token.word.text}"


def _filter_token_types(corpus: Corpus, position_mask: BoolArray, min_fraction: float) -> Iterator[TokenType]:
    """Yield the types with at least two occurrences, and `min_fraction` of all, in `position_mask`."""
    total_counts = np.bincount(corpus.token_ids)
    masked_counts = np.bincount(corpus.token_ids[position_mask], minlength=len(total_counts))
    return compress(corpus.token_types, masked_counts >= np.maximum(min_fraction * total_counts, 2))


def _find_collocations(corpus: Corpus) -> Iterator[str]:
    """Yield the strongly associated word pairs that end in an adjective."""
    token_types, token_ids = corpus.token_types, corpus.token_ids
    adjectives = [_get_adjective(token) for token in token_types]
    word_counts: Counter[str] = Counter()
    for token, adjective, count in zip(token_types, adjectives, np.bincount(token_ids).tolist(), strict=True):
        for form in {token.word.text, adjective}:
            word_counts[form] += count
    positions = np.flatnonzero(np.array(adjectives, bool)[token_ids])
    pair_counts = Counter(
        (token_types[first_id].word.text, adjectives[head_id])
        for first_id, head_id in zip(
            token_ids[positions - 1].tolist(), token_ids[positions].tolist(), strict=True
        )
        if _can_form_compound(token_types[first_id], adjectives[head_id])
    )
    for (first, second), count in pair_counts.items():
        dice = 2 * count / (word_counts[first] + word_counts[second])
        lift = count * len(token_ids) / (word_counts[first] * word_counts[second])
        if count > 1 and dice >= _MIN_DICE and lift >= _MIN_LIFT:
            yield f"{first} {second}"


def _can_form_compound(first: TokenType, adjective: str) -> bool:
    """Accept a noun without a possessive (`can sıkıcı`), or an adjective before -lı (`iyi niyetli`)."""
    if not _is_content_word(first):
        return False
    if first.word.pos == "Noun":
        return not any(tag.startswith("P") for tag in first.word.tags)  # P1sg, P3pl, ...
    return first.word.pos == "Adj" and ends_with_proprietive(adjective)
