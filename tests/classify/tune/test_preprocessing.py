import pytest

from tnorm.classify.tune.preprocessing import STOP_WORDS, iterate_count_matrices


@pytest.mark.parametrize(
    ("first_text", "second_text", "required_steps"),
    [
        ("guzel", "güzel", {"repair"}),
        ("film ve konu", "film konu", {"stop_word_removal"}),
        ("film !", "film", {"punctuation_removal"}),
        ("filmler", "film", {"stemming"}),
        ("film,konu", "film , konu", {"tokenization"}),
        ("SIKICI", "sıkıcı", set()),
    ],
)
def test_each_step_removes_only_its_own_difference(first_text, second_text, required_steps):
    results = {
        steps: (counts[0] != counts[1]).nnz == 0
        for steps, counts in iterate_count_matrices([first_text, second_text])
    }
    assert len(results) == 32
    for steps, counts_are_equal in results.items():
        assert counts_are_equal == all(getattr(steps, step) for step in required_steps), steps


def test_every_combination_preserves_negation_and_contrast():
    assert STOP_WORDS.isdisjoint(["değil", "yok", "ne", "hiç", "ama", "fakat", "ancak", "rağmen"])
    for _, counts in iterate_count_matrices(["beğendim", "beğenmedim"]):
        assert (counts[0] != counts[1]).nnz
