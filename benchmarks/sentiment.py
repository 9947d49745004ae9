"""Measures the classifier, and prints the tables of docs/benchmarks/sentiment.md.

python -m benchmarks.sentiment --data DATA [SECTION ...]
"""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean
from typing import Annotated, NamedTuple

import typer

from benchmarks.markdown import Table, format_percent, print_table
from benchmarks.sentiment_ablation import measure_ablations
from benchmarks.sentiment_baseline import measure_baseline
from benchmarks.sentiment_sets import (
    DOMAINS,
    TERNARY_DOMAINS,
    DataDirectoryOption,
    build_confusion_matrix,
    compute_binary_accuracy,
    drop_neutral,
    read_dataset,
)
from tnorm.classify import Classifier, Entry, Example, Lexicon, evaluate, train
from tnorm.classify.evaluation.metrics import compute_macro_f1
from tnorm.classify.lexicon.entry_syntax import canonicalize_entry, is_word
from tnorm.normalize.files import read_rows
from tnorm.variants.resources import read_resource_rows

_EXTRA_FIXED_WORDS = {"güzel": "positive", "iyi": "positive", "muhteşem": "positive", "berbat": "negative"}
_LEARNING_CURVE_SIZES = (25, 50, 100, 200, 408)
_SAMPLES_PER_SIZE = 3
_CALIBRATION_BIN_COUNT = 10


def measure_accuracy(data_directory: Path) -> Table:
    binary_classifier, ternary_classifier = Classifier(), Classifier(neutral=True)
    yield "", "texts", "unassigned %", "balanced accuracy", "three-class macro-F1", "calibration error"
    pooled_predictions = []
    for domain in DOMAINS:
        examples = read_dataset(data_directory, f"{domain}.test")
        results = [(label, binary_classifier(text)) for text, label in examples]
        predictions = [
            (result.probability, label == "positive") for label, result in results if label != "neutral"
        ]
        pooled_predictions += predictions
        macro_f1 = ""
        if domain in TERNARY_DOMAINS:
            macro_f1 = format_percent(compute_macro_f1(build_confusion_matrix(ternary_classifier, examples)))
        yield (
            domain,
            str(len(examples)),
            format_percent(fmean(result.label == "unassigned" for _, result in results), 2),
            format_percent(compute_binary_accuracy(binary_classifier, examples)),
            macro_f1,
            f"{_compute_calibration_error(predictions):.3f}",
        )
    yield "pooled", "", "", "", "", f"{_compute_calibration_error(pooled_predictions):.3f}"


def measure_bundled_stages(data_directory: Path) -> Table:
    yield from evaluate(drop_neutral(read_dataset(data_directory, "movies.test"))).table()


def measure_paper_stages(data_directory: Path) -> Table:
    lexicon = train(drop_neutral(read_dataset(data_directory, "movies.train")), "paper")
    yield from evaluate(drop_neutral(read_dataset(data_directory, "movies.test")), lexicon).table()


def measure_fixed_list(data_directory: Path) -> Table:
    """The last row covers the texts that only the raw stage leaves unassigned, excluding ties."""
    evaluation = evaluate(read_dataset(data_directory, "demirtas.test"), build_fixed_lexicon(data_directory))
    rows = evaluation.table()
    yield from rows
    outcomes = [
        outcome
        for outcome in evaluation.outcomes
        if outcome.is_newly_assigned(0, -1) and evaluation.classifier(outcome.text).probability != 0.5
    ]
    accuracy = fmean(outcome.predictions[-1] == outcome.true_label for outcome in outcomes)
    yield "all, excluding ties", "", "", str(len(outcomes)), f"{accuracy:.1%}", *[""] * (len(rows[0]) - 5)


def measure_learning_curve(data_directory: Path) -> Table:
    train_set = read_dataset(data_directory, "restaurants.fit")
    test_set = read_dataset(data_directory, "restaurants.test")
    yield "rows", "from the bundled lexicon", "from scratch"
    yield "0", format_percent(compute_binary_accuracy(Classifier(), test_set)), ""
    for size in _LEARNING_CURVE_SIZES:
        sample_count = _SAMPLES_PER_SIZE if size < len(train_set) else 1
        samples = [random.Random(seed).sample(train_set, size) for seed in range(sample_count)]
        yield (
            str(size),
            *(_format_mean_accuracy(samples, start, test_set) for start in (Lexicon.shipped(), None)),
        )


