"""The lexicon classifier, which applies the bit-weighting rule of Sütcü and Aytekin (2019).

Each matched entry counts once. With p = P(negative) for each, the label is negative if ½·∏p exceeds
½·∏(1−p). The code computes the equivalent sign of the sum of log-odds weights.
"""

from collections.abc import Iterable, Iterator, Sized
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import chain
from typing import Any, Literal, NamedTuple

from tnorm.classify.features.extractor import FeatureExtractor, RawFeatureExtractor, TextFeatures
from tnorm.classify.features.lexicon_matcher import LexiconMatcher, Matches
from tnorm.classify.features.terms import ALL_FEATURES, FeatureGroup
from tnorm.classify.lexicon.entry import TRAINED_NOTE, compute_weight, sigmoid
from tnorm.classify.lexicon.lexicon import Lexicon, LexiconSource, load_lexicon
from tnorm.normalize.results import (
    GREEN_BACKGROUND,
    RED_BACKGROUND,
    Highlight,
    Word,
    convert_to_dict,
    render_html,
)
from tnorm.normalize.tokenization.tokenizer import NEGATION_SUFFIX
from tnorm.normalize.util.batching import iterate_batches
from tnorm.normalize.util.columns import create_table, iterate_texts, unwrap_text

PredictedLabel = Literal["positive", "negative", "neutral", "unassigned"]

# A sum of weights with a smaller magnitude is rounding error, and counts as zero.
_TIE_TOLERANCE = 1e-9


class Evidence(NamedTuple):
    """A lexicon entry that matched `text[start:end]`."""

    entry: str
    weight: float
    """Its contribution to the sum of weights in this text. Above zero is positive."""
    start: int
    end: int
    flipped: bool
    """Whether it matched a negated term, which reverses the sign of its weight."""

    def as_dict(self) -> dict[str, Any]:
        return self._asdict()


@dataclass(frozen=True)
class Result:
    """A text's label, and the probability that it is positive rather than negative."""

    label: PredictedLabel
    probability: float
    text: str = field(repr=False)
    _classifier: Classifier = field(repr=False, compare=False)

    @cached_property
    def evidence(self) -> tuple[Evidence, ...]:
        """The matched entries in text order, computed on first access."""
        return self._classifier.explain(self.text).evidence

    def as_dict(self) -> dict[str, Any]:
        """Return the label, probability and text. `Explained.as_dict` has the evidence."""
        return {"label": self.label, "probability": self.probability, "text": self.text}

    def _repr_html_(self) -> str:
        return self._classifier.explain(self.text)._repr_html_()


class _ExplainedFields(NamedTuple):
    label: PredictedLabel
    probability: float
    evidence: tuple[Evidence, ...]


class Explained(_ExplainedFields):
    """A text's label, probability and evidence, as `Classifier.explain` returns them."""

    text: str = ""
    """The classified text. It is not an item of the tuple."""

    def as_dict(self) -> dict[str, Any]:
        return convert_to_dict(self)

    def _repr_html_(self) -> str:
        """Jupyter displays the text with its evidence highlighted. The larger weight wins an overlap."""
        highlights = (
            Highlight(
                start, end, GREEN_BACKGROUND if weight > 0 else RED_BACKGROUND, f"{entry} {weight:+.2f}"
            )
            for entry, weight, start, end, _ in sorted(self.evidence, key=lambda item: -abs(item.weight))
            if weight
        )
        return render_html(self.text, highlights, f"{self.label} {self.probability:.2f}")


