"""Measures the preprocessing grid and feature selection, and prints the tables of docs/benchmarks/tune.md.

python -m benchmarks.tune --data DATA
"""

import time
from collections import defaultdict
from statistics import fmean, stdev

import numpy as np
import typer
from sklearn.feature_extraction.text import TfidfTransformer

from benchmarks.markdown import Table, format_percent, print_table
from benchmarks.sentiment_sets import DataDirectoryOption, compute_binary_accuracy, read_dataset
from tnorm.classify import Classifier, Example, train
from tnorm.classify.learning.sparse import IntArray
from tnorm.classify.tune import Preprocessing, Trial, select, tune
from tnorm.classify.tune.cross_validation import (
    DEFAULT_TOP_K,
    CountDataset,
    compute_test_f1,
    filter_examples,
    select_top_columns,
)
from tnorm.classify.tune.feature_selection import count_unigrams, select_columns, split_dataset
from tnorm.classify.tune.fitness import NaiveBayesFitness
from tnorm.classify.tune.sailfish import run_sailfish_search

_SPLIT_COUNT = 3
_STEP_TITLES = [name.replace("_", " ").capitalize() for name in Preprocessing._fields]


def tabulate_ranking(trials: list[Trial]) -> Table:
    """Yield the five best trials, the trial with no preprocessing, and the worst trial."""
    yield "Rank", *_STEP_TITLES, "F1", "Spread", "Seconds"
    for rank, (preprocessing, f1, spread, seconds) in enumerate(trials, 1):
        if rank <= 5 or rank == len(trials) or not any(preprocessing):
            states = ("on" if enabled else "off" for enabled in preprocessing)
            yield str(rank), *states, format_percent(f1, 2), format_percent(spread, 2), f"{seconds:.2f}"


def tabulate_step_effects(trials: list[Trial]) -> Table:
    yield "Step", "Mean F1, on minus off"
    for index, title in enumerate(_STEP_TITLES):
        enabled_f1 = fmean(trial.f1 for trial in trials if trial.preprocessing[index])
        disabled_f1 = fmean(trial.f1 for trial in trials if not trial.preprocessing[index])
        yield title, f"{100 * (enabled_f1 - disabled_f1):+.2f}"


def measure_selection_methods(examples: list[Example]) -> Table:
    texts, labels = filter_examples(examples, neutral=False, min_class_size=1)
    counts, _ = count_unigrams(texts)
    sizes, scores = defaultdict(list), defaultdict(list)
    for seed in range(_SPLIT_COUNT):
        train_set, test_set = split_dataset(CountDataset(counts, labels), seed)
        for title, columns in _run_selection_methods(train_set, seed).items():
            sizes[title].append(len(columns))
            scores[title].append(compute_test_f1(columns, train_set, test_set, "bayes", seed))
    yield "Selection", "Features", "F1", "Change", "Spread of the change"
    for title, f1_scores in scores.items():
        changes = 100 * (np.array(f1_scores) - scores["All features"])
        yield (
            title,
            f"{fmean(sizes[title]):,.0f}",
            format_percent(fmean(f1_scores), 2),
            f"{fmean(changes):+.2f}",
            f"{stdev(changes):.2f}",
        )


def _run_selection_methods(dataset: CountDataset, seed: int) -> dict[str, IntArray]:
    """Return the columns that each method selects, keyed by the method's title."""
    columns = select_top_columns(dataset.counts, DEFAULT_TOP_K)
    features, labels = TfidfTransformer().fit_transform(dataset.counts[:, columns]), dataset.labels
    max_size = len(columns) // 2
    sailfish_columns = select_columns("sailfish", features, labels, max_size, seed)
    fitness = NaiveBayesFitness(features, labels, max_size, seed)
    return {
        "All features": columns,
        "Sailfish": columns[sailfish_columns],
        "Chi-square": columns[select_columns("chi-square", features, labels, len(sailfish_columns), seed)],
        "Random": columns[select_columns("random", features, labels, len(sailfish_columns), seed)],
        "Sailfish from a random start": columns[run_sailfish_search(fitness, np.zeros(len(columns)), seed)],
    }


def measure_training_on_selection(train_set: list[Example], test_set: list[Example]) -> Table:
    yield "Features", "Entries", "Balanced accuracy"
    for title, features in ("All", None), ("Selected by the sailfish search", select(train_set).features):
        lexicon = train(train_set, features=features)
        yield (
            title,
            f"{len(lexicon):,}",
            format_percent(compute_binary_accuracy(Classifier(lexicon), test_set)),
        )


def main(data_directory: DataDirectoryOption) -> None:
    start_time = time.process_time()
    train_set = read_dataset(data_directory, "products.train")
    trials = tune(train_set)
    print(f"The grid on products.train took {time.process_time() - start_time:.0f} s of CPU time.")
    print_table("The grid", tabulate_ranking(trials))
    print_table("The effect of each step", tabulate_step_effects(trials))
    for name in "products.train", "demirtas.train":
        print_table(f"Selection on {name}", measure_selection_methods(read_dataset(data_directory, name)))
    test_set = read_dataset(data_directory, "products.test")
    print_table("A lexicon of the selected features", measure_training_on_selection(train_set, test_set))


if __name__ == "__main__":
    typer.run(main)
