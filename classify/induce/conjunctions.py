"""Infers polarity from conjunctions with seeds: `ve` ("and") preserves it, `ama` ("but") reverses it."""

from collections.abc import Mapping, Sequence

import numpy as np

from tnorm.classify.induce.corpus import Corpus, Occurrences
from tnorm.classify.labelled import LABEL_SIGNS, Label
from tnorm.classify.learning.sparse import SparseMatrix, count_pairs
from tnorm.variants.resources import read_resource_rows

CONJUNCTION_SIGNS = {
    word: int(sign) for word, sign in read_resource_rows("tnorm.classify.induce", "conjunctions.tsv")
}

# A word's net vote must exceed this fraction of its occurrences, because any frequent word is occasionally
# conjoined with a seed ("yeni ve güzel").
_MIN_OCCURRENCE_FRACTION = 0.03
# The net vote must also exceed this fraction of the word's votes.
_MIN_VOTE_FRACTION = 0.5


def label_by_conjunctions(
    corpus: Corpus, words: Sequence[str], occurrences: Occurrences, seeds: Mapping[str, Label]
) -> dict[str, Label]:
    """Label the non-seed `words` whose conjunctions with polar seeds agree.

    Each conjunction is a vote of +1 or -1, and a word's net vote is their sum. `occurrences` are those of
    `words`.
    """
    seed_signs = np.array([LABEL_SIGNS[seeds.get(word, "neutral")] for word in words])
    net_votes, vote_counts = np.zeros((2, len(words)))
    for conjunction, sign in CONJUNCTION_SIGNS.items():
        pair_counts = _count_conjoined_pairs(corpus, occurrences, conjunction, len(words))
        net_votes += sign * (pair_counts @ seed_signs)
        vote_counts += pair_counts @ np.abs(seed_signs)
    occurrence_counts = np.bincount(occurrences.word_indexes, minlength=len(words))
    thresholds = np.maximum(_MIN_VOTE_FRACTION * vote_counts, _MIN_OCCURRENCE_FRACTION * occurrence_counts)
    return {
        word: "positive" if net_vote > 0 else "negative"
        for word, net_vote, threshold in zip(words, net_votes, thresholds, strict=True)
        if abs(net_vote) > threshold and word not in seeds
    }


def _count_conjoined_pairs(
    corpus: Corpus, occurrences: Occurrences, conjunction: str, word_count: int
) -> SparseMatrix:
    """Return symmetric word-by-word counts of `X conjunction (intensifier) Y`, where neither is negated."""
    word_indexes, first_positions, last_positions = corpus.drop_negated(occurrences)
    shape = len(corpus.token_ids), word_count
    words_ending_at = count_pairs(last_positions, word_indexes, shape)
    words_starting_at = count_pairs(first_positions, word_indexes, shape)
    positions = np.flatnonzero(corpus.compute_mask(lambda token: token.word.text == conjunction))
    is_intensifier = corpus.compute_mask(lambda token: token.role == "intensifier")
    right_positions = positions + 1 + is_intensifier[positions + 1]
    pair_counts = words_ending_at[positions - 1].T @ words_starting_at[right_positions]
    return pair_counts + pair_counts.T
