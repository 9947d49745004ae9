"""Works out ahead of time the choices for likely forms, and learns what slips cost."""

import os
from collections import Counter
from collections.abc import Iterable
from functools import partial
from itertools import chain
from math import exp, log
from pathlib import Path

from tnorm.normalize.model_loader import Model
from tnorm.normalize.pipeline import Components, Pipeline
from tnorm.normalize.ranking.features import FormStatistics
from tnorm.normalize.ranking.precomputed import PrecomputedRow, as_rows, write_decided
from tnorm.normalize.tokenization.tokenizer import tokenize_chunks
from tnorm.normalize.tokenization.unicode_normalization import TURKISH_WORD_PATTERN
from tnorm.normalize.util.batching import iterate_batches
from tnorm.normalize.util.parallel import map_in_parallel
from tnorm.normalize.util.progress import track_progress
from tnorm.variants.alignment import EditOperation, find_edit_operations, get_default_cost
from tnorm.variants.casing import lower
from tnorm.variants.rewrite_rules import load_rewrite_rules
from training.common.serialization import write_json
from training.datasets.word_labels import FormStatisticsTable, generate_labelled_candidates

# Forms handed to a process at a time.
_SHARE = 20_000
_LETTER_RULES = ("diacritics", "typo", "vowels", "sound", "stretch")


def build_choices(model_directory: Path, forms: Iterable[str], usages: FormStatisticsTable) -> None:
    """For these forms, and for every form seen in noisy text."""
    every = sorted(filter(TURKISH_WORD_PATTERN.fullmatch, {*forms, *usages}))
    shares = list(iterate_batches([(typed, usages.get(typed, FormStatistics())) for typed in every], _SHARE))
    decided = map_in_parallel(partial(_decide, model_directory), shares, os.cpu_count() or 1)
    write_decided(
        model_directory, dict(chain.from_iterable(track_progress(decided, "Deciding", len(shares))))
    )


def _decide(
    model_directory: Path, forms: list[tuple[str, FormStatistics]]
) -> list[tuple[str, list[PrecomputedRow]]]:
    model = Model(model_directory)
    return [
        (
            typed,
            as_rows(
                typed,
                model.ranker.rank_candidates(
                    typed, *generate_labelled_candidates(model, typed, usage.label), usage
                ),
            ),
        )
        for typed, usage in forms
    ]


def repair_corpus(model_directory: Path, lines: Iterable[str]) -> tuple[list[str], Counter[tuple[str, str]]]:
    """The repaired lines, and how often each word was typed each way by the rules for single letters."""
    pipeline, repaired = Pipeline(Components(Model(model_directory))), []
    typings: Counter[tuple[str, str]] = Counter()
    for line in track_progress(lines, "Repairing"):
        for parts in tokenize_chunks(line):
            hypotheses = pipeline.decode_chunk(parts).hypotheses
            typings.update(
                (r.text, r.source) for r in hypotheses if r.rule in _LETTER_RULES and r.source.islower()
            )
            parts[1::2] = [hypothesis.output for hypothesis in hypotheses]
            repaired.append("".join(parts))
    return repaired, typings


def write_costs(model_directory: Path, typings: Counter[tuple[str, str]], counts: Counter[str]) -> None:
    """Each slip's rate over the uses of the letters that it befalls, drawn towards the rule table's."""
    found: Counter[EditOperation] = Counter()
    for (word, typed), number in typings.items():
        for slip in find_edit_operations(lower(typed), word) if typed.isalpha() else ():
            found[slip] += number
    chances: Counter[str] = Counter()
    for word, number in counts.items():
        for letters in (*word, *map(str.__add__, word, word[1:], strict=False)):
            chances[letters] += number
    costs = {rewrite.operation: rewrite.cost for rewrite in load_rewrite_rules()}
    for slip, number in found.items():
        rule, typed, wanted = slip
        # An added letter may come in any word, and a doubled one is lost only where it is doubled.
        uses = (
            chances[wanted * 2 if rule == "single" else wanted or typed * (rule in ("stretch", "doubled"))]
            or counts.total()
        )
        costs[slip] = -log((number + 1) / (uses + exp(get_default_cost(slip))))
    write_json(
        model_directory / "costs.json", {slip.model_key: round(cost, 1) for slip, cost in costs.items()}
    )
