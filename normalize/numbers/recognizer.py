"""Finds the numerals in a line, and verbalizes each together with its sign, unit and suffixes.

`digit_groups.py` finds the numerals that contain spaces, and `roman.py` the Roman ones. For each numeral in
digits, `spell_numbers`:

1. skips it if it is part of an identifier, such as `mp3` or `android 4.4`;
2. matches its prefix, which is a sign and a leading unit (`-%5`), and its trailing unit (`5 bin TL`);
3. verbalizes it, using the context to recognize times of day (`saat 8.30`) and ordinals (`3. bölüm`);
4. inflects the words with the numeral's suffixes (`4'ü` becomes `dördü`).
"""

import heapq
import re
from collections.abc import Iterator
from typing import NamedTuple

from tnorm.normalize.limits import MAX_WORD
from tnorm.normalize.morphology.suffixes import (
    LOCATIVE,
    ORDINAL,
    agrees_with_host,
    inflect,
    is_detached_suffix,
    parse_suffixes,
)
from tnorm.normalize.numbers.digit_groups import GROUP_SPACES, find_grouped_numeral_end
from tnorm.normalize.numbers.resources import (
    CONTEXT,
    CURRENCIES,
    NUMBER_WORDS,
    is_listed_noun,
)
from tnorm.normalize.numbers.roman import spell_roman_ordinals
from tnorm.normalize.numbers.verbalizer import (
    verbalize_date,
    verbalize_decimal,
    verbalize_money,
    verbalize_numeral,
    verbalize_time,
)
from tnorm.normalize.tokenization.unicode_normalization import normalize_ascii, normalize_lowercase

_CONTEXT_LENGTH = 40
"""Characters examined on each side of a numeral. A fixed window keeps the time linear in the line length."""
_MAX_PREFIX_LENGTH = len("-%- ")
_MAX_IDENTIFIER_START_LENGTH = 8

# data/context.tsv describes each of these lists.
_TIME_WORDS = CONTEXT["time_words"]
_VERSION_WORDS = CONTEXT["version_words"]
_QUANTITY_NOUNS = CONTEXT["quantity_nouns"]
_ORDINAL_NOUNS = CONTEXT["ordinal_nouns"] + CONTEXT["roman_ordinal_nouns"]
_SENTENCE_INITIAL_WORDS = CONTEXT["sentence_initial_words"]
_MEASURE_WORDS = CONTEXT["measure_words"]

_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f])"
_CURRENCY_SYMBOL = "|".join(re.escape(symbol) for symbol in CURRENCIES if not symbol.isalpha())
_CURRENCY_CODE = "|".join(symbol for symbol in CURRENCIES if symbol.isalpha())
_SCALE_WORD = "|".join(NUMBER_WORDS["scales"])
_FILE_EXTENSION = "|".join(CONTEXT["file_extensions"])

_NUMERAL_PATTERN = re.compile(r"[0-9]++(?:(?:[-–.,:]| ?/ ?)[0-9]++)*+")
_ORDINAL_NUMERAL_PATTERN = re.compile(r"[1-9](?:[0-9]*(?:[-–][0-9]+)*|[0-9]{0,2}(?:[. ][0-9]{3})+)")
# A genitive and a possessive, folded to ASCII, which an ordinal may separate: `yazarın 3. Romanı`.
_GENITIVE_PHRASE_PATTERN = re.compile(r"(?:\w{3,}|n?)[iu]n \w{3,}[iu](?:n[dl]?[aeiu]n?)?")
_GROUP_SPACE_PATTERN = re.compile(f"[{GROUP_SPACES}]")
_YEAR_PATTERN = re.compile(r"(?:19|20)\d\d")

# These match at the end of the text before a numeral.
_PREFIX_PATTERN = re.compile(
    r"(?:(?<![^\s(\[:=\"“])(?<!\d )(?P<sign>[-−+]))?"
    rf"(?:(?P<unit>[%‰]|{_CURRENCY_SYMBOL})(?P<sign_after_unit>[-−])? ?)?\Z"
)
_IDENTIFIER_START_PATTERN = re.compile(rf"(?:[\w#@\\]|{_LETTER}[-_]|\d{_LETTER}+[./])\Z")
_EMOTICON_START_PATTERN = re.compile(r"(?:</?|(?<![\w)])[:;=])\Z")
_ORDINAL_RANGE_START_PATTERN = re.compile(r"\d\. ?[-–/] ?\Z")
_PREVIOUS_WORD_PATTERN = re.compile(rf"\b({_LETTER}+)[ :]+\Z")

