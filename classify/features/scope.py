"""Finds the scope of negation, contrast and intensifiers.

The main cues are `değil` ("is not"), `yok` ("there is no"), `ne … ne` ("neither … nor"), `ama` ("but") and
`çok` ("very"). `data/cues.tsv` lists all of them.

In every function, `terms` starts and ends with a boundary term, which stops each search, and `cue_indexes`
lists the terms that have a role.
"""

from collections.abc import Iterator, Sequence

from tnorm.classify.features.terms import Term

_NEGATOR_ROLES = ("negative_copula", "negative_existential", "light_verb")
_CONTRAST_ROLES = ("contrast", "concession")
_CLAUSE_BREAK_ROLES = frozenset({"boundary", "comma", *_CONTRAST_ROLES})
# The roles before and after a word that leave it non-negated: `sadece güzel değil`, `daha güzeli yok`.
_NON_NEGATING_CONTEXTS = {("restrictive", "negative_copula"), ("comparative", "negative_existential")}
# The maximum number of terms between `ne` and `ne de`.
_MAX_NEITHER_LENGTH = 4
# The maximum number of terms between two `ne` if the second has no `de`.
_MAX_NEITHER_LENGTH_WITHOUT_PARTICLE = 2
# The maximum distance from a negator back to the word that it negates.
_MAX_NEGATOR_DISTANCE = 3


def find_negated_terms(terms: Sequence[Term], cue_indexes: Sequence[int]) -> dict[int, int]:
    """Map the index of each term that another word negates to the index of that negator."""
    negator_indexes: dict[int, int] = {}
    for index in cue_indexes:
        role = terms[index].role
        if role in _NEGATOR_ROLES:
            negator_indexes.update(dict.fromkeys(_iterate_negator_scope(terms, index), index))
        elif role == "neither":
            negator_indexes.update(_find_neither_scope(terms, index))
    return negator_indexes


def find_contrasted_terms(terms: Sequence[Term], cue_indexes: Sequence[int]) -> list[int]:
    """Return the indexes in each clause before `ama`. A sentence-initial `ama` covers the previous one."""
    indexes: list[int] = []
    clause_start = previous_clause_start = 0
    for index in cue_indexes:
        role = terms[index].role
        last_nonempty_start = clause_start if index > clause_start else previous_clause_start
        if role == "boundary":
            previous_clause_start, clause_start = last_nonempty_start, index + 1
        elif role in _CONTRAST_ROLES:
            indexes += range(last_nonempty_start, index)
            previous_clause_start = clause_start = index
    return indexes


def find_intensified_terms(terms: Sequence[Term], cue_indexes: Sequence[int]) -> set[int]:
    """Return the indexes of the terms that are elongated or follow an intensifier."""
    elongated = {index for index in cue_indexes if terms[index].role == "elongated"}
    return elongated | {index + 1 for index in cue_indexes if terms[index].role == "intensifier"}


def _is_negatable(term: Term) -> bool:
    return term.word.kind in ("word", "number") and term.role not in _CLAUSE_BREAK_ROLES


def _iterate_negator_scope(terms: Sequence[Term], negator_index: int) -> Iterator[int]:
    """Yield the index of the word before the negator, and those of its modifiers: `iyi bir film değil`."""
    if terms[negator_index + 1].role == "question":
        return
    head_index = negator_index - 1
    while negator_index - head_index < _MAX_NEGATOR_DISTANCE and (
        terms[head_index].role == "particle" or terms[head_index].word.text == "hiç"
    ):
        head_index -= 1
    head, before_head = terms[head_index], terms[head_index - 1]
    if not _is_negatable(head) or (before_head.role, terms[negator_index].role) in _NON_NEGATING_CONTEXTS:
        return
    yield head_index
    if before_head.role == "article" and _is_negatable(terms[head_index - 2]):
        yield from (head_index - 1, head_index - 2)
    elif head.word.pos == "Noun" and before_head.word.pos == "Adj":
        yield head_index - 1


def _find_neither_scope(terms: Sequence[Term], first_ne: int) -> dict[int, int]:
    """Map each term index in `ne X ne (de) Y` to the index of its `ne`. Y is at most as long as X.

    Without `de`, X must be short and must not end in a comma, because `ne güzel, ne hoş` is an exclamation.
    So is `ne kadar …`.
    """
    window = range(first_ne + 2, min(first_ne + 2 + _MAX_NEITHER_LENGTH, len(terms) - 1))
    second_ne = next((index for index in window if terms[index].role in ("neither", "boundary")), None)
    if second_ne is None or terms[second_ne].role == "boundary" or terms[first_ne + 1].word.text == "kadar":
        return {}
    conjunct_length = second_ne - first_ne - 1
    second_start = second_ne + 1
    if terms[second_start].role == "particle":
        second_start += 1
    elif terms[second_ne - 1].role == "comma" or conjunct_length > _MAX_NEITHER_LENGTH_WITHOUT_PARTICLE:
        return {}
    scope = {index: first_ne for index in range(first_ne + 1, second_ne) if _is_negatable(terms[index])}
    for index in range(second_start, min(second_start + conjunct_length, len(terms))):
        if not _is_negatable(terms[index]):
            break
        scope[index] = second_ne
    return scope
