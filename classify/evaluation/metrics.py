"""Measures a lexicon's coverage and accuracy as feature groups are enabled one stage at a time."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from statistics import fmean
from typing import Any, NamedTuple

from tnorm.classify.classifier import Classifier, PredictedLabel
from tnorm.classify.features.terms import ALL_FEATURES, FeatureGroup
from tnorm.classify.labelled import Example
from tnorm.classify.lexicon.lexicon import LexiconSource
from tnorm.normalize.util.progress import track_progress

_SPELLING_FEATURES = FeatureGroup.SYMBOLS | FeatureGroup.HASHTAGS
_ROOT_FEATURES = _SPELLING_FEATURES | FeatureGroup.ROOTS | FeatureGroup.PRIVATIVES
# The stages that follow the "raw" stage. All of them classify normalized text.
_NORMALIZED_STAGES = {
    "+ spelling": _SPELLING_FEATURES,
    "+ roots": _ROOT_FEATURES,
    "+ numbers": _ROOT_FEATURES | FeatureGroup.RATINGS,
    "+ negation": ALL_FEATURES,
}

ConfusionMatrix = Mapping[tuple[str, str], int]
"""Text counts keyed by `(true label, predicted label)`."""


@dataclass(frozen=True)
class Stage:
    """The metrics of one stage. Rates are between 0 and 1, or None if their denominator is zero.

    Unassigned texts count as errors, as in Sütcü and Aytekin (2019).
    """

    stage: str
    unassigned: int
    unassigned_rate: float
    reduction: float | None
    """The relative decrease in unassigned texts since the raw stage."""
    recall: dict[str, float]
    accuracy: float | None
    balanced_accuracy: float | None
    macro_f1: float | None
    newly_assigned: int
    """The number of texts that this stage assigns and the previous stage did not."""
    newly_assigned_accuracy: float | None
    confusion: dict[str, dict[str, int]]
    """Text counts keyed by true label and then by predicted label."""


class Outcome(NamedTuple):
    """The predictions for one text."""

    text: str
    true_label: str | None
    """None if the text is excluded from the accuracy metrics."""
    predictions: tuple[PredictedLabel, ...]
    """One label per stage."""

    def is_newly_assigned(self, earlier_stage: int, later_stage: int) -> bool:
        """Return whether the text is unassigned at index `earlier_stage` and assigned at `later_stage`."""
        return (
            self.predictions[earlier_stage] == "unassigned" and self.predictions[later_stage] != "unassigned"
        )


@dataclass(frozen=True)
class Evaluation:
    """The result of `evaluate`. `classifier` is that of the last stage, which has all features."""

    stages: tuple[Stage, ...]
    outcomes: Sequence[Outcome] = field(repr=False)
    classifier: Classifier = field(repr=False)

    def as_dict(self) -> dict[str, Any]:
        """Return the metrics as JSON-compatible values. `scored` counts the texts that have a true label."""
        return {
            "texts": len(self.outcomes),
            "scored": sum(outcome.true_label is not None for outcome in self.outcomes),
            "stages": [asdict(stage) for stage in self.stages],
        }

    def table(self) -> list[list[str]]:
        """Return a header row and one formatted row per stage. Accuracy columns require labelled texts."""
        rows = [_format_stage(stage, self.classifier.neutral) for stage in self.stages]
        return [list(rows[0]), *(list(row.values()) for row in rows)]


def evaluate(examples: Iterable[Example], lexicon: LexiconSource = None, neutral: bool = False) -> Evaluation:
    """Classify `examples` at each stage, and compute the metrics.

    The unassigned rate covers all texts. Accuracy covers the positive and negative texts, and also the
    neutral ones if `neutral` is true.
    """
    classifier = Classifier(lexicon, neutral=neutral)
    raw_classifier = classifier.copy_with_features(raw=True)
    stage_classifiers = [
        classifier.copy_with_features(feature_groups=groups) for groups in _NORMALIZED_STAGES.values()
    ]
    outcomes = []
    for text, label in track_progress(examples, "Evaluating"):
        words = classifier.extractor.get_words(text)
        predictions = (
            raw_classifier(text).label,
            *(stage.classify_words(words)[0] for stage in stage_classifiers),
        )
        outcomes.append(Outcome(text, label if neutral or label != "neutral" else None, predictions))
    stage_names = ("raw", *_NORMALIZED_STAGES)
    stages = tuple(_compute_stage(name, index, outcomes) for index, name in enumerate(stage_names))
    return Evaluation(stages, outcomes, stage_classifiers[-1])


def compute_recalls(confusion: ConfusionMatrix) -> dict[str, float]:
    """Return the recall of each true label, in the order positive, neutral, negative.

    >>> compute_recalls({("positive", "positive"): 3, ("positive", "unassigned"): 1})
    {'positive': 0.75}
    """
    true_counts, _ = _compute_marginals(confusion)
    labels = sorted(true_counts, reverse=True)
    return {label: confusion.get((label, label), 0) / true_counts[label] for label in labels}


def compute_balanced_accuracy(confusion: ConfusionMatrix) -> float:
    return fmean(compute_recalls(confusion).values())


def compute_macro_f1(confusion: ConfusionMatrix) -> float:
    true_counts, predicted_counts = _compute_marginals(confusion)
    return fmean(
        2 * confusion.get((label, label), 0) / (true_counts[label] + predicted_counts[label])
        for label in true_counts
    )


def _compute_marginals(confusion: ConfusionMatrix) -> tuple[Counter[str], Counter[str]]:
    """Return the nonzero text counts by true label and by predicted label."""
    true_counts: Counter[str] = Counter()
    predicted_counts: Counter[str] = Counter()
    for (true_label, predicted_label), count in confusion.items():
        if count:
            true_counts[true_label] += count
            predicted_counts[predicted_label] += count
    return true_counts, predicted_counts


def _compute_stage(name: str, stage_index: int, outcomes: Sequence[Outcome]) -> Stage:
    unassigned_count = _count_unassigned(outcomes, stage_index)
    raw_unassigned_count = _count_unassigned(outcomes, 0)
    newly_assigned = [
        outcome
        for outcome in outcomes
        if stage_index > 0 and outcome.is_newly_assigned(stage_index - 1, stage_index)
    ]
    confusion: ConfusionMatrix = Counter(
        (outcome.true_label, outcome.predictions[stage_index]) for outcome in outcomes if outcome.true_label
    )
    recalls = compute_recalls(confusion)
    return Stage(
        stage=name,
        unassigned=unassigned_count,
        unassigned_rate=unassigned_count / max(len(outcomes), 1),
        reduction=1 - unassigned_count / raw_unassigned_count if raw_unassigned_count else None,
        recall=recalls,
        accuracy=_compute_accuracy(outcomes, stage_index),
        balanced_accuracy=compute_balanced_accuracy(confusion) if confusion else None,
        macro_f1=compute_macro_f1(confusion) if confusion else None,
        newly_assigned=len(newly_assigned),
        newly_assigned_accuracy=_compute_accuracy(newly_assigned, stage_index),
        confusion={
            label: {predicted: count for (true, predicted), count in confusion.items() if true == label}
            for label in recalls
        },
    )


def _count_unassigned(outcomes: Sequence[Outcome], stage_index: int) -> int:
    return sum(outcome.predictions[stage_index] == "unassigned" for outcome in outcomes)


def _compute_accuracy(outcomes: Sequence[Outcome], stage_index: int) -> float | None:
    labelled = [outcome for outcome in outcomes if outcome.true_label]
    if not labelled:
        return None
    return fmean(outcome.true_label == outcome.predictions[stage_index] for outcome in labelled)


def _format_stage(stage: Stage, neutral: bool) -> dict[str, str]:
    """Return the cells of the stage's table row, keyed by column name."""
    cells = {
        "stage": stage.stage,
        "unassigned": _format_rate(stage.unassigned_rate, 2),
        "reduction": _format_rate(stage.reduction),
        "newly assigned": str(stage.newly_assigned),
    }
    if stage.recall:
        cells["right of those"] = _format_rate(stage.newly_assigned_accuracy)
        cells |= {f"{label} recall": _format_rate(recall) for label, recall in stage.recall.items()}
        cells["accuracy"] = _format_rate(stage.accuracy)
        cells["balanced"] = _format_rate(stage.balanced_accuracy)
        if neutral:
            cells["macro-F1"] = _format_rate(stage.macro_f1)
    return cells


def _format_rate(rate: float | None, digits: int = 1) -> str:
    return "-" if rate is None else f"{rate:.{digits}%}"
