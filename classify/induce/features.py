"""Polarity features of words. Each feature is an array with a row per word and columns (positive, negative).

`pmi`, `hit_counts`, `delta_df` and `translation` are the features of Dehkharghani (2018). A seed's own label
never affects its features, so seeds and unlabelled words have the same feature distribution.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from tnorm.classify.induce.corpus import Corpus, Occurrences
from tnorm.classify.induce.prefix_features import compute_prefix_features
from tnorm.classify.induce.similarity import (
    build_context_vectors,
    build_spelling_vectors,
    build_tfidf_vectors,
    compute_seed_similarity,
)
from tnorm.classify.induce.translations import Translations
from tnorm.classify.labelled import POLAR_LABELS, Label
from tnorm.classify.learning.sparse import FloatArray, SparseMatrix, count_pairs, sum_columns
from tnorm.variants.resources import read_resource_rows

SIMILARITY_FEATURES = ("contexts", "spelling", "synonyms")

_ANCHOR_PHRASES = {
    label: " ".join(words) for label, *words in read_resource_rows("tnorm.classify.induce", "anchors.tsv")
}
# Additive smoothing of `delta_df`, in texts per class.
_PSEUDO_COUNT = 2


class WordFeatureExtractor:
    """Computes the features of `words`. The constructor does the work that does not depend on the seeds."""

    def __init__(
        self, corpus: Corpus, words: Sequence[str], translations: Translations | None = None
    ) -> None:
        self.words = words
        self.occurrences = occurrences = corpus.find_occurrences(words)
        self._pmi_matrix = _compute_pmi_matrix(corpus, occurrences, len(words))
        self._static_features = {"hit_counts": _compute_hit_counts(corpus, occurrences, len(words))}
        self._vectors = {
            "contexts": build_context_vectors(corpus, occurrences, len(words)),
            "spelling": build_spelling_vectors(words),
        }
        if set(POLAR_LABELS) <= set(corpus.labels):
            self._static_features["delta_df"] = _compute_delta_df(corpus, occurrences, len(words))
        if translations:
            votes = np.array([translations.compute_vote(word) for word in words], float)
            self._static_features |= {
                "translation": _split_by_sign(votes),
                "strength": np.array([translations.compute_strength(word) for word in words]),
                "prefix": compute_prefix_features(words, translations),
            }
            self._vectors["synonyms"] = build_tfidf_vectors(
                [word, *translations.find_synonyms(word)] for word in words
            )

    def compute_features(self, seeds: Mapping[str, Label]) -> dict[str, FloatArray]:
        """Return the available features, keyed by name."""
        seed_rows = np.flatnonzero([word in seeds for word in self.words])
        targets = np.array(
            [[seeds.get(word) == label for label in POLAR_LABELS] for word in self.words], float
        )
        other_seed_counts = np.maximum(targets.sum(axis=0) - targets, 1)
        similarities = {
            name: compute_seed_similarity(vectors, seed_rows, targets[seed_rows])
            for name, vectors in self._vectors.items()
        }
        return {
            "pmi": self._pmi_matrix @ targets / other_seed_counts,
            **self._static_features,
            **similarities,
        }


def _split_by_sign(scores: FloatArray) -> FloatArray:
    """Convert signed scores to the columns `max(score, 0)` and `max(-score, 0)`."""
    return np.column_stack([scores, -scores]).clip(min=0)


def _compute_pmi_matrix(corpus: Corpus, occurrences: Occurrences, word_count: int) -> SparseMatrix:
    """Return the positive PMI of each pair of distinct words, by co-occurrence in a sentence."""
    sentence_count = corpus.sentence_indexes[-1] + 1
    sentence_indexes = corpus.sentence_indexes[occurrences.last_positions]
    presence = count_pairs(sentence_indexes, occurrences.word_indexes, (sentence_count, word_count)).sign()
    frequencies, pairs = sum_columns(presence), (presence.T @ presence).tocoo()
    pmi = np.log(pairs.data * sentence_count / (frequencies[pairs.row] * frequencies[pairs.col]))
    pairs.data = np.maximum(pmi, 0) * (pairs.row != pairs.col)
    return pairs.tocsr()


def _compute_delta_df(corpus: Corpus, occurrences: Occurrences, word_count: int) -> FloatArray:
    """Return (p - n) / (p + n), smoothed, where p and n are a word's document frequencies in the two classes.

    The division puts rare and frequent words on the same scale. Negated occurrences are not counted.
    """
    word_indexes, _, last_positions = corpus.drop_negated(occurrences)
    text_indexes = corpus.text_indexes[last_positions]
    presence = count_pairs(text_indexes, word_indexes, (len(corpus.labels), word_count)).sign()
    class_masks = [corpus.labels == label for label in POLAR_LABELS]
    positive_df, negative_df = (sum_columns(presence[mask]) / mask.sum() for mask in class_masks)
    smoothing = sum(_PSEUDO_COUNT / mask.sum() for mask in class_masks)
    return _split_by_sign((positive_df - negative_df) / (positive_df + negative_df + smoothing))


def _compute_hit_counts(corpus: Corpus, occurrences: Occurrences, word_count: int) -> FloatArray:
    """Return log(1 + count of "X ve güzel") - log(1 + count of "X ve kötü") for each word X."""
    anchors = corpus.drop_negated(corpus.find_occurrences([_ANCHOR_PHRASES[label] for label in POLAR_LABELS]))
    log_counts = []
    for anchor_index in range(len(POLAR_LABELS)):
        anchor_positions = anchors.first_positions[anchors.word_indexes == anchor_index]
        precedes_anchor = np.isin(occurrences.last_positions + 1, anchor_positions)
        log_counts.append(
            np.log1p(np.bincount(occurrences.word_indexes[precedes_anchor], minlength=word_count))
        )
    return _split_by_sign(log_counts[0] - log_counts[1])
