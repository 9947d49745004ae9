"""Writes the analyzer's tables, and estimates root probabilities, suffix transitions and root weights."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import count, pairwise
from math import log
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from tnorm.normalize.morphology.analyzer import PROPER_NOUN_POS, Analysis, MorphologicalAnalyzer
from tnorm.normalize.morphology.parse_ranking import create_parse, extract_root_features
from tnorm.normalize.scoring import GoldPair
from tnorm.normalize.util.trie_table import TrieTable, read_json
from tnorm.variants.casing import lower
from tnorm.variants.orthography import fold
from training.common.conditional_logit import RankingInstance, fit_conditional_logit
from training.common.serialization import write_json
from training.morphology.automaton import Grammar, State

type Lemma = tuple[str, str]
"""A root and its part of speech."""

_EM_ITERATIONS = 6
# Added to the count of every root and transition.
_SMOOTHING = 0.05
_INITIAL_TRANSITION_LOGP = -3.0
_DEFAULT_CAPITALIZED_FRACTION = 0.1


class _Event(NamedTuple):
    """One factor of an analysis's probability: a (part of speech, root) or a (previous tag, tag)."""

    is_transition: bool
    context: str
    outcome: str


def write_grammar(
    model_directory: Path, grammar: Grammar, lemma_counts: Mapping[Lemma, float] | None = None
) -> None:
    """Without `lemma_counts`, all roots are equally likely, and so are all suffix transitions."""
    lemma_counts = lemma_counts or {}
    total = sum(lemma_counts.values()) if lemma_counts else 1
    stem_rows = defaultdict(list)
    for surface, root, pos, state in grammar.stems:
        logp = log((lemma_counts.get((root, pos), 0) + _SMOOTHING) / total)
        stem_rows[fold(surface)].append(
            f"{surface} {root if root != surface else ''} {pos} {state} {logp:.1f}"
        )
    TrieTable.write(model_directory / "stems", {key: "\t".join(rows) for key, rows in stem_rows.items()})
    state_rows = {str(index): _serialize_state(state, grammar) for index, state in enumerate(grammar.states)}
    TrieTable.write(model_directory / "states", state_rows)
    if not lemma_counts:
        tags = {stem.pos for stem in grammar.stems}
        tags |= {tag for state in grammar.states for _, tag, _ in state.arcs}
        write_json(model_directory / "suffixes.json", {tag: {} for tag in tags})


def _serialize_state(state: State, grammar: Grammar) -> str:
    """Encode each arc as `lookaheads surface tag next_state`. A final state also has the row `,`.

    The lookaheads are the first two folded letters of every input that can take the arc.
    """
    rows = [","] if state.is_final else []
    for surface, tag, next_id in state.arcs:
        next_state = grammar.states[next_id]
        continuations = [arc[0] for arc in next_state.arcs] + ([""] if next_state.is_final else [])
        if lookaheads := sorted({fold(surface + continuation)[:2] for continuation in continuations}):
            rows.append(f"{','.join(lookaheads)} {surface} {tag} {next_id}")
    return "\t".join(rows)


def estimate_morphology(
    model_directory: Path,
    grammar: Grammar,
    word_counts: Counter[str],
    capitalized_fractions: Mapping[str, float],
) -> None:
    """Estimate root and transition probabilities by expectation maximization over each word's analyses."""
    analyzer = MorphologicalAnalyzer(model_directory)
    # The matrix has one row per analysis and one column per event.
    event_columns: dict[_Event, int] = defaultdict(count().__next__)
    columns: list[int] = []
    casing_logps: list[float] = []
    row_offsets, first_rows, analysis_counts, token_counts = [0], [], [], []
    for word, word_count in word_counts.items():
        if analyses := analyzer.analyze_word(word):
            first_rows.append(len(casing_logps))
            analysis_counts.append(len(analyses))
            token_counts.append(word_count)
            fraction = capitalized_fractions.get(word, _DEFAULT_CAPITALIZED_FRACTION)
            for analysis in analyses:
                columns += [event_columns[event] for event in _iterate_events(analysis)]
                row_offsets.append(len(columns))
                is_name = analysis.stem.pos in PROPER_NOUN_POS
                casing_logps.append(log(fraction + 0.001 if is_name else 1.05 - fraction))
    matrix = csr_array((np.ones(len(columns)), columns, row_offsets))
    events = list(event_columns)
    # All roots form one distribution. Transitions form one for each previous tag.
    distribution_names = [f"after {event.context}" if event.is_transition else "" for event in events]
    distribution_ids = np.unique(distribution_names, return_inverse=True)[1]
    logps = np.where([event.is_transition for event in events], _INITIAL_TRANSITION_LOGP, 0.0)
    row_counts = np.repeat(token_counts, analysis_counts)
    for _ in range(_EM_ITERATIONS):
        scores = matrix @ logps + casing_logps
        posteriors = np.exp(scores - np.repeat(np.logaddexp.reduceat(scores, first_rows), analysis_counts))
        # Counts are damped, because the model is applied to rare words, which differ from frequent ones.
        expected_counts = matrix.T @ (posteriors * np.sqrt(row_counts)) + _SMOOTHING
        logps = np.log(expected_counts / np.bincount(distribution_ids, expected_counts)[distribution_ids])

    transitions: dict[str, dict[str, float]] = {
        tag: {} for tag in read_json(model_directory / "suffixes.json")
    }
    lemma_counts = {}
    for event, event_count, logp in zip(events, matrix.T @ (posteriors * row_counts), logps, strict=True):
        if event.is_transition:
            transitions[event.context][event.outcome] = round(float(logp), 2)
        else:
            lemma_counts[event.outcome, event.context] = float(event_count)
    write_grammar(model_directory, grammar, lemma_counts)
    write_json(model_directory / "suffixes.json", transitions)


def _iterate_events(analysis: Analysis) -> Iterator[_Event]:
    stem = analysis.stem
    yield _Event(False, stem.pos, stem.root)
    # The empty tag is the end of the word.
    for previous_tag, tag in pairwise([stem.pos, *(tag for _, tag in analysis.suffixes), ""]):
        yield _Event(True, previous_tag, tag)


def fit_root_weights(model_directory: Path, messages: list[list[GoldPair]]) -> None:
    """Fit the weights of `rank_parses` to the (word, lemma) pairs of a treebank."""
    analyzer = MorphologicalAnalyzer(model_directory)
    pair_counts = Counter((lower(pair.raw), lower(pair.gold)) for message in messages for pair in message)
    instances = []
    for (word, lemma), pair_count in pair_counts.items():
        analyses = analyzer.analyze_word(word) if word.isalpha() else []
        best_by_stem = {analysis.stem: analysis for analysis in reversed(analyses)}
        analyses = sorted(best_by_stem.values(), reverse=True)
        correct = [
            analysis for analysis in analyses if lemma in (analysis.stem.root, create_parse(analysis).root)
        ]
        incorrect = [analysis for analysis in analyses if analysis not in correct]
        if correct and incorrect:
            options = [extract_root_features(analysis) for analysis in [correct[0], *incorrect]]
            instances.append(RankingInstance(options, gold_index=0, weight=pair_count**0.5))
    write_json(model_directory / "roots.json", fit_conditional_logit(instances, {"logp": 1}))
