"""Recognizes ratings.

A number is a rating only in one of these constructions: `8/10`, `10 üzerinden 3`, `2 yıldız`, `10 numara`,
`5 puan`, `puanım 7`, `7 veriyorum`. Each has a parser, which receives the index of its cue term.
"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tnorm.classify.features.terms import NUMBER_HOMONYMS, Term
from tnorm.classify.lexicon.entry_syntax import MAX_SCORE, format_rating
from tnorm.normalize.numbers import cardinal

_STAR_SCALE = 5
_PERCENT_SCALE = 100
_SCALES = (_STAR_SCALE, MAX_SCORE, _PERCENT_SCALE)
_VALUES_BY_NAME = {
    "yarım": 0.5,
    **{cardinal(value): float(value) for value in (*range(MAX_SCORE + 1), _PERCENT_SCALE)},
}
_DECIMAL = r"(\d{1,3}(?:[.,]\d{1,2})?)"
# A number may have the accusative suffix (`7'yi`), and a fraction may have -lık (`10/10'luk`).
_NUMBER_PATTERN = re.compile(_DECIMAL + r"(?:['’]?y?[ıiuü])?")
_FRACTION_PATTERN = re.compile(rf"{_DECIMAL}/{_DECIMAL}(?:['’]?l[ıiuü]k)?")


class Rating(NamedTuple):
    """A rating that spans the terms from `first_index` to `last_index`, inclusive."""

    first_index: int
    value_index: int
    """The term that receives the rating's keys."""
    last_index: int
    value: float
    scale: float | None

    def build_keys(self) -> tuple[str, ...]:
        """Return the entry names that it can match. Without a scale, `[8]` falls back to `[8/10]`."""
        scaled_key = format_rating(self.value, self.scale or MAX_SCORE)
        return (scaled_key,) if self.scale else (format_rating(self.value, None), scaled_key)


def find_ratings(terms: Sequence[Term], cue_indexes: Sequence[int]) -> list[Rating]:
    """Return the ratings. Of two that overlap, the first is retained unless only the second has a scale."""
    ratings: list[Rating] = []
    for index in cue_indexes:
        parser = _PARSERS_BY_ROLE.get(terms[index].role)
        if not parser or not (rating := parser(terms, index)):
            continue
        if not ratings or rating.first_index > ratings[-1].last_index:
            ratings.append(rating)
        elif rating.scale and not ratings[-1].scale:
            ratings[-1] = rating
    return ratings


def _parse_value(terms: Sequence[Term], index: int) -> float | None:
    """Return the value of a number in digits or in words, or None for any other term or index."""
    if not 0 <= index < len(terms):
        return None
    text = terms[index].word.text
    match = _NUMBER_PATTERN.fullmatch(text)
    return _parse_decimal(match[1]) if match else _VALUES_BY_NAME.get(text)


def _parse_decimal(text: str) -> float:
    return float(text.replace(",", "."))


def _get_role(terms: Sequence[Term], index: int) -> str:
    return terms[index].role if 0 <= index < len(terms) else ""


def _create_fraction_rating(first_index: int, last_index: int, left: float, right: float) -> Rating | None:
    """Take the larger number as the scale, because Turkish writers use both 8/10 and 10/8."""
    value, scale = sorted((left, right))
    return Rating(first_index, first_index, last_index, value, scale) if scale in _SCALES else None


def _parse_fraction(terms: Sequence[Term], index: int) -> Rating | None:
    """Parse `8/10`, which is a single term."""
    if not (match := _FRACTION_PATTERN.fullmatch(terms[index].word.text)):
        return None
    return _create_fraction_rating(index, index, _parse_decimal(match[1]), _parse_decimal(match[2]))


def _parse_spaced_fraction(terms: Sequence[Term], index: int) -> Rating | None:
    """Parse `8 / 10`, but not part of a date such as `8 / 10 / 2020`."""
    left, right = _parse_value(terms, index - 1), _parse_value(terms, index + 1)
    if left is None or right is None or "slash" in (_get_role(terms, index - 2), _get_role(terms, index + 2)):
        return None
    return _create_fraction_rating(index - 1, index + 1, left, right)


def _parse_out_of(terms: Sequence[Term], index: int) -> Rating | None:
    """Parse `10 üzerinden 3`. Up to two words may precede a value in digits: `10 üzerinden en fazla 4`."""
    scale = _parse_value(terms, index - 1)
    if scale is None or scale not in _SCALES:
        return None
    for value_index in range(index + 1, index + 4):
        value = _parse_value(terms, value_index)
        if value is not None and (value_index == index + 1 or terms[value_index].word.kind == "number"):
            return Rating(index - 1, value_index, value_index, value, scale) if value <= scale else None
    return None


def _parse_stars_or_points(terms: Sequence[Term], index: int) -> Rating | None:
    """Parse `2 yıldız` or `5 puan`, but not the deduction `1 yıldız kırdım` or `bir yıldız` ("a star")."""
    value = _parse_value(terms, index - 1)
    next_roles = _get_role(terms, index + 1), _get_role(terms, index + 2)
    if value is None or value > _PERCENT_SCALE or "deduct" in next_roles:
        return None
    if terms[index - 1].role == "article" and next_roles[0] not in ("give", "particle"):
        return None
    if terms[index].role == "points":
        scale = _PERCENT_SCALE if value > MAX_SCORE else None
    elif value <= MAX_SCORE:
        scale = _STAR_SCALE if value <= _STAR_SCALE else MAX_SCORE
    else:
        return None
    return Rating(index - 1, index - 1, index, value, scale)


def _parse_top_score(terms: Sequence[Term], index: int) -> Rating | None:
    """Parse the idiom `10 numara`, but not the size in `10 numara büyük`."""
    if _parse_value(terms, index - 1) != MAX_SCORE or _get_role(terms, index + 1) == "size":
        return None
    return Rating(index - 1, index - 1, index, MAX_SCORE, MAX_SCORE)


def _parse_my_score(terms: Sequence[Term], index: int) -> Rating | None:
    """Parse `puanım 7` or `puanım: 7`."""
    value_index = index + 2 if terms[index + 1].word.text == ":" else index + 1
    value = _parse_value(terms, value_index)
    if value is None or value > MAX_SCORE or terms[value_index].role == "article":
        return None
    return Rating(index, value_index, value_index, value, None)


def _parse_give_score(terms: Sequence[Term], index: int) -> Rating | None:
    """Parse `7 veriyorum`. A number homonym requires a first-person verb: `yedi verdim`, not `bir verdi`."""
    value = _parse_value(terms, index - 1)
    if value is None or value > MAX_SCORE:
        return None
    is_first_person = "A1sg" in terms[index].word.tags
    if terms[index - 1].word.text in NUMBER_HOMONYMS and not is_first_person:
        return None
    return Rating(index - 1, index - 1, index, value, None)


_PARSERS_BY_ROLE: dict[str, Callable[[Sequence[Term], int], Rating | None]] = {
    "fraction": _parse_fraction,
    "slash": _parse_spaced_fraction,
    "out_of": _parse_out_of,
    "stars": _parse_stars_or_points,
    "points": _parse_stars_or_points,
    "top_score": _parse_top_score,
    "my_score": _parse_my_score,
    "give": _parse_give_score,
}
