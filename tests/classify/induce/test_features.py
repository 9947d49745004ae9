import numpy as np
import pytest

from tests.classify.induce.helpers import SEEDS, create_corpus, generate_hotel_reviews
from tnorm.classify.induce.features import WordFeatureExtractor


def test_hit_counts_delta_df_and_pmi_values():
    corpus = create_corpus(
        ("ferah ve güzel", "positive"), ("oda ferah", "positive"), ("pis ve kötü", "negative"),
        ("oda ferah değil. kötü", "negative"),
    )  # fmt: skip
    features = WordFeatureExtractor(corpus, ["ferah", "pis", "güzel", "kötü"]).compute_features(SEEDS)
    assert features["hit_counts"][:2] == pytest.approx(np.log([[2, 1], [1, 2]]))
    assert features["delta_df"][:2] == pytest.approx(np.array([[1 / 3, 0], [0, 1 / 5]]))
    assert (features["pmi"][:2] > 0).tolist() == [[True, False], [False, True]]


def test_seed_label_does_not_affect_its_own_features():
    words = ["güzel", "harika", "kötü", "berbat", "temiz", "pis"]
    extractor = WordFeatureExtractor(create_corpus(*generate_hotel_reviews()), words)
    unlabelled_features = extractor.compute_features(SEEDS)
    for label in "positive", "negative":
        seed_features = extractor.compute_features(SEEDS | {"temiz": label})
        for name, values in unlabelled_features.items():
            assert seed_features[name][4] == pytest.approx(values[4]), name
