"""Scores any normalization function against token-aligned gold data, by MultiLexNorm's error reduction rate.

The function receives a whole message and returns plain text, so its output must be aligned with the gold
tokens. Texts are compared as sequences of segments, where a segment is an alphanumeric run or one other
non-space character. Spacing around punctuation is therefore ignored. A beam search finds the alignment with
the most correct tokens.
"""

import hashlib
import heapq
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib.metadata import PackageNotFoundError, version
from typing import NamedTuple

from tnorm.normalize.errors import InputError
from tnorm.normalize.files.text import FilePath, create_line_error, get_display_name, read_lines
from tnorm.variants.casing import lower

_SEGMENT_PATTERN = re.compile(r"[^\W_]+|\S")
_MAX_EXTRA_SEGMENTS = 4
"""A pair's output may have this many segments more than the longer of its raw and gold forms."""
_BEAM_WIDTH = 12
"""Partial alignments retained after each pair. A fixed width keeps the search time linear."""


class GoldPair(NamedTuple):
    """An input form and its gold normalization. Input tokens that merge into one word form one pair."""

    raw: str
    gold: str
    tokens: int = 1
    """The number of input tokens in `raw`."""


class AlignedPair(NamedTuple):
    """A pair and the output aligned with it. Each text is its segments joined by spaces."""

    raw: str
    gold: str
    output: str
    token_count: int


class Metrics(NamedTuple):
    """Percentages, each None if its denominator is 0. The field names are the keys of the JSON output."""

    err: float | None
    """Error reduction rate: (errors in the input - errors in the output) / errors in the input."""
    word_accuracy: float | None
    """Words whose output equals the gold form, out of all words."""
    right_words_broken: float | None
    """Words whose output differs from the gold form, out of the words that were correct in the input."""


class NormalizationScore(NamedTuple):
    """Case-insensitive and case-sensitive metrics."""

    caseless: Metrics
    cased: Metrics
    signature: str
    """The code version, the settings and a digest of the gold data."""
    alignment: tuple[AlignedPair, ...]
    """The case-insensitive alignment of all messages."""

    @property
    def errors(self) -> list[AlignedPair]:
        """The aligned pairs whose output differs from the gold form."""
        return [pair for pair in self.alignment if pair.output != pair.gold]

    def as_dict(self) -> dict[str, object]:
        """Return the metrics and the signature in JSON-serializable form."""
        return {
            "caseless": self.caseless._asdict(),
            "cased": self.cased._asdict(),
            "signature": self.signature,
        }


def read_gold(path: FilePath, encoding: str | None = None) -> list[list[GoldPair]]:
    """Read the messages of a `.norm` file: one `raw<TAB>gold` line per token, and a blank line per message.

    A space in `gold` splits the token. An empty `gold` merges the token into the previous one.
    """
    messages: list[list[GoldPair]] = [[]]
    for line_number, line in enumerate(read_lines(path, encoding), 1):
        cells, message = [cell.strip() for cell in line.split("\t")], messages[-1]
        if not any(cells):
            messages.append([])
        elif len(cells) != 2 or not cells[0]:
            raise create_line_error(path, line_number, "expected a token, one tab and its correct spelling")
        elif message and not cells[1]:
            raw, gold, token_count = message[-1]
            message[-1] = GoldPair(f"{raw} {cells[0]}", gold, token_count + 1)
        else:
            message.append(GoldPair(cells[0], cells[1]))
    if not any(messages):
        raise InputError(f"{get_display_name(path)}: no tokens to score")
    return [message for message in messages if message]


def get_source_text(message: Sequence[GoldPair]) -> str:
    """Return the input text of `message`: its raw forms joined by spaces."""
    return " ".join(pair.raw for pair in message)


def score(
    gold: Sequence[Sequence[GoldPair]],
    normalize: Callable[[str], str],
    settings: Mapping[str, object] | None = None,
) -> NormalizationScore:
    """Call `normalize` once per message of `gold`, and score its output. `settings` go in the signature.

    >>> gold = [[GoldPair("cok", "çok"), GoldPair("gzl", "güzel"), GoldPair("film", "film")]]
    >>> result = score(gold, lambda line: line.replace("cok", "çok"))
    >>> result.caseless
    Metrics(err=50.0, word_accuracy=66.67, right_words_broken=0.0)
    >>> result.errors
    [AlignedPair(raw='gzl', gold='güzel', output='gzl', token_count=1)]
    """
    outputs = [(message, normalize(get_source_text(message))) for message in gold]
    caseless = [pair for message, output in outputs for pair in align_output(message, output)]
    cased = [pair for message, output in outputs for pair in align_output(message, output, cased=True)]
    signature = _format_signature(gold, settings or {})
    return NormalizationScore(_compute_metrics(caseless), _compute_metrics(cased), signature, tuple(caseless))


