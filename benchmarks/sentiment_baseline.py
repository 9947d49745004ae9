"""The baseline classifier, TF-IDF with a linear SVM, on raw text and on normalized text."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

from benchmarks.markdown import Table, format_percent
from benchmarks.sentiment_sets import DOMAINS, TERNARY_DOMAINS, read_dataset
from tnorm.classify.evaluation.metrics import ConfusionMatrix, compute_balanced_accuracy, compute_macro_f1
from tnorm.classify.labelled import LABELS, POLAR_LABELS
from tnorm.normalize import Normalizer
from tnorm.variants.casing import lower


def measure_baseline(data_directory: Path) -> Table:
    yield "", *DOMAINS, *(f"{domain}, three-class F1" for domain in TERNARY_DOMAINS)
    yield "raw text", *_score_baseline(data_directory, lower)
    yield "normalized text", *_score_baseline(data_directory, Normalizer(case="lower"))


def _score_baseline(data_directory: Path, preprocess: Callable[[str], str]) -> list[str]:
    """Return the balanced accuracy on each of `DOMAINS`, then the macro-F1 on each of `TERNARY_DOMAINS`."""
    vectorizer = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True, lowercase=False)
    examples = read_dataset(data_directory, "*.train")
    matrix = vectorizer.fit_transform([preprocess(text) for text, _ in examples])

    def fit_and_test(classes: Sequence[str], domains: Sequence[str]) -> list[ConfusionMatrix]:
        rows = [row for row, example in enumerate(examples) if example.label in classes]
        model = LinearSVC(C=0.3, class_weight="balanced", random_state=0)
        model.fit(matrix[rows], [examples[row].label for row in rows])
        confusions: list[ConfusionMatrix] = []
        for domain in domains:
            test_set = [
                example
                for example in read_dataset(data_directory, f"{domain}.test")
                if example.label in classes
            ]
            predictions = model.predict(vectorizer.transform([preprocess(text) for text, _ in test_set]))
            confusions.append(Counter(zip([str(label) for _, label in test_set], predictions, strict=True)))
        return confusions

    binary_scores = map(compute_balanced_accuracy, fit_and_test(POLAR_LABELS, DOMAINS))
    ternary_scores = map(compute_macro_f1, fit_and_test(LABELS, TERNARY_DOMAINS))
    return [format_percent(score) for score in (*binary_scores, *ternary_scores)]
