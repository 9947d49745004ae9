"""Rule-based sentence boundary detection."""

import re

from tnorm.normalize.document.boundaries import END, get_separator_boundary
from tnorm.normalize.document.hypothesis import Hypothesis
from tnorm.variants.casing import CaseShape
from tnorm.variants.resources import read_resource_rows

_ABBREVIATIONS = frozenset(read_resource_rows("tnorm.normalize", "abbreviations.tsv")[0][0].split())
# Punctuation before a closing quote, bracket or comma does not match, because the sentence may continue.
_SENTENCE_END_PATTERN = re.compile(r".*[.!?…][^\"”)'’,]*")


def is_sentence_end(hypotheses: list[Hypothesis], segments: list[str], index: int) -> bool:
    """Whether the separator after the token at `index` ends a sentence."""
    separator, hypothesis = segments[2 * index + 2], hypotheses[index]
    if separator == " " or not _SENTENCE_END_PATTERN.fullmatch(separator):
        return False
    # Ordinals, initials and abbreviations are written with a period.
    takes_period = (
        hypothesis.kind == "number" or len(hypothesis.text) == 1 or hypothesis.text in _ABBREVIATIONS
    )
    return not (takes_period and separator.strip() == ".")


def find_sentence_starts(
    hypotheses: list[Hypothesis], segments: list[str], starts_sentence: bool
) -> set[int]:
    """Return the index of the first word of each sentence, skipping mentions, hashtags and emoticons.

    `starts_sentence` is whether the first token starts one. After an ambiguous boundary, such as a colon or
    an emoji, a word starts a sentence if it is typed in title case.
    """
    starts = set()
    for index, hypothesis in enumerate(hypotheses):
        if hypothesis.kind == "word" and (
            starts_sentence
            or (hypothesis.shape == CaseShape.TITLE and _follows_boundary(hypotheses, segments, index))
        ):
            starts.add(index)
        is_skipped = hypothesis.kind in ("hashtag", "mark") or hypothesis.source[0] == "@"
        starts_sentence = (starts_sentence and is_skipped) or is_sentence_end(hypotheses, segments, index)
    return starts


def _follows_boundary(hypotheses: list[Hypothesis], segments: list[str], index: int) -> bool:
    return get_separator_boundary(segments[2 * index]) == END or hypotheses[index - 1].kind == "mark"
