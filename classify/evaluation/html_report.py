"""Renders an `Evaluation` as one self-contained HTML page."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from html import escape
from importlib.resources import files
from itertools import pairwise
from string import Template

lazy import numpy as np

from tnorm.classify.classifier import Evidence
from tnorm.classify.evaluation.metrics import (
    Evaluation,
    Outcome,
    Stage,
    compute_balanced_accuracy,
)
from tnorm.classify.evaluation.svg_chart import Bar, render_bar_chart
from tnorm.classify.lexicon.entry_syntax import BOUNDARY, WILDCARD
from tnorm.normalize.files import FilePath, atomic_write
from tnorm.normalize.util.optional_dependencies import require_module
from tnorm.variants.casing import lower

_TEMPLATE = files("tnorm.classify") / "data" / "report.html"
_BOOTSTRAP_SAMPLE_COUNT = 1000
_MAX_TABLE_ROWS = 15
_MAX_ERROR_SAMPLES = 12
_MAX_EVIDENCE_PER_ERROR = 6
_MAX_TEXT_LENGTH = 1500


def write_report(evaluation: Evaluation, path: FilePath, title: str = "Evaluation") -> None:
    """Write the report to `path`. The page has no scripts and loads no external resources."""
    require_module("numpy")
    sections = [
        _render_section("Stage by stage", _render_charts(evaluation) + _render_table(evaluation.table())),
        _render_section("Repairs that rescued the most texts", _render_coverage_gains(evaluation)),
        _render_section("Commonest words in texts still unassigned", _render_unassigned_words(evaluation)),
    ]
    last_stage = evaluation.stages[-1]
    if last_stage.confusion:
        sections.insert(1, _render_section("Confusion matrix", _render_confusion_matrix(last_stage)))
        sections.append(_render_section("Sample errors", _render_error_samples(evaluation)))
    summary = evaluation.as_dict()
    page = Template(_TEMPLATE.read_text("utf-8")).substitute(
        title=escape(title),
        text_count=f"{summary['texts']:,}",
        scored_count=f"{summary['scored']:,}",
        body="".join(sections),
    )
    with atomic_write(path) as file:
        file.write(page)


def _render_section(heading: str, body: str) -> str:
    return f"<section><h2>{heading}</h2>\n{body or '<p>None.</p>'}</section>\n"


def _render_table(rows: Sequence[Sequence[object]]) -> str:
    """Render `rows`, of which the first is the header. Return "" if there are no data rows."""
    header, *data_rows = rows
    if not data_rows:
        return ""
    body = _render_row(header, "th") + "".join(_render_row(row, "td") for row in data_rows)
    return f'<div class="wide"><table>{body}</table></div>'


def _render_row(row: Sequence[object], cell_tag: str) -> str:
    cells = "".join(f"<{cell_tag}>{escape(str(cell))}</{cell_tag}>" for cell in row)
    return f"<tr>{cells}</tr>\n"


def _render_charts(evaluation: Evaluation) -> str:
    stages, text_count = evaluation.stages, len(evaluation.outcomes)
    if not text_count:
        return ""
    unassigned_bars = [_create_unassigned_bar(stage, text_count) for stage in stages]
    charts = render_bar_chart("Unassigned texts", "unassigned", unassigned_bars)
    if stages[-1].confusion:
        accuracy_bars = [_create_accuracy_bar(stage) for stage in stages]
        charts += render_bar_chart("Balanced accuracy", "accuracy", accuracy_bars, max_value=1)
    return f'<div class="charts">{charts}</div><p class="note">Whiskers are 95% bootstrap intervals.</p>'


def _create_unassigned_bar(stage: Stage, text_count: int) -> Bar:
    counts = {"unassigned": stage.unassigned, "assigned": text_count - stage.unassigned}
    return _bootstrap_metric(stage.stage, counts, lambda sample: sample["unassigned"] / text_count)


def _create_accuracy_bar(stage: Stage) -> Bar:
    counts = {
        (true_label, predicted_label): count
        for true_label, row in stage.confusion.items()
        for predicted_label, count in row.items()
    }
    return _bootstrap_metric(stage.stage, counts, compute_balanced_accuracy)


def _bootstrap_metric[K](name: str, counts: dict[K, int], metric: Callable[[dict[K, int]], float]) -> Bar:
    """Return `metric(counts)` with its 95% interval. Each bootstrap sample is a multinomial draw."""
    total = sum(counts.values())
    probabilities = [count / total for count in counts.values()]
    samples = np.random.default_rng(0).multinomial(total, probabilities, _BOOTSTRAP_SAMPLE_COUNT)
    values = [metric(dict(zip(counts, sample, strict=True))) for sample in samples.tolist()]
    return Bar(name, metric(counts), *np.quantile(values, (0.025, 0.975)).tolist())


def _render_confusion_matrix(stage: Stage) -> str:
    columns = [*dict.fromkeys(["positive", *stage.confusion, "negative"]), "unassigned"]
    columns += {label for row in stage.confusion.values() for label in row} - set(columns)
    rows = [
        [true_label, *(row.get(label, 0) for label in columns)] for true_label, row in stage.confusion.items()
    ]
    return _render_table([["true label", *(f"given {label}" for label in columns)], *rows])


def _render_coverage_gains(evaluation: Evaluation) -> str:
    """Count (input form, entry) pairs in the texts that the last stage assigns and the raw one does not."""
    counts: Counter[tuple[str, str]] = Counter()
    for outcome in evaluation.outcomes:
        if outcome.is_newly_assigned(0, -1):
            pairs = dict.fromkeys(
                (lower(outcome.text[item.start : item.end]), item.entry)
                for item in evaluation.classifier.explain(outcome.text).evidence
                # An entry with a boundary or a wildcard would duplicate the row of its word.
                if {BOUNDARY, WILDCARD}.isdisjoint(item.entry.split(" "))
            )
            counts.update((input_form, entry) for input_form, entry in pairs if input_form != entry)
    rows = [[*pair, count] for pair, count in counts.most_common(_MAX_TABLE_ROWS)]
    return _render_table([["typed", "entry", "texts"], *rows])


def _render_unassigned_words(evaluation: Evaluation) -> str:
    counts: Counter[str] = Counter()
    for outcome in evaluation.outcomes:
        if outcome.predictions[-1] == "unassigned":
            words = evaluation.classifier.extractor.get_words(outcome.text)
            counts.update(list(dict.fromkeys(word.text for word in words if word.kind == "word")))
    return _render_table([["word", "texts"], *counts.most_common(_MAX_TABLE_ROWS)])


def _render_error_samples(evaluation: Evaluation) -> str:
    errors = [
        outcome
        for outcome in evaluation.outcomes
        if outcome.true_label and outcome.predictions[-1] not in (outcome.true_label, "unassigned")
    ]
    sample = random.Random(0).sample(errors, min(len(errors), _MAX_ERROR_SAMPLES))
    return "".join(
        _render_error(outcome, evaluation.classifier.explain(outcome.text).evidence) for outcome in sample
    )


def _render_error(outcome: Outcome, evidence: Iterable[Evidence]) -> str:
    top_evidence = sorted(evidence, key=lambda item: -abs(item.weight))[:_MAX_EVIDENCE_PER_ERROR]
    text = outcome.text[:_MAX_TEXT_LENGTH] + ("…" if len(outcome.text) > _MAX_TEXT_LENGTH else "")
    entries = " ".join(
        _render_highlight(f"{'not ' if item.flipped else ''}{item.entry} {item.weight:+.2f}", item.weight)
        for item in top_evidence
    )
    return (
        f'<article><p class="note">{outcome.true_label}, given {outcome.predictions[-1]}</p>'
        f'<p lang="tr">{_render_highlighted_text(text, top_evidence)}</p>'
        f'<p class="reasons">{entries}</p></article>\n'
    )


def _render_highlighted_text(text: str, evidence: Sequence[Evidence]) -> str:
    """Highlight each segment of `text` by the summed weight of the evidence that covers it."""
    offsets = sorted({0, len(text), *(offset for item in evidence for offset in (item.start, item.end))})
    return "".join(
        _render_highlight(
            text[start:end], sum(item.weight for item in evidence if item.start <= start < item.end)
        )
        for start, end in pairwise(offsets)
    )


def _render_highlight(text: str, weight: float) -> str:
    if not (weight and text):
        return escape(text)
    return f'<mark class="{"positive" if weight > 0 else "negative"}">{escape(text)}</mark>'
