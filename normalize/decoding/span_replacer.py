"""Retokenizes text so that each number expression or user's phrase is one token, replaced as a whole."""

import re
from collections.abc import Mapping
from itertools import accumulate
from typing import NamedTuple

from tnorm.normalize.document.hypothesis import Hypothesis
from tnorm.normalize.tokenization.tokenizer import get_token_type, tokenize_text
from tnorm.variants.casing import CaseShape, lower


class SpanReplacement(NamedTuple):
    start: int
    end: int
    output: str
    rule: str


class PhraseMatcher:
    def __init__(self, replacements: Mapping[str, str]) -> None:
        """`replacements` maps lower-case phrases to their output, and must not be empty."""
        self._replacements = replacements
        longest_first = sorted(replacements, key=len, reverse=True)
        self._pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")

    def find_replacements(self, text: str) -> list[SpanReplacement]:
        return [
            SpanReplacement(match.start(), match.end(), self._replacements[match[0]], "user")
            for match in self._pattern.finditer(lower(text))
        ]


def replace_spans(
    segments: list[str], replacements: list[SpanReplacement]
) -> tuple[list[str], dict[int, Hypothesis]]:
    """Return the new segments, and the hypothesis of each replaced span by token index.

    A span is skipped if it overlaps an earlier one, or a part of a link, mention, hashtag or code.
    """
    text, atomic_spans = "".join(segments), _find_atomic_spans(segments)
    new_segments: list[str] = []
    hypotheses, offset = {}, 0
    for start, end, output, rule in sorted(replacements):
        if start < offset or any(_covers_part_of(start, end, *span) for span in atomic_spans):
            continue
        source = text[start:end]
        new_segments += [*tokenize_text(text[offset:start]), source]
        token_index = len(new_segments) // 2 - 1
        hypotheses[token_index] = Hypothesis(source, "word", CaseShape.LOWER, lower(output), output, rule)
        offset = end
    return new_segments + tokenize_text(text[offset:]), hypotheses


def _find_atomic_spans(segments: list[str]) -> list[tuple[int, int]]:
    """Return the (start, end) offsets of the tokens that are neither words nor numbers."""
    offsets = list(accumulate(map(len, segments)))
    return [
        (start, end)
        for start, end, token in zip(offsets[0::2], offsets[1::2], segments[1::2], strict=False)
        if not token.isalpha() and get_token_type(token) not in ("word", "number")
    ]


def _covers_part_of(start: int, end: int, token_start: int, token_end: int) -> bool:
    overlaps = token_start < end and start < token_end
    return overlaps and not (start <= token_start and token_end <= end)