def _format_signature(gold: Sequence[Sequence[GoldPair]], settings: Mapping[str, object]) -> str:
    digest = hashlib.sha256(repr([list(map(tuple, message)) for message in gold]).encode()).hexdigest()
    fields = {"tnorm": get_code_version(), **settings, "gold": digest[:8]}
    return "|".join(f"{name}:{value}" for name, value in fields.items())


def get_code_version() -> str:
    """Return the version of the installed distribution, or "uninstalled" if there is none."""
    try:
        return version("tnorm-tr")
    except PackageNotFoundError:
        return "uninstalled"


def _compute_metrics(alignment: Sequence[AlignedPair]) -> Metrics:
    """`err` counts all tokens. The other metrics count only words, which are pairs that contain a letter."""
    input_error_count = sum(pair.token_count for pair in alignment if pair.raw != pair.gold)
    output_error_count = sum(pair.token_count for pair in alignment if pair.output != pair.gold)
    words = [pair for pair in alignment if any(map(str.isalpha, pair.raw))]
    correct_inputs = [pair for pair in words if pair.raw == pair.gold]
    return Metrics(
        _compute_percentage(input_error_count - output_error_count, input_error_count),
        _compute_percentage(sum(pair.output == pair.gold for pair in words), len(words)),
        _compute_percentage(sum(pair.output != pair.gold for pair in correct_inputs), len(correct_inputs)),
    )


def _compute_percentage(numerator: int, denominator: int) -> float | None:
    return round(100 * numerator / denominator, 2) if denominator else None


class _PartialAlignment(NamedTuple):
    """An alignment of a prefix of the message, as a linked list from its last pair to its first."""

    score: tuple[int, int, int]
    """Compared in order: correct tokens, unchanged pairs, and similarity of the other outputs to `raw`."""
    end: int
    """The number of output segments consumed."""
    last_pair: AlignedPair | None = None
    parent: _PartialAlignment | None = None


def align_output(message: Sequence[GoldPair], output: str, cased: bool = False) -> list[AlignedPair]:
    """Partition the segments of `output` into one consecutive, possibly empty, span per pair of `message`."""
    segments = _split_segments(output, cased)
    beam = [_PartialAlignment((0, 0, 0), 0)]
    for index, pair in enumerate(message):
        raw, gold = _split_segments(pair.raw, cased), _split_segments(pair.gold, cased)
        unaligned_pair = AlignedPair(" ".join(raw), " ".join(gold), "", pair.tokens)
        max_span_length = max(len(raw), len(gold)) + _MAX_EXTRA_SEGMENTS
        is_last_pair = index == len(message) - 1  # The last pair consumes all remaining segments.
        beam = _prune_beam(
            _extend_alignment(partial, unaligned_pair, segments, end)
            for partial in beam
            for end in (
                [len(segments)]
                if is_last_pair
                else range(partial.end, min(partial.end + max_span_length, len(segments)) + 1)
            )
        )
    aligned_pairs, node = [], beam[0]
    while node.last_pair and node.parent:
        aligned_pairs.append(node.last_pair)
        node = node.parent
    return aligned_pairs[::-1]


def _split_segments(text: str, cased: bool) -> list[str]:
    text = unicodedata.normalize("NFC", text).replace("’", "'")
    return _SEGMENT_PATTERN.findall(text if cased else lower(text).replace("\N{COMBINING DOT ABOVE}", ""))


def _extend_alignment(
    parent: _PartialAlignment, pair: AlignedPair, segments: list[str], end: int
) -> _PartialAlignment:
    """Return `parent` extended by aligning `segments[parent.end : end]` with `pair`."""
    correct_count, unchanged_count, similarity = parent.score
    output = " ".join(segments[parent.end : end])
    if output == pair.gold:
        correct_count += pair.token_count
    elif output == pair.raw:
        unchanged_count += 1
    else:
        similarity += _compute_similarity(output.replace(" ", ""), pair.raw.replace(" ", ""))
    aligned_pair = AlignedPair(pair.raw, pair.gold, output, pair.token_count)
    return _PartialAlignment((correct_count, unchanged_count, similarity), end, aligned_pair, parent)


def _compute_similarity(output: str, raw: str) -> int:
    """Return the count of distinct shared characters minus the difference in length.

    This is the tie-breaker that decides which pair an inserted segment is assigned to.
    """
    return len(set(output).intersection(raw)) - abs(len(output) - len(raw))


def _prune_beam(partials: Iterable[_PartialAlignment]) -> list[_PartialAlignment]:
    """Keep the best alignment for each `end`, and return the `_BEAM_WIDTH` best of those, best first."""
    best_by_end: dict[int, _PartialAlignment] = {}
    for partial in partials:
        if partial.end not in best_by_end or partial.score > best_by_end[partial.end].score:
            best_by_end[partial.end] = partial
    return heapq.nlargest(_BEAM_WIDTH, best_by_end.values(), key=lambda partial: partial.score)
