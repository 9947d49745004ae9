"""The syntax of an entry name.

A name is one or more terms separated by spaces. A term is a word, a root, an integer, a symbol (see
`symbols.py`), a rating such as `[8/10]`, or a score without a scale such as `[8]`. The suffix `_NEG` marks a
negated term. In a phrase, `.` matches a sentence boundary, and `*` between two terms matches any one term.
"""

import re
import unicodedata

from tnorm.classify.lexicon.symbols import find_symbols
from tnorm.normalize.tokenization.tokenizer import NEGATION_SUFFIX
from tnorm.variants.casing import lower, lower_english

WILDCARD = "*"
BOUNDARY = "."
MAX_TERM_COUNT = 8
MAX_SCORE = 10

_RATING_PATTERN = re.compile(r"\[(?P<value>\d{1,3}(?:[.,]\d+)?)(?:/(?P<scale>\d{1,3}))?\]")
_WORD_PATTERN = re.compile(r"[^\W_]+(?:[-.][^\W_]+)*")
# Deletes apostrophes, and the combining dot that Python's `str.lower` produces for "İ".
_DELETION_TABLE = str.maketrans("", "", "'’\u0307")


def toggle_negation(name: str) -> str:
    """Add the negation suffix to `name`, or remove it if it is present.

    >>> toggle_negation("beğen"), toggle_negation("beğen_NEG")
    ('beğen_NEG', 'beğen')
    """
    return name.removesuffix(NEGATION_SUFFIX) if name.endswith(NEGATION_SUFFIX) else name + NEGATION_SUFFIX


def format_rating(value: float, scale: float | None) -> str:
    """Return the term for a rating, rescaled to `MAX_SCORE` if `scale` is known. Halves round up.

    >>> format_rating(4, 5), format_rating(65, 100), format_rating(7, None)
    ('[8/10]', '[7/10]', '[7]')
    """
    if scale is None:
        return f"[{int(value + 0.5)}]"
    return f"[{int(value * MAX_SCORE / scale + 0.5)}/{MAX_SCORE}]"


def is_word(term: str) -> bool:
    """Return whether `term` is alphanumeric, apart from internal hyphens and periods."""
    return _WORD_PATTERN.fullmatch(term) is not None


def canonicalize_entry(name: str) -> str:
    """Return the spelling under which a lexicon stores `name`. Invalid syntax raises `ValueError`.

    >>> [canonicalize_entry(name) for name in ("SIK  SIK", "Beğen_neg", "[4/5]", ":-)))")]
    ['sık sık', 'beğen_NEG', '[8/10]', ':)']
    >>> canonicalize_entry("az olsun, öz olsun"), canonicalize_entry("az olsun , öz olsun")
    ('az olsun öz olsun', 'az olsun öz olsun')
    """
    terms = unicodedata.normalize("NFC", name).replace(", ", " ").split()
    if not 0 < len(terms) <= MAX_TERM_COUNT:
        raise ValueError(f"an entry must have 1 to {MAX_TERM_COUNT} words, got {len(terms)}")
    if len(terms) == 3 and terms[1] == WILDCARD:
        terms = [_canonicalize_term(terms[0]), WILDCARD, _canonicalize_term(terms[2])]
    else:
        terms = [_canonicalize_term(term) for term in terms]
    if set(terms) <= {BOUNDARY, WILDCARD}:
        raise ValueError(f"the sentence boundary {BOUNDARY!r} is valid only in a phrase with a word")
    return " ".join(terms)


def _canonicalize_term(term: str) -> str:
    if term.isalpha() or term == BOUNDARY:
        return lower(term)
    body, suffix = term, ""
    if lower_english(term).endswith(lower_english(NEGATION_SUFFIX)):
        body, suffix = term[: -len(NEGATION_SUFFIX)], NEGATION_SUFFIX
    if rating := _RATING_PATTERN.fullmatch(body):
        return _canonicalize_rating(rating) + suffix
    if is_word(word := lower(body).translate(_DELETION_TABLE)):
        return word + suffix
    if len(symbols := find_symbols(body)) == 1 and not re.search(r"\w\w", body):
        return symbols[0] + suffix
    raise ValueError(f"{term!r} is not a word, a single emoji or emoticon, or a rating such as [8/10]")


def _canonicalize_rating(rating: re.Match[str]) -> str:
    value = float(rating["value"].replace(",", "."))
    scale = int(rating["scale"]) if rating["scale"] else None
    if scale == 0 or value > (scale or MAX_SCORE):
        raise ValueError(f"the rating {rating[0]} is out of range for its scale")
    return format_rating(value, scale)