# These match in the text after a numeral.
_UNIT_PATTERN = re.compile(
    rf"(?: (?P<scale>{_SCALE_WORD})\b)?(?: ?(?P<unit>(?:[%‰]|{_CURRENCY_SYMBOL})(?!\d)|{_CURRENCY_CODE}))?",
    re.IGNORECASE,
)
_SUFFIX_PATTERN = re.compile(rf"(?P<separator> ?['’‘`´] ?| |)(?P<letters>{_LETTER}++)(?![\w'’]|-\w)")
_ATTACHED_WORD_PATTERN = re.compile(rf"{_LETTER}+(?:['’]{_LETTER}+)?")
_IDENTIFIER_END_PATTERN = re.compile(rf"_|{_LETTER}+-?\d|-{_LETTER}+\d|-\)|\.(?:{_FILE_EXTENSION})\b")
_AFTER_PERIOD_PATTERN = re.compile(
    rf"\.(?:(?P<list_item>,|(?: ?[-–/] ?| )\d+\.(?!\d))"
    rf"| ?(?P<word>{_LETTER}+)(?: (?P<second_word>{_LETTER}+))?)"
)


class _NumeralContext(NamedTuple):
    """A numeral, and up to `_CONTEXT_LENGTH` characters on each side of it."""

    before: str
    numeral: str
    after: str

    @property
    def previous_word(self) -> str:
        """The word before the numeral, in lower case without diacritics, or ""."""
        match = _PREVIOUS_WORD_PATTERN.search(self.before)
        return normalize_ascii(match[1]) if match else ""


class _Verbalization(NamedTuple):
    words: str
    consumed_length: int
    """The number of characters after the numeral that `words` also replaces."""


def spell_numbers(line: str) -> Iterator[tuple[int, int, str]]:
    """Yield `(start, end, words)` for each number in `line`, in order and without overlap.

    A word attached to the digits (`2gün`) is included in the span. A word attached to a period or a unit
    symbol (`2.film`) is not, and `words` then ends in a space.

    >>> list(spell_numbers("mp3 çalar %50 indirimle 7 yi hak ediyor <3"))
    [(10, 13, 'yüzde elli'), (24, 28, 'yediyi')]
    """
    return heapq.merge(_spell_digit_numerals(line), spell_roman_ordinals(line))


def _spell_digit_numerals(line: str) -> Iterator[tuple[int, int, str]]:
    previous_end = end = 0
    while match := _NUMERAL_PATTERN.search(line, end):
        start = match.start()
        end = find_grouped_numeral_end(line, start) or match.end()
        texts = (
            line[max(0, start - _CONTEXT_LENGTH) : start],
            line[start:end],
            line[end : end + _CONTEXT_LENGTH],
        )
        context = _NumeralContext(*(_GROUP_SPACE_PATTERN.sub(" ", text) for text in texts))
        if _is_identifier(context):
            continue
        prefix = _match_prefix(context, max_length=min(_MAX_PREFIX_LENGTH, start - previous_end))
        if verbalization := _verbalize_in_context(context, prefix):
            previous_end = end + verbalization.consumed_length
            yield start - len(prefix[0]), previous_end, verbalization.words


def _is_identifier(context: _NumeralContext) -> bool:
    """Return whether the numeral is part of a code (`F-16`), a file name, an emoticon or a version."""
    before, numeral, after = context
    return bool(
        len(numeral) > MAX_WORD
        or _IDENTIFIER_START_PATTERN.search(before[-_MAX_IDENTIFIER_START_LENGTH:])
        or _IDENTIFIER_END_PATTERN.match(after)
        or (not numeral.strip("3") and _EMOTICON_START_PATTERN.search(before, len(before) - 2))  # <3, :33
        or ("." in numeral and context.previous_word in _VERSION_WORDS)
    )


def _match_prefix(context: _NumeralContext, max_length: int) -> re.Match[str]:
    """Match the sign and unit in the `max_length` characters before the numeral. The match may be empty."""
    before, numeral, _ = context
    prefix = _PREFIX_PATTERN.search(before, max(0, len(before) - max_length))
    if prefix and prefix["sign"] and (_is_year(context, prefix) or not verbalize_decimal(numeral)):
        # Before a year, a time or a range, the character is punctuation and not a sign.
        prefix = _PREFIX_PATTERN.search(before, prefix.end("sign"))
    assert prefix
    return prefix


