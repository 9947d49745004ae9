from tnorm.classify.induce import Translations
from tnorm.classify.induce.prefix_features import compute_prefix_features


def test_shared_prefix_transfers_polarity_and_privative_reverses_it():
    translations = Translations({"sevinç": ["joy"], "sevk": ["bad"]}, [{"joy": 1, "bad": -1}])
    strengths = compute_prefix_features(["sevinçli", "sevinçsiz", "masa"], translations)
    assert strengths.tolist() == [[1, 0], [0, 1], [0, 0]]
