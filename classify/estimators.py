"""scikit-learn adapters: a transformer, a classifier, and tokenizers for the text vectorizers."""

from collections.abc import Iterable, Iterator, Mapping
from importlib import import_module
from math import ceil
from statistics import fmean
from typing import Any, Literal, Self

from tnorm.classify.classifier import Classifier
from tnorm.classify.labelled import NUMERIC_LABEL_SCHEMES, Example, Label, look_up_label
from tnorm.classify.learning.trainer import TrainingMethod, train
from tnorm.classify.lexicon.lexicon import LexiconSource, load_lexicon
from tnorm.classify.lexicon.symbols import find_symbols
from tnorm.normalize import Normalizer
from tnorm.normalize.decoding.user_dictionary import UserWordSource
from tnorm.normalize.errors import InputError
from tnorm.normalize.lemmatizer import format_roots
from tnorm.normalize.normalizer import Case
from tnorm.normalize.results import Word
from tnorm.normalize.util.optional_dependencies import require_module

require_module("sklearn")

import numpy as np  # noqa: E402
from numpy.typing import NDArray  # noqa: E402
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin  # noqa: E402
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d  # noqa: E402

_NORMALIZER = Normalizer()
_PUNCTUATION_SYMBOLS = ("!", "?", "...")
_MISSING_VALUE_STRINGS = ("None", "nan", "<NA>", "NaT")
_MAX_SAMPLE_SIZE = 2000
"""The number of texts from which a mean is estimated. Its standard error is then about 0.01."""
_NEUTRAL_PROBABILITY_LIMITS = (0.33, 0.51)
"""Below 1/3, neutral is never the most probable of three classes. Above 1/2, it always is."""


def tokenize(text: str) -> list[str]:
    """Return the normalized words in lower case, with numbers, emoji and emoticons but no punctuation.

    >>> tokenize("Film COK guzeldi, 9/10 :-)))")
    ['film', 'çok', 'güzeldi', '9/10', ':)']
    """
    return [word.text for word in _iterate_content_words(text)]


def tokenize_roots(text: str) -> list[str]:
    """Like `tokenize`, but return each word's root, with `_NEG` if the word is negated.

    >>> tokenize_roots("Filmleri hic begenmedim.")
    ['film', 'hiç', 'beğen_NEG']
    """
    return [format_roots((word,)) for word in _iterate_content_words(text)]


def _iterate_content_words(text: str) -> Iterator[Word]:
    for word in _NORMALIZER.words(text):
        if word.kind == "mark":
            symbols = (symbol for symbol in find_symbols(word.text) if symbol not in _PUNCTUATION_SYMBOLS)
            yield from (word._replace(text=symbol, root=symbol) for symbol in symbols)
        else:
            yield word


def _validate_cells(X: Iterable[object]) -> NDArray[np.object_]:
    """Convert a column or a table to an array of strings with the same shape. A missing value becomes ""."""
    if isinstance(X, str | bytes):
        raise InputError("expected a column of texts, got a single string")
    cells = np.asarray(X if hasattr(X, "shape") or hasattr(X, "to_pylist") else list(X), dtype=object)
    if cells.ndim not in (1, 2):
        raise InputError(f"expected a column or a table of texts, got the shape {cells.shape}")
    texts = [cell if isinstance(cell, str) else _convert_cell(cell) for cell in cells.ravel()]
    return np.array(texts, dtype=object).reshape(cells.shape)


def _validate_texts(column: Iterable[object]) -> list[str]:
    """Convert an iterable or a one-column table to a list of strings."""
    cells = _validate_cells(column)
    if cells.shape[1:] not in ((), (1,)):
        raise InputError(f"expected one column of texts, got a table of shape {cells.shape}")
    return list(cells.ravel())


def _convert_cell(cell: Any) -> str:
    """Convert a non-string cell. A spreadsheet reader returns the review "10" as a number."""
    if isinstance(cell, bytes | list | tuple | dict):
        raise InputError(f"expected a string, got {type(cell).__name__}")
    return "" if str(cell) in _MISSING_VALUE_STRINGS else str(cell)


class _SingleColumn(np.ndarray):
    """A table of one column whose items are its texts.

    `ColumnTransformer` requires a transformer's output to have two dimensions, and a vectorizer requires its
    input to yield strings.
    """

    __array_priority__ = -1  # The result of an operation with other arrays is a plain array.

    def __iter__(self) -> Iterator[Any]:
        array = np.asarray(self)
        return iter(array[:, 0] if array.shape[1:] == (1,) else array)

    def tolist(self) -> Any:
        return np.array(list(self), dtype=object).tolist()


class _TextEstimator(BaseEstimator):
    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = tags.input_tags.allow_nan = tags.input_tags.one_d_array = True
        tags.input_tags.two_d_array = False
        return tags


