"""Loads the labelled data sets of the sentiment benchmarks, and scores a classifier on them."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from tnorm.classify import Classifier, Example
from tnorm.classify.evaluation.metrics import ConfusionMatrix, compute_balanced_accuracy
from tnorm.classify.labelled import read_labelled

DOMAINS = ("movies", "demirtas", "products", "tweets", "restaurants")
TERNARY_DOMAINS = ("movies", "products", "tweets")

DataDirectoryOption = Annotated[
    Path,
    typer.Option(
        "--data", exists=True, file_okay=False, help="The directory that contains sentiment/ and polarity/."
    ),
]


def read_dataset(data_directory: Path, name: str) -> list[Example]:
    """Read `sentiment/<name>.tsv*`. `name` may be a glob pattern, such as `*.train`."""
    return read_labelled(sorted(data_directory.glob(f"sentiment/{name}.tsv*")))


def drop_neutral(examples: Iterable[Example]) -> list[Example]:
    return [example for example in examples if example.label != "neutral"]


def build_confusion_matrix(classifier: Classifier, examples: Iterable[Example]) -> ConfusionMatrix:
    return Counter((label, classifier(text).label) for text, label in examples if label)


def compute_binary_accuracy(classifier: Classifier, examples: Iterable[Example]) -> float:
    """Return the balanced accuracy on the positive and negative examples. Unassigned texts are errors."""
    return compute_balanced_accuracy(build_confusion_matrix(classifier, drop_neutral(examples)))
