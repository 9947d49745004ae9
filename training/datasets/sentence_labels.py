"""Joins the model-labelled spellings in `data/spellings.tsv` to their lines in the noisy corpora."""

import hashlib
import re
from collections.abc import Iterable

from tnorm.normalize.scoring import GoldPair
from tnorm.variants.casing import lower
from tnorm.variants.resources import read_resource_rows


def find_labelled_lines(lines: Iterable[str]) -> dict[str, list[GoldPair]]:
    """Map each of `lines` that has labels to its message."""
    labels = {digest: labels for digest, *labels in read_resource_rows("training", "spellings.tsv")}
    return {
        line: create_message(line, labels[digest])
        for line in lines
        if (digest := compute_digest(line)) in labels
    }


def compute_digest(text: str) -> str:
    """Return the key of `text` in the label files, which do not contain corpus text."""
    return hashlib.blake2b(text.encode(), digest_size=6).hexdigest()


def create_message(line: str, labels: list[str]) -> list[GoldPair]:
    """Apply `start:end:gold` labels to `line`.

    There is one pair for each space-separated field, or for each run of fields that a label spans. Its gold
    is empty if one of its labels is.
    """
    spans = [(int(start), int(end), gold) for start, end, gold in (label.split(":", 2) for label in labels)]
    message, field_start = [], 0
    for field_end in (match.start() for match in re.finditer(" |$", line)):
        if any(start < field_end < end for start, end, _ in spans):
            continue
        field_spans = [span for span in spans if field_start <= span[0] < field_end]
        source = line[field_start:field_end]
        target = lower(source)
        for start, end, gold in reversed(field_spans):
            target = target[: start - field_start] + gold + target[end - field_start :]
        is_labelled = all(gold for _, _, gold in field_spans)
        message.append(GoldPair(source, target if is_labelled else "", source.count(" ") + 1))
        field_start = field_end + 1
    return message