# scikit-learn's own wrapping would also follow the global `transform_output` setting, and a vectorizer after
# this transformer would then iterate over a data frame's column names.
class TextNormalizer(TransformerMixin, _TextEstimator, auto_wrap_output_keys=None):  # type: ignore[call-arg]
    """Normalizes columns of texts, with the options of `Normalizer`. It is stateless, so `fit` is optional.

    >>> TextNormalizer().transform(["cok guzel", None]).tolist()
    ['çok güzel', '']
    """

    def __init__(
        self,
        *,
        case: Case = "keep",
        numbers: bool = False,
        roots: bool = False,
        words: UserWordSource = (),
        min_confidence: float = 0.0,
    ) -> None:
        self.case = case
        self.numbers = numbers
        self.roots = roots
        self.words = words
        self.min_confidence = min_confidence

    def __sklearn_is_fitted__(self) -> bool:
        return True

    def fit(self, X: Iterable[object], y: object = None) -> Self:
        self._input_names = _get_column_names(X)
        return self

    def transform(self, X: Iterable[object]) -> Any:
        """Return an array with the shape of `X`, or the data frame that `set_output` selected."""
        cells = _validate_cells(X)
        texts = np.array(list(Normalizer(**self.get_params()).many(cells.ravel().tolist())), dtype=object)
        library_name = getattr(self, "_sklearn_output_config", {}).get("transform", "default")
        if library_name == "default":
            return texts.reshape(cells.shape).view(_SingleColumn if cells.shape[1:] == (1,) else np.ndarray)
        names = _get_column_names(X)
        columns = dict(zip(names, texts.reshape(-1, len(names)).T.tolist(), strict=True))
        library = import_module(library_name)
        if library_name == "polars":
            return library.DataFrame(columns, schema=dict.fromkeys(names, str))
        return library.DataFrame(
            columns, X.index if isinstance(X, library.Series | library.DataFrame) else None
        )

    def set_output(self, *, transform: Literal["default", "pandas", "polars"] | None = None) -> Self:
        """Select the type that `transform` returns."""
        if transform not in (None, "default", "pandas", "polars"):
            raise InputError(f"transform must be 'default', 'pandas' or 'polars', got {transform!r}")
        if transform:
            self._sklearn_output_config = {"transform": transform}  # The attribute that `clone` copies.
        return self

    def get_feature_names_out(self, input_features: Iterable[str] | None = None) -> NDArray[np.object_]:
        names = getattr(self, "_input_names", ["text"]) if input_features is None else input_features
        return np.array(list(names), dtype=object)


def _get_column_names(X: Any) -> list[str]:
    """Return the names of a table's columns or of a series. The default is `text`, or `text0`, …"""
    if hasattr(X, "columns"):
        return list(map(str, getattr(X, "column_names", X.columns)))
    shape: Any = np.asarray(X, dtype=object).shape if isinstance(X, list) else getattr(X, "shape", ())
    if len(shape) == 2 and shape[1] > 1:
        return [f"text{index}" for index in range(shape[1])]
    return [str(getattr(X, "name", None) or "text")]


