"""Converts a numeral to Turkish words, without context.

A numeral is a string of digits and separators, such as `1.250,05`, `14:30` or `8/10`. Each `verbalize_*`
function returns None if the numeral is not in its format.
"""

import re

from tnorm.normalize.morphology.suffixes import LOCATIVE, inflect
from tnorm.normalize.numbers.resources import CURRENCIES, NUMBER_WORDS

_DIGIT_WORDS = NUMBER_WORDS["digits"]
_SCALE_WORDS = ["", *NUMBER_WORDS["scales"]]
"""The word for 1000 ** index."""
_MAX_RATINGS = (5, 10, 100)

# An integer with Turkish grouping (1.250, 1 250), unambiguous English grouping (1,250,000, 1,250.5) or none.
_INTEGER = r"[1-9]\d{0,2}(?:[. ]\d{3})+|[1-9]\d{0,2}(?:(?:,\d{3}){2,}|,\d{3}(?=\.))|\d+"
_DECIMAL_PATTERN = re.compile(
    rf"(?P<integer>{_INTEGER})(?:(?P<decimal_mark>,|(?<!\.\d{{3}})\.)(?P<fraction>\d+))?"
)
_TIME_PATTERN = re.compile(r"([01]?\d|2[0-4])[:.]([0-5]\d)(?::([0-5]\d))?")
_DAY, _MONTH = r"(?P<day>0?[1-9]|[12]\d|3[01])", r"(?P<month>0?[1-9]|1[0-2])"
_DATE_PATTERNS = (
    re.compile(rf"{_DAY}(?P<separator>[./-]){_MONTH}(?P=separator)(?P<year>[12]\d{{3}})"),
    re.compile(rf"(?P<year>[12]\d{{3}})(?P<separator>[./-]){_MONTH}(?P=separator){_DAY}"),
    # A two-digit year requires the zero-padded dd.mm.yy. Shorter forms may be version numbers or lists.
    re.compile(rf"(?=.{{8}}$){_DAY}(?P<separator>[./]){_MONTH}(?P=separator)(?P<year>\d\d)"),
)
_RATIO_PATTERN = re.compile(r"(\d{1,3}(?:[.,]\d\d?)?) ?/ ?(\d{1,3}(?:[.,]\d\d?)?)")
_LIST_SEPARATORS = ("([-–])", "( ?/ ?)", "(:)", "(,)")
"""Patterns for the separators of ranges and lists, lowest precedence first."""


def cardinal(n: int) -> str:
    """Return the integer `n` in words. A number beyond the largest scale word is spelled digit by digit.

    >>> cardinal(1100), cardinal(-101_000)
    ('bin yüz', 'eksi yüz bir bin')
    """
    return f"{NUMBER_WORDS['-'][0]} {cardinal(-n)}" if n < 0 else _spell_digits(str(n))


def _spell_digits(digits: str) -> str:
    """Spell a digit string as a cardinal, with one `sıfır` per leading zero.

    More than three digits after a leading zero are an identifier, and are spelled digit by digit.
    """
    significant_digits = digits.lstrip("0")
    leading_zero_count = len(digits) - len(significant_digits)
    if len(significant_digits) > (3 if leading_zero_count else 3 * len(_SCALE_WORDS)):
        return " ".join(_DIGIT_WORDS[int(digit)] for digit in digits)
    words = [_DIGIT_WORDS[0]] * leading_zero_count
    groups = f"{int(significant_digits or 0):,}".split(",")
    for group, power in zip(map(int, groups), reversed(range(len(groups))), strict=True):
        if group == 1 and power == 1:
            words.append(_SCALE_WORDS[power])  # 1000 is "bin", not "bir bin".
        elif group:
            words += [*_spell_group(group), _SCALE_WORDS[power]]
    return " ".join(filter(None, words))


def _spell_group(group: int) -> list[str]:
    """Return the words for a number from 1 to 999. Unused positions are empty strings."""
    hundreds, tens, ones = group // 100, group // 10 % 10, group % 10
    return [
        _DIGIT_WORDS[hundreds] if hundreds > 1 else "",
        NUMBER_WORDS["hundred"][0] if hundreds else "",
        NUMBER_WORDS["tens"][tens - 1] if tens else "",
        _DIGIT_WORDS[ones] if ones else "",
    ]


def _spell_integer_part(match: re.Match[str]) -> str:
    return _spell_digits(re.sub("[., ]", "", match["integer"]))


