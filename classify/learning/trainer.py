"""Trains a lexicon on labelled texts."""

import gc
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from tnorm.classify.classifier import collect_user_words
from tnorm.classify.features.extractor import FeatureExtractor, TextFeatures
from tnorm.classify.features.lexicon_matcher import LexiconMatcher
from tnorm.classify.labelled import LABELS, POLAR_LABELS, Example
from tnorm.classify.learning.feature_selection import (
    get_base_entry,
    select_frequent_entries,
    select_paper_entries,
)
from tnorm.classify.learning.model_registry import validate_choice
from tnorm.classify.lexicon.entry import TRAINED_NOTE, Entry
from tnorm.classify.lexicon.entry_syntax import canonicalize_entry
from tnorm.classify.lexicon.lexicon import Lexicon
from tnorm.classify.lexicon.settings import Settings
from tnorm.normalize.errors import InputError
from tnorm.normalize.util.optional_dependencies import require_module
from tnorm.normalize.util.progress import track_progress
lazy from tnorm.classify.learning.nb_logistic import fit_lexicon

TrainingMethod = Literal["fitted", "counts", "paper"]

# From this many texts, including the pairs that occur in only two would double the time for little accuracy.
_LARGE_CORPUS_SIZE = 20_000


@contextmanager
def _disable_garbage_collection() -> Iterator[None]:
    """Disable the cycle collector, which would repeatedly traverse the objects that training retains.

    On 28,680 product reviews, collection took 16% of the CPU time of `train`.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_disable_garbage_collection()
def train(
    examples: Iterable[Example],
    method: TrainingMethod = "fitted",
    start: Lexicon | None = None,
    features: Iterable[str] | None = None,
) -> Lexicon:
    """Train a lexicon on `(text, label)` pairs, skipping unlabelled texts.

    `method="fitted"` fits the weights jointly by logistic regression. `"counts"` estimates each P(negative)
    from counts, as Sütcü and Aytekin (2019) do, and `"paper"` does so for adjectives and adverbs only.
    `start` is a lexicon to adapt, such as `Lexicon.shipped()`. `features` restricts the entries to a list.
    """
    labelled = [(text, label) for text, label in examples if label]
    labels: list[str] = [label for _, label in labelled]
    _validate_arguments(labels, method, start)
    extractor = FeatureExtractor(collect_user_words(start) if start else ())
    text_features = list(
        extractor.extract_from_texts(text for text, _ in track_progress(labelled, "Reading"))
    )
    if features is not None:
        entry_names = sorted(set(map(canonicalize_entry, features)))
        if start:
            start_entries = {name: start.entries[name] for name in entry_names if name in start.entries}
            start = Lexicon(start_entries, start.settings)
    elif method == "paper":
        entry_names = select_paper_entries(text_features)
    else:
        min_count = 3 if len(text_features) >= _LARGE_CORPUS_SIZE else 2
        entry_names = sorted(
            {*select_frequent_entries(text_features, min_count), *(start.entries if start else ())}
        )
    if method == "fitted":
        lexicon = fit_lexicon(text_features, labels, entry_names, start)
    else:
        lexicon = _estimate_from_counts(text_features, labels, entry_names, overlap=method == "counts")
    if not lexicon:
        raise InputError("cannot train: the texts contain no usable word or feature")
    return lexicon


def _validate_arguments(labels: Sequence[str], method: TrainingMethod, start: Lexicon | None) -> None:
    validate_choice("method", method, TrainingMethod)
    if unknown := set(labels).difference(LABELS):
        raise InputError(f"unknown label {min(map(repr, unknown))}; expected positive, negative or neutral")
    if missing := [label for label in POLAR_LABELS if label not in labels]:
        raise InputError(f"training requires positive and negative texts, got no {missing[0]} text")
    if method == "fitted":
        require_module("scipy")
    elif start:
        raise InputError(f"a start lexicon requires method 'fitted', got method {method!r}")


def _estimate_from_counts(
    text_features: Sequence[TextFeatures], labels: Sequence[str], entry_names: list[str], overlap: bool
) -> Lexicon:
    """Estimate each entry's P(negative) from its add-one smoothed text count in each class.

    A match also counts for its base entry. The scoring rule assumes equal class priors, so the counts are
    rescaled to give both classes the same total.
    """
    known_names = set(entry_names)
    matcher = LexiconMatcher(entry_names)
    text_counts: dict[str, Counter[str]] = {label: Counter() for label in POLAR_LABELS}
    match_totals = dict.fromkeys(text_counts, 0)
    for features, label in zip(track_progress(text_features, "Counting"), labels, strict=True):
        if label in POLAR_LABELS:
            matches = matcher.find_matches(features.terms, overlap)
            matched_names = [entry_names[entry_index] for entry_index, flipped in matches if not flipped]
            text_counts[label].update(known_names & {*matched_names, *map(get_base_entry, matched_names)})
            match_totals[label] += len(matched_names)
    mean_total = sum(match_totals.values()) / 2
    entries = {}
    for name in text_counts["positive"] + text_counts["negative"]:
        positive_count, negative_count = (
            text_counts[label][name] * mean_total / max(match_totals[label], 1) + 1 for label in POLAR_LABELS
        )
        entries[name] = Entry(round(negative_count / (positive_count + negative_count), 6), note=TRAINED_NOTE)
    return Lexicon(entries, Settings(overlap=overlap))
