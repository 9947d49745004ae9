"""Compiles zeyrek's suffix graph to a minimal deterministic automaton whose arcs are suffixes."""

from collections import defaultdict
from typing import NamedTuple

from training.morphology.zeyrek_adapter import GraphState, SuffixGraph


class State(NamedTuple):
    is_final: bool
    arcs: tuple[tuple[str, str, int], ...]
    """The (surface form, suffix tag, next state) of each arc."""


class GrammarStem(NamedTuple):
    surface: str
    root: str
    pos: str
    state: int


class Grammar(NamedTuple):
    stems: list[GrammarStem]
    states: list[State]


def compile_grammar(graph: SuffixGraph) -> Grammar:
    start_states: dict[tuple[str, str, str], set[GraphState]] = defaultdict(set)
    for surface, root, pos, graph_state in graph.iterate_stems():
        start_states[surface, root, pos].add(graph_state)
    subset_ids: dict[frozenset[GraphState], int] = {}
    start_ids = {
        stem: subset_ids.setdefault(frozenset(start_states[stem]), len(subset_ids))
        for stem in sorted(start_states)
    }
    minimal_ids, states = _minimize_automaton(_determinize_graph(graph, subset_ids))
    return Grammar(
        [GrammarStem(*stem, minimal_ids[state_id]) for stem, state_id in start_ids.items()], states
    )


def _determinize_graph(graph: SuffixGraph, subset_ids: dict[frozenset[GraphState], int]) -> list[State]:
    """Subset construction. `subset_ids` holds the start subsets, and is extended with the reachable ones."""
    queue, states = list(subset_ids), []
    for subset in queue:
        successors: dict[tuple[str, str], set[GraphState]] = defaultdict(set)
        for graph_state in subset:
            for surface, tag, next_state in graph.iterate_arcs(graph_state):
                successors[surface, tag].add(next_state)
        arcs = []
        for label in sorted(successors):
            next_subset = frozenset(successors[label])
            if next_subset not in subset_ids:
                subset_ids[next_subset] = len(subset_ids)
                queue.append(next_subset)
            arcs.append((*label, subset_ids[next_subset]))
        states.append(State(any(map(graph.is_final, subset)), tuple(arcs)))
    return states


def _minimize_automaton(states: list[State]) -> tuple[list[int], list[State]]:
    """Moore's partition refinement. Return the new id of each of `states`, and the merged states."""
    class_ids, class_count = [0] * len(states), 1
    while True:
        classes: dict[State, int] = {}
        signatures = [
            State(is_final, tuple((surface, tag, class_ids[next_state]) for surface, tag, next_state in arcs))
            for is_final, arcs in states
        ]
        class_ids = [classes.setdefault(signature, len(classes)) for signature in signatures]
        if len(classes) == class_count:
            return class_ids, list(classes)
        class_count = len(classes)
