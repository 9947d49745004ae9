import numpy as np
import pytest

from tnorm.classify.tune.sailfish import move_sardines, run_sailfish_search


def test_search_approaches_optimum_and_is_deterministic():
    expected = np.arange(20) % 3 > 0

    def search(seed):
        return run_sailfish_search(
            lambda population: (population == expected).mean(axis=1), np.zeros(20), seed
        ).tolist()

    assert search(0) == search(0)
    assert np.mean([search(seed) == expected for seed in range(5)]) > 0.9


@pytest.mark.parametrize(
    ("iteration", "row_count", "column_count"), [(0, 20, 50), (437, 20, 50), (470, 5, 12)]
)
def test_low_attack_power_updates_a_fraction_of_rows_and_columns(iteration, row_count, column_count):
    moved = move_sardines(np.zeros((20, 50)), np.ones(50), iteration, np.random.default_rng(0)) != 0
    assert moved.any(axis=1).sum() == row_count
    assert moved.any(axis=0).sum() == column_count