def classify_paper_reviews(_: Path) -> Table:
    classifier = Classifier()
    yield "review", "true label", "the paper", "tnorm", "P(positive)", "strongest evidence"
    for true_label, paper_label, text in read_resource_rows("benchmarks", "paper_reviews.tsv")[1:]:
        label, probability, evidence = classifier.explain(text)
        top_evidence = sorted(evidence, key=lambda item: -abs(item.weight))[:3]
        entries = ", ".join(f"`{item.entry}` {item.weight:+.1f}" for item in top_evidence)
        words = text.split()
        excerpt = " ".join(words[:4]) + (" …" if len(words) > 4 else "")
        yield excerpt, true_label, paper_label, label, f"{probability:.2f}", entries


def build_fixed_lexicon(data_directory: Path) -> Lexicon:
    """Return the polar gold adjectives and `_EXTRA_FIXED_WORDS`, each with P(negative) 0.1 or 0.9."""
    rows = read_rows(data_directory / "polarity/adjectives.gold.tsv.gz")
    labels = {row.cells[0]: row.cells[1] for row in rows} | _EXTRA_FIXED_WORDS
    entries_by_label = {"positive": Entry(0.1), "negative": Entry(0.9)}
    return Lexicon(
        {
            canonicalize_entry(word): entries_by_label[label]
            for word, label in labels.items()
            if label in entries_by_label and all(map(is_word, word.split()))
        }
    )


def _format_mean_accuracy(
    samples: Sequence[list[Example]], start: Lexicon | None, test_set: list[Example]
) -> str:
    classifiers = (Classifier(train(sample, start=start)) for sample in samples)
    # Each accuracy is rounded to the table's precision before averaging.
    percentages = (
        round(100 * compute_binary_accuracy(classifier, test_set), 1) for classifier in classifiers
    )
    return f"{fmean(percentages):.1f}"


def _compute_calibration_error(predictions: Sequence[tuple[float, bool]]) -> float:
    """Return the expected calibration error of `(P(positive), is_positive)` pairs, with equal-width bins."""
    bin_errors: dict[int, float] = defaultdict(float)
    for probability, is_positive in predictions:
        bin_index = min(int(probability * _CALIBRATION_BIN_COUNT), _CALIBRATION_BIN_COUNT - 1)
        bin_errors[bin_index] += probability - is_positive
    return sum(map(abs, bin_errors.values())) / len(predictions)


class Section(NamedTuple):
    title: str
    build_table: Callable[[Path], Table]


DEFAULT_SECTIONS = {
    "accuracy": Section("The bundled lexicon", measure_accuracy),
    "stages": Section("Stages on movies.test: the bundled lexicon", measure_bundled_stages),
    "paper": Section("Stages on movies.test: the paper's method", measure_paper_stages),
    "fixed": Section("Stages on demirtas.test: a fixed list of adjectives", measure_fixed_list),
    "curve": Section("Balanced accuracy on restaurants.test by training set size", measure_learning_curve),
    "reviews": Section(
        "The six reviews that the paper misclassified or left unassigned", classify_paper_reviews
    ),
}
SECTIONS = DEFAULT_SECTIONS | {
    "baseline": Section("TF-IDF of unigrams and bigrams with LinearSVC", measure_baseline),
    "ablation": Section("Balanced accuracy on held-out rows without each feature group", measure_ablations),
}


def main(
    data_directory: DataDirectoryOption,
    section_names: Annotated[
        list[str] | None, typer.Argument(metavar="[SECTION]...", help=f"Any of {', '.join(SECTIONS)}.")
    ] = None,
) -> None:
    """Print the tables of the named sections. The slow sections, baseline and ablation, run only if named."""
    if unknown := set(section_names or ()) - SECTIONS.keys():
        raise typer.BadParameter(f"unknown section {min(unknown)!r}; expected one of {', '.join(SECTIONS)}")
    for name in section_names or DEFAULT_SECTIONS:
        title, build_table = SECTIONS[name]
        print_table(title, build_table(data_directory))


if __name__ == "__main__":
    typer.run(main)
