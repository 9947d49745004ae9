from tests.classify.induce.helpers import create_corpus
from tnorm.classify.induce.candidates import find_candidates


def test_candidates_are_normalized_adjectives_and_adverbs_above_min_count():
    corpus = create_corpus(
        "film cok sikici", "sıkıcıydı", "konu can sıkıcı", "can sıkıcı bir film", "bu film can sıkıcı",
        "sık sık gelirim", "sık sık izlerim", "sık sık bozulur", "ferah oda", "ferah salon",
        "çok rezalet", "pis ve rezalet", "rezaletti",
        *(f"bu {number} kutu" for number in range(50)),
    )  # fmt: skip
    assert set(find_candidates(corpus, 3)) - {"sık"} == {"sıkıcı", "can sıkıcı", "sık sık", "rezalet"}
    assert "ferah" in find_candidates(corpus, 2)