class Classifier:
    """Classifies texts with a lexicon. It is thread-safe, and pickles as its constructor arguments.

    `lexicon` is a `Lexicon`, a path, or None for the bundled lexicon. `raw` disables normalization and
    matches lower-cased words exactly. `neutral` enables the label "neutral". `feature_groups` selects the
    features to extract.
    """

    def __init__(
        self,
        lexicon: LexiconSource = None,
        raw: bool = False,
        neutral: bool = False,
        feature_groups: FeatureGroup = ALL_FEATURES,
    ) -> None:
        self.lexicon, self.neutral = load_lexicon(lexicon), neutral
        self._lexicon_source = None if self.lexicon.is_shipped else lexicon
        self._matcher = LexiconMatcher(self.lexicon.entries)
        p_negatives, self._neutralities = self.lexicon.get_columns()
        # Trained probabilities are rounded to three digits, so few of them are distinct.
        self._weights = list(map(cache(compute_weight), p_negatives))
        self._user_words = collect_user_words(self.lexicon)
        self._configure_features(raw, feature_groups)

    def __reduce__(self) -> tuple[Any, ...]:
        return Classifier, (self._lexicon_source, self._raw, self.neutral, self._feature_groups)

    def __call__(self, text: str) -> Result:
        value = unwrap_text(text)
        return self._classify_batch([value if isinstance(value, str) else ""])[0]

    def many(self, texts: Iterable[object]) -> Iterator[Result]:
        """Yield one result per item. A number or a missing value is unassigned.

        A sized collection is processed in batches, which is faster. An iterator is read one item at a time.
        """
        strings = (text if isinstance(text, str) else "" for text in iterate_texts(texts))
        if isinstance(texts, Sized):
            return chain.from_iterable(map(self._classify_batch, iterate_batches(strings)))
        return map(self, strings)

    def classify_column(self, column: Iterable[object]) -> Any:
        """Return `label` and `probability` as a table of `column`'s library, or else as a dict of lists."""
        results = list(self.many(column))
        labels, probabilities = (
            [result.label for result in results],
            [result.probability for result in results],
        )
        return create_table(column, {"label": (str, labels), "probability": (float, probabilities)})

    def explain(self, text: str) -> Explained:
        """Return the label, probability and evidence in one pass. `Result.evidence` needs a second pass."""
        tokens = self.extractor.get_tokens(text)
        features = self.extractor.extract_from_words([token.word for token in tokens])
        matches, weights = self._match_entries(features)
        spans = self.extractor.compute_term_spans(tokens, features)
        evidence = []
        for ((entry_index, flipped), last_index), weight in zip(matches.items(), weights, strict=True):
            name = self._matcher.get_entry_name(entry_index)
            first_index = last_index - name.count(" ")
            evidence.append(Evidence(name, weight, spans[first_index][0], spans[last_index][1], flipped))
        evidence.sort(key=lambda item: (item.start, item.end))
        explained = Explained(*self._predict_label(matches, weights), tuple(evidence))
        explained.text = text
        return explained

    def classify_words(self, words: Iterable[Word]) -> tuple[PredictedLabel, float]:
        """Return the label and the probability of positive for a text's normalized words."""
        return self._predict_label(*self._match_entries(self.extractor.extract_from_words(words)))

    def copy_with_features(
        self, raw: bool = False, feature_groups: FeatureGroup = ALL_FEATURES
    ) -> Classifier:
        """Return a classifier that extracts other features and shares this one's lexicon index."""
        # `copy.copy` would call `__reduce__` and so rebuild the index.
        classifier = object.__new__(Classifier)
        vars(classifier).update(vars(self))
        classifier._configure_features(raw, feature_groups)
        return classifier

    def _configure_features(self, raw: bool, feature_groups: FeatureGroup) -> None:
        self._raw, self._feature_groups = raw, feature_groups
        self.extractor = RawFeatureExtractor() if raw else FeatureExtractor(self._user_words, feature_groups)

    def _classify_batch(self, texts: list[str]) -> list[Result]:
        return [
            Result(*self._predict_label(*self._match_entries(features)), text, self)
            for text, features in zip(texts, self.extractor.extract_from_texts(texts), strict=True)
        ]

    def _match_entries(self, features: TextFeatures) -> tuple[Matches, list[float]]:
        """Return the matches, and the weight of each in the context of its last occurrence."""
        settings = self.lexicon.settings
        matches = self._matcher.find_matches(features.terms, overlap=self._raw or bool(settings.overlap))
        factors = features.compute_weight_factors(settings)
        weights = [
            self._weights[entry_index] * (-settings.flipped if flipped else 1.0) * factors[last_index]
            for (entry_index, flipped), last_index in matches.items()
        ]
        return matches, weights

    def _predict_label(self, matches: Matches, weights: list[float]) -> tuple[PredictedLabel, float]:
        if not matches:
            return "unassigned", 0.5
        settings = self.lexicon.settings
        weight_sum, length_norm = sum(weights), len(matches) ** settings.damping
        log_odds = settings.scale * weight_sum / length_norm
        if self.neutral:
            neutrality = sum(self._neutralities[entry_index] for entry_index, _ in matches)
            if settings.neutral_bias + neutrality / length_norm > settings.neutral_slope * abs(log_odds):
                return "neutral", sigmoid(log_odds)
        if abs(weight_sum) < _TIE_TOLERANCE:
            # Positive words are more frequent overall, so a text whose weights cancel is more often negative.
            return "negative" if any(weights) else "unassigned", 0.5
        return "positive" if weight_sum > 0 else "negative", sigmoid(log_odds)


def classify(text: str) -> Result:
    """Classify `text` with the bundled lexicon."""
    return _get_default_classifier()(text)


def collect_user_words(lexicon: Lexicon) -> list[str]:
    """Return the words in the user's own entries, which the normalizer must keep and may correct toward.

    Trained entries are excluded. They cover most of the vocabulary and include uncorrected misspellings, so
    protecting them would block corrections that were applied during training.
    """
    if lexicon.is_shipped:
        return []
    user_names = (name for name, entry in lexicon.entries.items() if entry.note != TRAINED_NOTE)
    terms = {term.removesuffix(NEGATION_SUFFIX) for name in user_names for term in name.split(" ")}
    return sorted(term for term in terms if term.isalpha())


@cache
def _get_default_classifier() -> Classifier:
    return Classifier()