class SentimentClassifier(ClassifierMixin, _TextEstimator):
    """Classifies a column of texts with a lexicon, and predicts the class values that `fit` received.

    With `method="adapt"`, `fit` fine-tunes `lexicon` (by default the bundled one). With `"keep"`, it uses
    `lexicon` unchanged. With a method of `train`, it trains a new lexicon. `labels` maps the values of `y` to
    labels, as in `{0: "negative", 1: "neutral", 2: "positive"}`; label words, booleans and -1/0/1 need no
    mapping. The meaning of 0/1 and 0/1/2 is inferred from how `lexicon` scores the texts of each class.
    """

    _neutral_probabilities = _NEUTRAL_PROBABILITY_LIMITS  # A pickle of release 0.3.1 has no estimates.

    def __init__(
        self,
        *,
        method: TrainingMethod | Literal["adapt", "keep"] = "adapt",
        lexicon: LexiconSource = None,
        labels: Mapping[Any, Label] | None = None,
    ) -> None:
        self.method = method
        self.lexicon = lexicon
        self.labels = labels

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_places" in state:  # the attribute's name in pickles that release 0.3.1 wrote
            state["_class_indexes"] = state.pop("_places")
        super().__setstate__(state)

    def fit(self, X: Iterable[object], y: Iterable[object]) -> Self:
        texts, targets = _validate_texts(X), column_or_1d(y)
        check_consistent_length(texts, targets)
        class_labels = self._resolve_class_labels(texts, targets)
        examples = [Example(text, class_labels[target]) for text, target in zip(texts, targets, strict=True)]
        self.classifier_ = Classifier(self._fit_lexicon(examples), neutral="neutral" in class_labels.values())
        if self.classifier_.neutral:
            self._neutral_probabilities = _estimate_neutral_probabilities(self.classifier_, examples)
        self.classes_, class_counts = np.unique(targets, return_counts=True)
        self.class_prior_ = class_counts / class_counts.sum()
        self._class_indexes: dict[str, int] = {
            class_labels[target]: index for index, target in enumerate(self.classes_)
        }
        return self

    def _fit_lexicon(self, examples: list[Example]) -> LexiconSource:
        if self.method == "keep":
            return None if self.lexicon is None else load_lexicon(self.lexicon)
        if self.method == "adapt":
            return train(examples, start=load_lexicon(self.lexicon))
        if self.lexicon is not None:
            raise InputError(f"lexicon requires method 'adapt' or 'keep', got method={self.method!r}")
        return train(examples, self.method)

    def predict(self, X: Iterable[object]) -> NDArray[Any]:
        """Return a class for each text. An unassigned text gets the most frequent training class."""
        check_is_fitted(self)
        majority_index = int(self.class_prior_.argmax())
        results = self.classifier_.many(_validate_texts(X))
        indexes = [self._class_indexes.get(result.label, majority_index) for result in results]
        return np.asarray(self.classes_[indexes])

    def predict_proba(self, X: Iterable[object]) -> NDArray[np.float64]:
        """Return class probabilities. An unassigned text gets `class_prior_`."""
        check_is_fitted(self)
        results = list(self.classifier_.many(_validate_texts(X)))
        probabilities = np.tile(self.class_prior_, (len(results), 1))
        for row, result in zip(probabilities, results, strict=True):
            if result.label == "unassigned":
                continue
            neutral_probability = 0.0
            if "neutral" in self._class_indexes:
                neutral_probability = self._neutral_probabilities[result.label == "neutral"]
                row[self._class_indexes["neutral"]] = neutral_probability
            row[self._class_indexes["positive"]] = (1 - neutral_probability) * result.probability
            row[self._class_indexes["negative"]] = (1 - neutral_probability) * (1 - result.probability)
        return probabilities

    def _resolve_class_labels(self, texts: list[str], targets: NDArray[Any]) -> dict[Any, Label]:
        """Map each class value to its label.

        Meta-estimators such as `VotingClassifier` replace the sorted classes with 0, 1, …, so those integers
        have no fixed meaning: `olumlu` is 0, but `positive` is 1 or 2.
        """
        classes = set(targets.tolist())
        label_mapping = self.labels
        if targets.dtype.kind in "iu" and classes in ({0, 1}, {0, 1, 2}):
            if label_mapping is None:
                label_mapping = self._infer_labels_from_texts(texts, targets)
            elif not classes <= label_mapping.keys() and len(label_mapping) == len(classes):
                label_mapping = {
                    index: label for index, (_, label) in enumerate(sorted(label_mapping.items()))
                }
        if label_mapping is None:
            word_mapping = {value: label for value in classes if (label := look_up_label(str(value)))}
            numeric_mappings = (scheme for scheme in NUMERIC_LABEL_SCHEMES if classes <= scheme.keys())
            label_mapping = next(numeric_mappings, word_mapping)
        if unknown := classes - label_mapping.keys():
            raise InputError(
                f"unknown label {min(map(repr, unknown))}; map each class with the labels parameter"
            )
        class_labels = {value: label_mapping[value] for value in classes}
        if sorted(class_labels.values()) not in (
            ["negative", "positive"],
            ["negative", "neutral", "positive"],
        ):
            raise InputError(
                f"expected one positive, one negative and at most one neutral class, got {class_labels}"
            )
        return class_labels

    def _infer_labels_from_texts(self, texts: list[str], targets: NDArray[Any]) -> dict[Any, Label] | None:
        """Rank the classes 0, 1, … by their texts' mean probability of positive. Return None for a tie."""
        classifier = Classifier(self.lexicon)
        means = []
        for value in range(targets.max() + 1):
            sample = _sample_evenly([texts[index] for index in np.flatnonzero(targets == value)])
            means.append(fmean(result.probability for result in classifier.many(sample)))
        if len(set(means)) < len(means):
            return None
        labels: list[Label] = (
            ["negative", "positive"] if len(means) == 2 else ["negative", "neutral", "positive"]
        )
        return dict(zip(np.argsort(means).tolist(), labels, strict=True))


def _sample_evenly[T](items: list[T]) -> list[T]:
    return items[:: ceil(len(items) / _MAX_SAMPLE_SIZE)]


def _estimate_neutral_probabilities(classifier: Classifier, examples: list[Example]) -> tuple[float, float]:
    """Return the Laplace-smoothed rate of neutral texts among those predicted polar, and predicted neutral.

    The rates are clipped so that the predicted class is always the most probable one.
    """
    sample = _sample_evenly(examples)
    results = classifier.many([example.text for example in sample])
    outcomes: tuple[list[bool], list[bool]] = [True, False], [True, False]
    for example, result in zip(sample, results, strict=True):
        if result.label != "unassigned":
            outcomes[result.label == "neutral"].append(example.label == "neutral")
    polar_limit, neutral_limit = _NEUTRAL_PROBABILITY_LIMITS
    return min(fmean(outcomes[False]), polar_limit), max(fmean(outcomes[True]), neutral_limit)
