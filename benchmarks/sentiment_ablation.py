"""Ablation: refits the lexicon without each feature group, and scores it on held-out rows."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple
from zlib import crc32

from benchmarks.markdown import Table, format_percent
from benchmarks.sentiment_sets import read_dataset
from tnorm.classify import Classifier
from tnorm.classify.evaluation.metrics import compute_balanced_accuracy
from tnorm.classify.features.terms import ALL_FEATURES, FeatureGroup
from tnorm.classify.lexicon.entry_syntax import BOUNDARY, WILDCARD
from tnorm.normalize import analyze
from tnorm.variants.casing import lower
from tnorm.variants.orthography import fold
from training.build_lexicon import (
    NormalizedExample,
    fit_bundled_lexicon,
    normalize_example,
    read_training_examples,
)
from training.sentiment_prior import read_prior_lexicon

_FOLD_COUNT = 4
_FOLD_KEY_LENGTH = 30


class Ablation(NamedTuple):
    """A training configuration. The defaults are those of the bundled lexicon."""

    feature_groups: FeatureGroup = ALL_FEATURES
    entry_filter: Callable[[str], bool] | None = None
    use_normalization: bool = True
    use_prior: bool = True


ABLATIONS = {
    "nothing": Ablation(),
    "normalization": Ablation(use_normalization=False),
    "roots": Ablation(~FeatureGroup.ROOTS),
    "all phrases": Ablation(entry_filter=lambda name: " " not in name),
    "skip-grams": Ablation(entry_filter=lambda name: WILDCARD not in name.split(" ")),
    "sentence boundaries": Ablation(entry_filter=lambda name: BOUNDARY not in name.split(" ")),
    "negation": Ablation(~FeatureGroup.NEGATION),
    "-lı and -sız": Ablation(~FeatureGroup.PRIVATIVES),
    "`ama` clauses": Ablation(~FeatureGroup.CONTRAST),
    "intensifiers, elongation": Ablation(~FeatureGroup.INTENSIFIERS),
    "symbols": Ablation(~FeatureGroup.SYMBOLS),
    "hashtags": Ablation(~FeatureGroup.HASHTAGS),
    "ratings, numbers": Ablation(~FeatureGroup.RATINGS),
    "general polarity list": Ablation(use_prior=False),
}


def measure_ablations(data_directory: Path) -> Table:
    """Fit on one fold of the training rows, and test on another fold and on `restaurants.fit`."""
    examples = read_training_examples(data_directory)
    train_set = [example for example in examples if _compute_fold(example.text) == 1]
    test_set = [example for example in examples if _compute_fold(example.text) == 0]
    for text, label in read_dataset(data_directory, "restaurants.fit"):
        test_set.append(normalize_example(text, str(label), "restaurants"))
    test_set = [example for example in test_set if example.label != "neutral"]
    source_sizes = Counter(sorted(example.source.name for example in test_set))
    yield "without", *source_sizes, "mean by rows"
    for name, ablation in ABLATIONS.items():
        scores_by_source = _score_ablation(ablation, train_set, test_set)
        scores = [scores_by_source[source] for source in source_sizes]
        yield (
            name,
            *map(format_percent, scores),
            format_percent(fmean(scores, list(source_sizes.values())), 2),
        )


def _compute_fold(text: str) -> int:
    """Hash the first letters of `text`, so that near-duplicates are in the same fold."""
    key = "".join(filter(str.isalpha, fold(lower(text))))[:_FOLD_KEY_LENGTH]
    return crc32(key.encode()) % _FOLD_COUNT


def _score_ablation(
    ablation: Ablation, train_set: Sequence[NormalizedExample], test_set: Sequence[NormalizedExample]
) -> dict[str, float]:
    """Return the balanced accuracy on each source of `test_set`."""
    if not ablation.use_normalization:
        train_set, test_set = _revert_normalization(train_set), _revert_normalization(test_set)
    prior = read_prior_lexicon() if ablation.use_prior else None
    lexicon = fit_bundled_lexicon(train_set, prior, ablation.feature_groups, ablation.entry_filter)
    classifier = Classifier(lexicon, feature_groups=ablation.feature_groups)
    confusions: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for example in test_set:
        predicted_label, _ = classifier.classify_words(example.words)
        confusions[example.source.name][example.label, predicted_label] += 1
    return {source: compute_balanced_accuracy(confusion) for source, confusion in confusions.items()}


def _revert_normalization(examples: Sequence[NormalizedExample]) -> list[NormalizedExample]:
    """Replace each word with the analysis of its input form."""
    input_forms = {word.typed for example in examples for word in example.words if word.kind == "word"}
    analyses = {form: analyze(lower(form)) for form in input_forms}
    return [
        example._replace(words=[analyses.get(word.typed, word) for word in example.words])
        for example in examples
    ]
