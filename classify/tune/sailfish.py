"""Binary sailfish optimization (Ayana et al. 2025), a population search over feature subsets.

Each individual is a position vector with one dimension per feature, which a sigmoid converts to a boolean
mask. In the paper's terms, the fittest individuals are "sailfish", which move around the "elite" (the best
position so far). The others are "sardines", whose random moves shrink as the "attack power" decays.
"""

from collections.abc import Callable

import numpy as np
from scipy.special import expit

from tnorm.classify.learning.sparse import BoolArray, FloatArray
from tnorm.normalize.util.progress import track_progress

_SAILFISH_COUNT = 10
_SARDINE_COUNT = 30
_POPULATION_SIZE = _SAILFISH_COUNT + _SARDINE_COUNT
_PREY_DENSITY = 1 - _SAILFISH_COUNT / _POPULATION_SIZE
_INITIAL_ATTACK_POWER = 4
_ATTACK_POWER_DECAY = 0.001
# The attack power falls below 0.5 at iteration 438, and reaches 0 at iteration 500.
_ITERATION_COUNT = 500


def run_sailfish_search(
    fitness: Callable[[BoolArray], FloatArray], initial_position: FloatArray, seed: int = 0
) -> BoolArray:
    """Return the feature mask with the highest fitness, searching from around `initial_position`.

    `fitness` receives one mask per row, and returns one score per row.
    """
    rng = np.random.default_rng(seed)
    population = initial_position + rng.uniform(-1, 1, (_POPULATION_SIZE, len(initial_position)))
    population[0] = initial_position
    elite, elite_fitness = initial_position, -np.inf
    for iteration in track_progress(range(_ITERATION_COUNT), "Searching"):
        scores = fitness(_binarize_positions(population))
        # Sorting by fitness implements the paper's step in which a fitter sardine replaces a sailfish.
        population = population[np.argsort(-scores, kind="stable")]
        if scores.max() > elite_fitness:
            elite, elite_fitness = population[0], scores.max()
        sailfish, sardines = population[:_SAILFISH_COUNT], population[_SAILFISH_COUNT:]
        population = np.vstack(
            [move_sailfish(sailfish, elite, sardines[0], rng), move_sardines(sardines, elite, iteration, rng)]
        )
    return _binarize_positions(elite)


def move_sailfish(
    sailfish: FloatArray, elite: FloatArray, best_sardine: FloatArray, rng: np.random.Generator
) -> FloatArray:
    """Return the next positions of the sailfish."""
    step_sizes = 2 * rng.random((len(sailfish), 1)) * _PREY_DENSITY - _PREY_DENSITY
    return elite - step_sizes * (rng.random(sailfish.shape) * (elite + best_sardine) / 2 - sailfish)


def move_sardines(
    sardines: FloatArray, elite: FloatArray, iteration: int, rng: np.random.Generator
) -> FloatArray:
    """Return the next positions of the sardines.

    If the attack power is below 0.5, only that fraction of the sardines and of the dimensions is updated.
    """
    attack_power = _INITIAL_ATTACK_POWER * (1 - 2 * iteration * _ATTACK_POWER_DECAY)
    next_positions = rng.random(sardines.shape) * (elite - sardines + attack_power)
    if attack_power >= 0.5:
        return next_positions
    row_mask, column_mask = (rng.permutation(size) < attack_power * size for size in sardines.shape)
    return np.where(np.outer(row_mask, column_mask), next_positions, sardines)


def _binarize_positions(positions: FloatArray) -> BoolArray:
    return np.asarray(expit(positions) > 0.5)
