"""Sentiment classification with a human-readable lexicon."""

lazy from tnorm.classify.classifier import Classifier, Evidence, Explained, Result, classify
lazy from tnorm.classify.evaluation.html_report import write_report
lazy from tnorm.classify.evaluation.metrics import Evaluation, Stage, evaluate
lazy from tnorm.classify.labelled import Example
lazy from tnorm.classify.learning.trainer import train
lazy from tnorm.classify.lexicon.entry import Entry
lazy from tnorm.classify.lexicon.lexicon import Lexicon
lazy from tnorm.classify.lexicon.serialization import read_entries
lazy from tnorm.classify.lexicon.settings import Settings

__all__ = [
    "Classifier",
    "Entry",
    "Evaluation",
    "Evidence",
    "Example",
    "Explained",
    "Lexicon",
    "Result",
    "Settings",
    "Stage",
    "classify",
    "evaluate",
    "read_entries",
    "train",
    "write_report",
]
