"""The tasks of the `normalize` and `noise` commands. Each implements `files.annotate.Task`."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from tnorm.normalize.files.table import CellValue
from tnorm.normalize.normalizer import Normalizer
from tnorm.normalize.results import Edit
from tnorm.normalize.util.terminal import GREEN, colorize_text, replace_spans


@dataclass(frozen=True)
class TransformText:
    """Applies `function` to each text. In a table, the added column is `<column>_<column_suffix>`."""

    function: Callable[[str], str]
    column_suffix: str

    def process_lines(self, lines: list[str]) -> Iterable[str]:
        return map(self.function, lines)

    def get_column_names(self, column: str) -> list[str]:
        return [f"{column}_{self.column_suffix}"]

    def compute_cells(self, texts: list[str]) -> list[list[CellValue]]:
        return [[self.function(text)] for text in texts]


@dataclass(frozen=True)
class Repair:
    """Normalizes each text. `explain` adds the edits as JSON; otherwise `color` shows them in green."""

    normalizer: Normalizer
    explain: bool = False
    color: bool = False

    def process_lines(self, lines: list[str]) -> Iterable[str]:
        if self.explain:
            return map(self._format_json_line, lines)
        if self.color:
            return map(self._format_colored_line, lines)
        return (chunk for _, chunk in self.normalizer.iterate_chunks(lines))

    def get_column_names(self, column: str) -> list[str]:
        return [f"{column}_normalized", "edits"] if self.explain else [f"{column}_normalized"]

    def compute_cells(self, texts: list[str]) -> list[list[CellValue]]:
        if not self.explain:
            return [[text] for text in self.normalizer.many(texts)]
        explanations = map(self.normalizer.explain, texts)
        return [[text, format_json(_convert_edits_to_dicts(edits))] for text, edits in explanations]

    def _format_json_line(self, line: str) -> str:
        text, edits = self.normalizer.explain(line.rstrip("\r\n"))
        return format_json({"text": text, "edits": _convert_edits_to_dicts(edits)}) + "\n"

    def _format_colored_line(self, line: str) -> str:
        edits = self.normalizer.explain(line).edits
        replacements = ((edit.start, edit.end, colorize_text(edit.after, GREEN)) for edit in edits)
        return replace_spans(line, replacements)


def format_json(value: object) -> str:
    """Serialize `value` on one line, without escaping non-ASCII characters."""
    return json.dumps(value, ensure_ascii=False)


def _convert_edits_to_dicts(edits: Iterable[Edit]) -> list[dict[str, object]]:
    return [edit._asdict() | {"confidence": round(edit.confidence, 4)} for edit in edits]