def _is_year(context: _NumeralContext, prefix: re.Match[str]) -> bool:
    """Return whether the numeral looks like a year, and no unit or neighboring word makes it an amount."""
    if not _YEAR_PATTERN.fullmatch(context.numeral) or _find_unit(context.after, prefix["unit"])[0]:
        return False
    match = _ATTACHED_WORD_PATTERN.match(context.after.removeprefix(" "))
    next_word = normalize_ascii(match[0]) if match else ""
    if is_listed_noun(next_word, CONTEXT["year_words"]):
        return True
    previous_word = context._replace(before=context.before[: prefix.start()]).previous_word
    return not is_listed_noun(next_word, _MEASURE_WORDS) and previous_word not in _QUANTITY_NOUNS


def _verbalize_in_context(context: _NumeralContext, prefix: re.Match[str]) -> _Verbalization | None:
    """Verbalize the numeral with its prefix, unit and suffixes. Return None to leave it unchanged."""
    unit, scale, consumed_length = _find_unit(context.after, prefix["unit"])
    if unit in CURRENCIES and scale:
        amount = verbalize_numeral(context.numeral)
        words = f"{amount} {scale} {CURRENCIES[unit][0]}" if amount else None
    elif unit in CURRENCIES:
        words = verbalize_money(context.numeral, unit)
    elif not unit and _is_time_with_period(context):
        words = verbalize_numeral(context.numeral.replace(".", ":"))
    else:
        words = verbalize_numeral(context.numeral)
    if not words:
        return None
    if not unit and _is_ordinal(context):
        words, consumed_length = inflect(words, ORDINAL), len(".")
    inflected = _append_attached_text(words, context, consumed_length, has_unit=bool(unit))
    if not inflected:
        return None
    # Signs and percent symbols are pronounced before the number, wherever they are written.
    symbols = (prefix["sign"], unit, prefix["sign_after_unit"])
    symbol_words = [NUMBER_WORDS[symbol][0] for symbol in symbols if symbol in NUMBER_WORDS]
    return inflected._replace(words=" ".join([*symbol_words, inflected.words]))


def _find_unit(after: str, leading_unit: str | None) -> tuple[str, str, int]:
    """Return the unit, the scale word, and the length of the text in `after` that they occupy.

    The unit is a percent symbol or a currency. Only a currency has a scale word, as in `$5 milyon`. An absent
    unit or scale word is "".
    """
    match = _UNIT_PATTERN.match(after)
    assert match
    scale = normalize_ascii(match["scale"] or "")
    if leading_unit:
        has_scale = scale and leading_unit in CURRENCIES
        return (leading_unit, scale, match.end("scale")) if has_scale else (leading_unit, "", 0)
    unit, remainder = normalize_ascii(match["unit"] or ""), after[match.end() :]
    if not unit or (scale and unit not in CURRENCIES):
        return "", "", 0
    suffix_match = _SUFFIX_PATTERN.match(remainder)
    has_suffix = suffix_match and is_detached_suffix(suffix_match["letters"])
    if unit.isalpha() and remainder[:1].isalnum() and not has_suffix:
        return "", "", 0  # The currency code is only the start of a word, as `eur` is in `euro`.
    return unit, scale, match.end()


def _is_time_with_period(context: _NumeralContext) -> bool:
    """Return whether a numeral such as 8.30 is a time of day and not a decimal.

    It is a time if it follows a word such as `saat`, has a zero-padded hour, or has a multiple of five
    minutes and the locative suffix (`8.30'da`).
    """
    numeral = context.numeral
    if "." not in numeral or not all(map(verbalize_time, numeral.split("-"))):
        return False
    if context.previous_word in _TIME_WORDS or (numeral[0] == "0" and numeral[1] != "."):
        return True
    suffix_match = _SUFFIX_PATTERN.match(context.after)
    if not suffix_match or numeral[-1] not in "05":
        return False
    return _parse_suffixes(suffix_match["letters"]) == (LOCATIVE,)


