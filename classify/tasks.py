"""Formats the output of `tnorm classify` for lines of text and for table cells."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from tnorm.classify.classifier import Classifier, Evidence, Result
from tnorm.normalize.files.table import CellValue
from tnorm.normalize.tasks import format_json
from tnorm.normalize.util.terminal import GREEN, RED, YELLOW, colorize_text, replace_spans

_LABEL_COLORS = {"positive": GREEN, "negative": RED}
# Evidence is highlighted only if its weight exceeds this fraction of the largest weight in the text.
_MIN_HIGHLIGHT_RATIO = 0.25


@dataclass(frozen=True)
class Classify:
    """The `annotate` task that outputs a label and a probability for each text.

    `explain` adds the evidence as JSON. Otherwise `color` highlights the evidence in lines of text.
    """

    classifier: Classifier
    explain: bool = False
    color: bool = False

    def process_lines(self, lines: list[str]) -> Iterator[str]:
        """Yield one output line per input line. Except in JSON, it keeps the input's line ending."""
        texts = [line.rstrip("\r\n") for line in lines]
        if self.explain:
            return map(self._format_json_line, texts)
        if self.color:
            rows = map(self._format_colored_row, texts)
        else:
            rows = map(_format_row, self.classifier.many(texts))
        return (
            row + (line[len(text) :] if line.endswith("\n") else "\n")
            for row, line, text in zip(rows, lines, texts, strict=True)
        )

    def get_column_names(self, column: str) -> list[str]:
        """Return the names of the added columns."""
        return ["label", "probability", "evidence"] if self.explain else ["label", "probability"]

    def compute_cells(self, texts: list[str]) -> list[list[CellValue]]:
        """Return the added cells for each text."""
        if not self.explain:
            return [[result.label, result.probability] for result in self.classifier.many(texts)]
        return [
            [label, probability, format_json(_serialize_evidence(evidence))]
            for label, probability, evidence in map(self.classifier.explain, texts)
        ]

    def _format_json_line(self, text: str) -> str:
        label, probability, evidence = self.classifier.explain(text)
        record = {"label": label, "probability": round(probability, 4), "text": text}
        return format_json(record | {"evidence": _serialize_evidence(evidence)}) + "\n"

    def _format_colored_row(self, text: str) -> str:
        label, probability, evidence = self.classifier.explain(text)
        colored_label = colorize_text(label, _LABEL_COLORS.get(label, YELLOW))
        return f"{colored_label}\t{probability:.4f}\t{_highlight_evidence(text, evidence)}"


def _format_row(result: Result) -> str:
    return f"{result.label}\t{result.probability:.4f}\t{result.text}"


def _serialize_evidence(evidence: Iterable[Evidence]) -> list[dict[str, object]]:
    return [item._asdict() | {"weight": round(item.weight, 4)} for item in evidence]


def _highlight_evidence(text: str, evidence: Iterable[Evidence]) -> str:
    """Color the spans with the largest absolute weights. Of two overlapping spans, the larger weight wins."""
    ranked = sorted(evidence, key=lambda item: -abs(item.weight))
    covered_offsets: set[int] = set()
    replacements = []
    for item in ranked:
        offsets = range(item.start, item.end)
        is_strong = abs(item.weight) > _MIN_HIGHLIGHT_RATIO * abs(ranked[0].weight)
        if is_strong and covered_offsets.isdisjoint(offsets):
            covered_offsets.update(offsets)
            color = GREEN if item.weight > 0 else RED
            replacements.append((item.start, item.end, colorize_text(text[item.start : item.end], color)))
    return replace_spans(text, sorted(replacements))
