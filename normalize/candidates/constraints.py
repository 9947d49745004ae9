"""Hard constraints on candidates: an edit must not change a word's polarity or make it obscene."""

from dataclasses import replace

from tnorm.normalize.candidates.candidate import Candidate
from tnorm.normalize.candidates.negation_constraint import (
    cuts_negative_suffix,
    filter_by_polarity,
    is_double_m_ambiguous,
    removes_negative_suffix,
)
from tnorm.normalize.candidates.profanity_constraint import OBSCENE_ROOTS, introduces_profanity


def apply_constraints(source: str, exact: list[Candidate], fuzzy: list[Candidate]) -> list[Candidate]:
    """Return the permitted candidates, or `source` alone if there is none. `exact[0]` is `source` itself."""
    if source in OBSCENE_ROOTS and not exact[0].entry.is_regular_word:
        return exact[:1]
    if len(exact) + len(fuzzy) == 1 and not exact[0].operations:
        return exact
    if is_double_m_ambiguous(source, exact, fuzzy):
        # The first m may instead end a word, and the second start a question particle: geldimmi.
        questions = [option for option in exact if "m m" in option.text and not cuts_negative_suffix(option)]
        return [_create_unchanged_candidate(source, exact), *questions]
    permitted = [
        candidate
        for candidate in filter_by_polarity(source, exact, fuzzy)
        if not candidate.operations
        or not (introduces_profanity(source, candidate, exact) or removes_negative_suffix(source, candidate))
    ]
    return permitted or [_create_unchanged_candidate(source, exact)]


def _create_unchanged_candidate(source: str, exact: list[Candidate]) -> Candidate:
    return replace(exact[0], text=source, operations=[])
