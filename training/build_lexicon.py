"""Trains the bundled sentiment lexicon: python -m training.build_lexicon --data DATA."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from tnorm.classify.features.extractor import FeatureExtractor
from tnorm.classify.features.terms import ALL_FEATURES, FeatureGroup
from tnorm.classify.labelled import read_labelled
from tnorm.classify.learning.feature_selection import select_frequent_entries
from tnorm.classify.learning.nb_logistic import DataSource, fit_lexicon
from tnorm.classify.lexicon.lexicon import BUNDLED_LEXICON, Lexicon
from tnorm.normalize import Normalizer, Word
from tnorm.normalize.files import read_tables
from tnorm.variants.casing import lower_english
from training.sentiment_prior import generate_pattern_examples, read_prior_lexicon

_OUTPUT_PATH = Path(__file__).parents[1] / "classify" / "data" / BUNDLED_LEXICON.name
# The tweets that name this phone operator come from a separate data set with more accurate labels.
_OPERATOR_NAME = "turkcell"
# Chosen by cross-validation. Every other source has weight 1.
_SOURCE_WEIGHTS = {"products": 1.5, "other tweets": 0.6, "patterns": 0.5}
_NORMALIZER = Normalizer()


class NormalizedExample(NamedTuple):
    """A labelled text with its normalized words and its source."""

    text: str
    words: list[Word]
    label: str
    source: DataSource


def build(
    data_directory: Annotated[
        Path,
        typer.Option("--data", exists=True, file_okay=False, help="The directory that contains sentiment/."),
    ],
) -> None:
    """Fit the lexicon on sentiment/*.train.* and the polarity list, and write it to classify/data/."""
    fit_bundled_lexicon(read_training_examples(data_directory), read_prior_lexicon()).write(_OUTPUT_PATH)


def read_training_examples(data_directory: Path) -> list[NormalizedExample]:
    paths = sorted(data_directory.glob("sentiment/*.train.*"))
    return [example for path in paths for example in _read_training_file(path)]


def fit_bundled_lexicon(
    examples: Sequence[NormalizedExample],
    prior: Lexicon | None,
    feature_groups: FeatureGroup = ALL_FEATURES,
    entry_filter: Callable[[str], bool] | None = None,
) -> Lexicon:
    """Fit a lexicon on `examples` and the pattern examples of `prior`.

    For ablations, `feature_groups` restricts the features and `entry_filter` restricts the entry names.
    """
    if prior:
        patterns = generate_pattern_examples(prior)
        examples = [*examples, *(normalize_example(text, label, "patterns") for text, label in patterns)]
    extractor = FeatureExtractor(feature_groups=feature_groups)
    text_features = [extractor.extract_from_words(example.words) for example in examples]
    entry_names = {*select_frequent_entries(text_features, min_count=2), *(prior.entries if prior else ())}
    labels, sources = [example.label for example in examples], [example.source for example in examples]
    return fit_lexicon(text_features, labels, sorted(filter(entry_filter, entry_names)), prior, sources)


def normalize_example(text: str, label: str, source_name: str) -> NormalizedExample:
    source = DataSource(source_name, _SOURCE_WEIGHTS.get(source_name, 1))
    return NormalizedExample(text, _NORMALIZER.words(text), label, source)


def _read_training_file(path: Path) -> Iterator[NormalizedExample]:
    """Yield the labelled examples of `path`, each with its source.

    Reviews with stars are a separate source, because their origin and label distribution differ.
    """
    domain = path.name.partition(".")[0]
    rated_texts = _read_rated_texts(path)
    for text, label in read_labelled(path, require_labels=True):
        source_name = f"{domain} with stars" if text in rated_texts else domain
        if domain == "tweets" and _OPERATOR_NAME not in lower_english(text):
            source_name = "other tweets"
        if label:
            yield normalize_example(text, label, source_name)


def _read_rated_texts(path: Path) -> set[str]:
    if all(table.find_column(("stars",)) is None for table in read_tables(path, ("text",))):
        return set()
    return {text for text, label in read_labelled(path, label_column="stars", scale=5) if label}


if __name__ == "__main__":
    typer.run(build)