def _is_ordinal(context: _NumeralContext) -> bool:
    """Return whether the numeral is followed by an ordinal's period, as opposed to a sentence-final one."""
    before, numeral, after = context
    if not after.startswith(".") or not _ORDINAL_NUMERAL_PATTERN.fullmatch(numeral):
        return False
    if after[1:2] in ("'", "’"):
        return bool(_SUFFIX_PATTERN.match(after, 1))
    match = _AFTER_PERIOD_PATTERN.match(after)
    if _ORDINAL_RANGE_START_PATTERN.search(before) and not after[1:2].isdigit():
        return True
    if not match or context.previous_word in _QUANTITY_NOUNS:
        return False
    if match["list_item"]:
        return True
    next_word = normalize_ascii(match["word"])
    if _YEAR_PATTERN.fullmatch(numeral):
        return False
    if next_word in _SENTENCE_INITIAL_WORDS:
        return after[1] != " " and bool(_parse_suffixes(match["word"]))  # The suffix -sü folds to `şu`.
    if is_listed_noun(next_word, _ORDINAL_NOUNS):
        return True
    if _GENITIVE_PHRASE_PATTERN.fullmatch(f"{context.previous_word} {next_word}"):
        return True
    precedes_proper_name = match["word"].istitle() and (match["second_word"] or "").istitle()
    return match["word"][0].islower() or precedes_proper_name or not before.strip()


def _append_attached_text(
    words: str, context: _NumeralContext, offset: int, has_unit: bool
) -> _Verbalization | None:
    """Append to `words` the suffixes or the attached word at `context.after[offset:]`, if there are any.

    Return None if the attached letters make the numeral an identifier, as in `1080p`.
    """
    suffix_match = _SUFFIX_PATTERN.match(context.after, offset)
    if suffix_match and (suffixes := _resolve_suffixes(words, context, suffix_match)):
        if context.after[:offset] == "." and suffixes[0] == ORDINAL:
            suffixes = suffixes[1:]  # `3.üncü` marks the ordinal twice.
        return _Verbalization(inflect(words, *suffixes), suffix_match.end())
    remainder = context.after[offset:]
    if not remainder[:1].isalnum():
        return _Verbalization(words, offset)
    if offset:
        return _Verbalization(words + " ", offset)
    word_match = _ATTACHED_WORD_PATTERN.match(remainder)
    if word_match and (has_unit or _starts_with_measure_word(remainder)):
        return _Verbalization(f"{words} {word_match[0]}", word_match.end())
    return None


def _resolve_suffixes(
    words: str, context: _NumeralContext, suffix_match: re.Match[str]
) -> tuple[str, ...] | None:
    """Return the suffix sequence that the matched letters spell, or None if they are not suffixes.

    Directly after an apostrophe, any valid sequence is accepted. Otherwise the letters may also be a word or
    part of an identifier, so further conditions apply.
    """
    separator, letters = suffix_match.groups()
    has_apostrophe, has_space = bool(separator.strip()), " " in separator
    if has_apostrophe and not has_space:
        return _parse_suffixes(letters)
    if has_apostrophe and context.before.endswith(("'", "‘")):
        return None  # The apostrophe is a closing quotation mark.
    if len(letters) == 1 and (letters not in "aeıiuüİÜ" or not agrees_with_host(words, letters)):
        return None
    if not separator:
        return None if _starts_with_measure_word(letters) else _parse_suffixes(letters)
    if not is_detached_suffix(letters) or _is_particle(words, context, suffix_match):
        return None
    return _parse_suffixes(letters)


def _is_particle(words: str, context: _NumeralContext, suffix_match: re.Match[str]) -> bool:
    """Return whether detached letters are the conjunction `ya da` ("or") or the clitic `de`/`da` ("too").

    `5 de` is the clitic, because the locative would be `5 te`. After a time or a date, or before another
    numeral, it is taken as a misspelled locative.
    """
    letters, numeral = suffix_match["letters"], context.numeral
    if normalize_ascii(context.after[suffix_match.start("letters") :]).split()[:2] == ["ya", "da"]:
        return True
    if normalize_ascii(letters) not in ("de", "da") or agrees_with_host(words, letters):
        return False
    return not (
        context.previous_word in _TIME_WORDS
        or _YEAR_PATTERN.fullmatch(numeral)
        or verbalize_time(numeral)
        or verbalize_date(numeral)
        or context.after[suffix_match.end() :].lstrip()[:1].isdigit()
    )


def _parse_suffixes(letters: str) -> tuple[str, ...] | None:
    return parse_suffixes(normalize_lowercase(letters))


def _starts_with_measure_word(text: str) -> bool:
    return normalize_ascii(text).startswith(_MEASURE_WORDS)
