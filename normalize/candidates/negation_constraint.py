"""Prevents an edit from adding or removing negation.

The negative suffix is -mA, so one letter can separate a verb from its opposite: gelmiş, gelmemiş.
"""

import re

from tnorm.normalize.candidates.candidate import DETERMINISTIC_RULES, LETTER_PRESERVING_RULES, Candidate
from tnorm.variants.orthography import collapse_repeats, fold, remove_elongation

# Folded forms of -madı, -mamış, -mamalı, -mayacak, -masın, -masa and -mıyor.
_NEGATIVE_SUFFIX_PATTERN = re.compile(
    r"\w\wm(?:[ae](?:d[iu]|m[iu]s|m[ae]l|y[ae]c)|[ae]s(?:[iu]n|[ae])$|[iu]yo)"
)
# The same suffixes with a vowel omitted.
_REDUCED_NEGATIVE_SUFFIX_PATTERN = re.compile(
    r"\w\w(?:mm(?:[iu]?s|[ae]l[iu])|ms[ae]$|m[ae]sn$|m[iu]y[sl]|m[ae]yy|my[ae]y|m[ae]ml[iu])"
)
_NEGATIVE_ROOTS = ("değil", "yok")
_POLARITY_PRESERVING_RULES = LETTER_PRESERVING_RULES | {"doubled", "sound"}
# The margin, in log odds, by which a fuzzy candidate must beat the opposite polarity of its root.
_MIN_POLARITY_MARGIN = 4.0


def filter_by_polarity(source: str, exact: list[Candidate], fuzzy: list[Candidate]) -> list[Candidate]:
    """Keep a fuzzy candidate only if it has the polarity of a regular word in `exact`, if there is one."""
    polarities = {
        _is_negative(candidate)
        for candidate in exact
        if candidate.entry.is_regular_word and " m" not in candidate.text
    }
    if True in polarities:
        exact = [candidate for candidate in exact if not cuts_negative_suffix(candidate)]
    return exact + [
        candidate
        for candidate in fuzzy
        if (not polarities or _is_negative(candidate) in polarities)
        and not _edits_negative_m(source, candidate)
    ]


def cuts_negative_suffix(candidate: Candidate) -> bool:
    """Whether `candidate` splits a verb before its negative suffix: gelmiyim ("let me not come")."""
    entry = candidate.entry
    first_word, _, second_word = candidate.text.partition(" ")
    return entry.pos == "Verb" and second_word[:1] == "m" and len(first_word) <= len(entry.root) + 1


def removes_negative_suffix(source: str, candidate: Candidate) -> bool:
    """Whether `source` spells a negative suffix that `candidate` lacks: beklememis -> beklememiz."""
    if candidate.entry.negated or "m" not in source:
        return False
    letters, target = fold(remove_elongation(source)), fold(candidate.text)
    if _NEGATIVE_SUFFIX_PATTERN.search(collapse_repeats(letters)):
        # The pattern also matches words such as komedi. A fuzzy candidate must have the match in its root.
        is_fuzzy = not candidate.uses_only(_POLARITY_PRESERVING_RULES | DETERMINISTIC_RULES)
        retained_letters = fold(candidate.entry.root) if is_fuzzy else target
        return not _NEGATIVE_SUFFIX_PATTERN.search(collapse_repeats(retained_letters))
    if _REDUCED_NEGATIVE_SUFFIX_PATTERN.search(letters):
        return not _REDUCED_NEGATIVE_SUFFIX_PATTERN.search(target.replace(" ", ""))
    return False


def is_double_m_ambiguous(source: str, exact: list[Candidate], fuzzy: list[Candidate]) -> bool:
    """Whether mm in `source` may be either a key bounce or a negative suffix without its vowel: gelmmiş."""
    if "mm" not in source:
        return False
    candidates = exact + [candidate for candidate in fuzzy if candidate.uses_only(_POLARITY_PRESERVING_RULES)]
    return any(candidate.operations and _collapses_double_m(source, candidate) for candidate in candidates)


def find_polarity_ambiguous_candidates(scored_candidates: list[tuple[float, Candidate]]) -> set[str]:
    """Return the texts of the fuzzy verbs that do not clearly beat the opposite polarity of their root.

    For example, svms may be sevmiş or sevmez.
    """
    if not any(candidate.entry.negated for _, candidate in scored_candidates):
        return set()
    unambiguous_texts = {
        candidate.text
        for _, candidate in scored_candidates
        if candidate.entry.pos != "Verb" or candidate.uses_only(_POLARITY_PRESERVING_RULES)
    }
    return {
        candidate.text
        for score, candidate in scored_candidates
        if candidate.text not in unambiguous_texts
        for other_score, other in scored_candidates
        if " " not in other.text
        and other.entry.root == candidate.entry.root
        and other.entry.negated != candidate.entry.negated
        and other_score > score - _MIN_POLARITY_MARGIN
    }


def _is_negative(candidate: Candidate) -> bool:
    return candidate.entry.negated or candidate.entry.root in _NEGATIVE_ROOTS


def _collapses_double_m(source: str, candidate: Candidate) -> bool:
    entry = candidate.entry
    if entry.pos != "Verb" or entry.negated or "mm" in candidate.text:
        return False
    return "mm" in remove_elongation(source)[len(entry.root) - 1 :]


def _edits_negative_m(source: str, candidate: Candidate) -> bool:
    """Whether `candidate` inserts or deletes the m that negates a verb, or splits the verb before it."""
    entry = candidate.entry
    if " " in candidate.text:
        return cuts_negative_suffix(candidate)
    if not entry.negated and entry.pos != "Verb":
        return False
    # The last letter is excluded, because a final m is the first person suffix.
    source_count, target_count = (
        collapse_repeats(word[len(entry.root) - 1 : -1]).count("m")
        for word in (remove_elongation(source), candidate.text)
    )
    return target_count > source_count if entry.negated else target_count < source_count
