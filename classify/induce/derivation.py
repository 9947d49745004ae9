"""Derives the antonym and the noun stem of polar adjectives in -lı ("with") and -sız ("without")."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from tnorm.classify.features.privative import DerivedAdjective, parse_derived_adjective
from tnorm.classify.labelled import Label
from tnorm.normalize import analyze, log_probability

_OPPOSITE_LABELS: dict[Label, Label] = {"positive": "negative", "negative": "positive"}
# A shorter stem is often a noun by coincidence.
_MIN_NOUN_LENGTH = 4


def derive_antonyms(polar_words: Mapping[str, Label]) -> dict[str, Label]:
    """Return the -sız form of each -lı adjective and the -lı form of each -sız one, with the opposite label.

    >>> derive_antonyms({"insaflı": "positive", "kusursuz": "positive", "deli": "negative"})
    {'insafsız': 'negative', 'kusurlu': 'negative'}
    """
    return _drop_conflicts(
        (adjective.antonym, _OPPOSITE_LABELS[label]) for adjective, label in _iterate_derivations(polar_words)
    )


def derive_nouns(polar_words: Mapping[str, Label]) -> dict[str, Label]:
    """Return the stem of each adjective, with the same label for -lı and the opposite label for -sız.

    >>> derive_nouns({"heyecansız": "negative", "kederli": "negative", "belli": "positive"})
    {'heyecan': 'positive', 'keder': 'negative'}
    """
    return _drop_conflicts(
        (adjective.stem, _OPPOSITE_LABELS[label] if adjective.is_privative else label)
        for adjective, label in _iterate_derivations(polar_words)
    )


def _iterate_derivations(polar_words: Mapping[str, Label]) -> Iterator[tuple[DerivedAdjective, Label]]:
    for word, label in polar_words.items():
        if (adjective := parse_derived_adjective(word)) and _is_true_derivation(adjective):
            yield adjective, label


def _is_true_derivation(adjective: DerivedAdjective) -> bool:
    """Return whether the suffix is real, and not part of the root as in `deli` and `belli`.

    The stem must be a noun of at least `_MIN_NOUN_LENGTH`, or else any known word if the antonym is attested.
    """
    if not (pos := analyze(adjective.stem).pos):
        return False
    is_long_noun = pos == "Noun" and len(adjective.stem) >= _MIN_NOUN_LENGTH
    return is_long_noun or log_probability(adjective.antonym) is not None


def _drop_conflicts(labelled_words: Iterable[tuple[str, Label]]) -> dict[str, Label]:
    """Return the words that have exactly one distinct label."""
    labels_by_word = defaultdict(set)
    for word, label in labelled_words:
        labels_by_word[word].add(label)
    return {word: labels.pop() for word, labels in labels_by_word.items() if len(labels) == 1}
