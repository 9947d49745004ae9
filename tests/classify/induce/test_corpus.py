from tests.classify.induce.helpers import create_corpus


def test_occurrences_include_only_polarity_preserving_inflections():
    corpus = create_corpus("başarılıydı", "başarısız oldu", "göz", "alıcı", "göz alıcıydı")
    counts = corpus.count_occurrences(["başarılı", "başarı", "göz alıcı", "yok"])
    assert counts == {"başarılı": 1, "başarı": 0, "göz alıcı": 1, "yok": 0}