def verbalize_decimal(numeral: str) -> str | None:
    """Verbalize an integer or a decimal number.

    >>> verbalize_decimal("1.250,05"), verbalize_decimal("1.2.3")
    ('bin iki yüz elli virgül sıfır beş', None)
    """
    if not (match := _DECIMAL_PATTERN.fullmatch(numeral)):
        return None
    if not match["fraction"]:
        return _spell_integer_part(match)
    decimal_mark_word = NUMBER_WORDS[match["decimal_mark"]][0]
    return f"{_spell_integer_part(match)} {decimal_mark_word} {_spell_digits(match['fraction'])}"


def verbalize_money(numeral: str, currency_symbol: str) -> str | None:
    """Verbalize an amount of money. Exactly two fraction digits are the subunit.

    >>> verbalize_money("12,50", "tl"), verbalize_money("2,5", "$")
    ('on iki lira elli kuruş', 'iki virgül beş dolar')
    """
    unit, subunit = CURRENCIES[currency_symbol]
    match = _DECIMAL_PATTERN.fullmatch(numeral)
    if not match or len(match["fraction"] or "") != 2:
        words = verbalize_numeral(numeral)
        return f"{words} {unit}" if words else None
    unit_words, subunit_count = f"{_spell_integer_part(match)} {unit}", int(match["fraction"])
    if not subunit_count:
        return unit_words
    subunit_words = f"{cardinal(subunit_count)} {subunit}"
    return f"{unit_words} {subunit_words}" if match["integer"].strip("0") else subunit_words


def verbalize_time(numeral: str) -> str | None:
    """Verbalize a time of day. The minutes of a full hour are not pronounced: 14:00'te is `on dörtte`.

    >>> verbalize_time("09:05"), verbalize_time("14.00")
    ('dokuz sıfır beş', 'on dört')
    """
    if not (match := _TIME_PATTERN.fullmatch(numeral)):
        return None
    hour, minute, second = match.groups()
    fields = [hour.lstrip("0") or hour, minute if minute != "00" or second else None, second]
    return " ".join(map(_spell_digits, filter(None, fields)))


def verbalize_date(numeral: str) -> str | None:
    """Verbalize a day-first or year-first date.

    >>> verbalize_date("29.10.1923")
    'yirmi dokuz ekim bin dokuz yüz yirmi üç'
    """
    for pattern in _DATE_PATTERNS:
        if match := pattern.fullmatch(numeral):
            month = NUMBER_WORDS["months"][int(match["month"]) - 1]
            return f"{cardinal(int(match['day']))} {month} {_spell_digits(match['year'])}"
    return None


def verbalize_ratio(numeral: str) -> str | None:
    """Verbalize a rating, whose maximum may be on either side of the slash, or a single-digit fraction.

    >>> verbalize_ratio("8/10"), verbalize_ratio("10/8"), verbalize_ratio("3/4")
    ('on üzerinden sekiz', 'on üzerinden sekiz', 'dörtte üç')
    """
    if not (match := _RATIO_PATTERN.fullmatch(numeral)):
        return None
    left, right = (float(side.replace(",", ".")) for side in match.groups())
    out_of = NUMBER_WORDS["out of"][0]
    if left in _MAX_RATINGS and right < left:
        return f"{cardinal(int(left))} {out_of} {verbalize_decimal(match[2])}"
    if right in _MAX_RATINGS and (left <= right or right == 10):  # 11/10 is an emphatic rating.
        return f"{cardinal(int(right))} {out_of} {verbalize_decimal(match[1])}"
    if len(numeral) == len("3/4") and 0 < left < right:
        return f"{inflect(cardinal(int(right)), LOCATIVE)} {cardinal(int(left))}"
    return None


def verbalize_numeral(numeral: str, separators: tuple[str, ...] = _LIST_SEPARATORS) -> str | None:
    """Verbalize a decimal, a date, a time, a ratio, or a range or list of those.

    A range or list keeps its separators, because `on iki` for 10-2 would mean 12.

    >>> verbalize_numeral("10-2"), verbalize_numeral("1,2,3"), verbalize_numeral("3.11.7")
    ('on-iki', 'bir,iki,üç', None)
    """
    words = (
        verbalize_decimal(numeral)
        or verbalize_date(numeral)
        or verbalize_time(numeral)
        or verbalize_ratio(numeral)
    )
    if words or not separators:
        return words
    segments = re.split(separators[0], numeral)  # Items are at the even indexes, separators at the odd ones.
    for index in range(0, len(segments), 2):
        if not (words := verbalize_numeral(segments[index], separators[1:])):
            return None
        segments[index] = words
    return "".join(segments)
