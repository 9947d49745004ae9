"""Decodes labelled messages and aligns each decoded token with its gold spelling."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from tnorm.normalize.decoding.decoder import CandidateScores
from tnorm.normalize.document.hypothesis import Hypothesis
from tnorm.normalize.pipeline import Pipeline
from tnorm.normalize.scoring import GoldPair, get_source_text
from tnorm.normalize.tokenization.tokenizer import tokenize_text

type Message = Sequence[GoldPair]


class TrainingSet(NamedTuple):
    messages: Sequence[Message]
    weight: float
    """The sample weight of each token."""
    capitalizes_sentences: bool = True
    """If false, a capital on the first word of a gold sentence marks a name."""
    is_proofread: bool = True
    """If false, the gold spellings keep the typos of the text that they were made from."""


class DecodedMessage(NamedTuple):
    segments: list[str]
    hypotheses: list[Hypothesis]
    scores: CandidateScores
    gold_tokens: list[str | None]
    """`None` for a token that could not be aligned."""


def decode_message(pipeline: Pipeline, message: Message) -> DecodedMessage:
    chunk = pipeline.decode_chunk(tokenize_text(get_source_text(message)))
    gold_by_span = align_gold_tokens(message)
    gold_tokens = [gold_by_span.get(span) for span in compute_token_spans(chunk.segments)]
    return DecodedMessage(chunk.segments, chunk.hypotheses, chunk.scores, gold_tokens)


def align_gold_tokens(message: Message) -> dict[tuple[int, int], str]:
    """Map the (start, end) span of each source token, or run of merged tokens, to its gold spelling."""
    gold_by_span: dict[tuple[int, int], str] = {}
    offset = 0
    for pair in message:
        spans, gold_tokens = (
            compute_token_spans(tokenize_text(pair.raw), offset),
            tokenize_text(pair.gold)[1::2],
        )
        if len(spans) == len(gold_tokens):
            gold_by_span |= dict(zip(spans, gold_tokens, strict=True))
        elif spans and gold_tokens and len(spans) in (1, pair.tokens):
            gold_by_span[spans[0][0], spans[-1][1]] = " ".join(gold_tokens)
        offset += len(pair.raw) + 1
    return gold_by_span


def compute_token_spans(segments: list[str], offset: int = 0) -> list[tuple[int, int]]:
    offsets = list(accumulate(map(len, segments), initial=offset))
    return list(zip(offsets[1::2], offsets[2::2], strict=False))
