"""Prevents an edit from turning an inoffensive word into one of `data/obscene.tsv`."""

from tnorm.normalize.candidates.candidate import DETERMINISTIC_RULES, LETTER_PRESERVING_RULES, Candidate
from tnorm.variants.orthography import collapse_repeats, fold
from tnorm.variants.resources import read_resource_rows

_LISTED_WORDS = [word for [word] in read_resource_rows("tnorm.normalize", "obscene.tsv")]
OBSCENE_ROOTS = frozenset(word for word in _LISTED_WORDS if not word.endswith("-"))
# Every word that starts with one of these is obscene, whatever its root.
_OBSCENE_PREFIXES = tuple(word[:-1] for word in _LISTED_WORDS if word.endswith("-"))
_ROOTS_AND_PREFIXES = (*OBSCENE_ROOTS, *_OBSCENE_PREFIXES)
# A shorter root occurs by chance too often to show what the writer meant.
_MIN_PREFIX_LENGTH = 3


def find_obscene_prefix(word: str, root: str) -> str:
    """Return the prefix that makes `word` obscene, or `""`."""
    if root in OBSCENE_ROOTS:
        return word[: len(root)]
    if word in OBSCENE_ROOTS:
        return word
    return next(filter(word.startswith, _OBSCENE_PREFIXES), "")


def introduces_profanity(source: str, candidate: Candidate, exact_candidates: list[Candidate]) -> bool:
    """Whether `candidate` is obscene although `source` does not start with its obscene prefix.

    Diacritics must match too. The exception is a fully folded member of `_OBSCENE_PREFIXES`, provided that
    the same letters spell no inoffensive word.
    """
    if not (prefix := _find_candidate_prefix(candidate)):
        return False
    if len(prefix) < _MIN_PREFIX_LENGTH or not candidate.uses_only(DETERMINISTIC_RULES):
        return True
    letters = collapse_repeats(source)
    if letters.startswith(collapse_repeats(prefix)):
        return False
    if not (prefix in _OBSCENE_PREFIXES and letters.startswith(collapse_repeats(fold(prefix)))):
        return True
    return any(
        (other.entry.pos or other.entry.english_log_count) and not _find_candidate_prefix(other)
        for other in exact_candidates
        if other.uses_only(LETTER_PRESERVING_RULES)
    )


def _find_candidate_prefix(candidate: Candidate) -> str:
    for word in candidate.text.split(" "):
        if word.startswith(_ROOTS_AND_PREFIXES) and (
            prefix := find_obscene_prefix(word, candidate.entry.root)
        ):
            return prefix
    return ""
