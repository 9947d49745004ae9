"""Helper functions for the classifier's tests."""

from pathlib import Path

from tnorm.classify import Classifier, Entry, Lexicon, Settings
from tnorm.classify.lexicon.entry_syntax import canonicalize_entry

CASES_DIRECTORY = Path(__file__).parents[1] / "cases"


def read_cases(name):
    return [line.split("\t") for line in (CASES_DIRECTORY / name).read_text("utf-8").splitlines()[1:]]


def create_classifier(entries, settings=None, **options):
    """`entries` maps each entry name to its P(negative)."""
    lexicon = Lexicon(
        {canonicalize_entry(name): Entry(p) for name, p in entries.items()}, settings or Settings()
    )
    return Classifier(lexicon, **options)


def list_matches(classifier, text):
    """Return `(entry, matched text)` for each match. A flipped entry has the prefix "-"."""
    return [
        (("-" if item.flipped else "") + item.entry, text[item.start : item.end])
        for item in classifier(text).evidence
    ]
