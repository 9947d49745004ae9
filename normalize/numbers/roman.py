"""Finds Roman ordinals, as in `IV. Murat` and `XX. yüzyıl`.

Only I, V and X are read, because the other letters are more often initials or sizes.
"""

import re
from collections.abc import Iterator

from tnorm.normalize.morphology.suffixes import ORDINAL, inflect
from tnorm.normalize.numbers.resources import CONTEXT, is_listed_noun
from tnorm.normalize.numbers.verbalizer import cardinal
from tnorm.normalize.tokenization.unicode_normalization import normalize_ascii

_UNITS = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
_VALUES = {"X" * (value // 10) + _UNITS[value % 10]: value for value in range(1, 40)}

_NUMERAL_PATTERN = re.compile(r"([IVX](?<![\w.#@/\\][IVX])(?<!\w-[IVX])[IVX]{0,6})\.")
# The word that the ordinal modifies, after any further ordinals: `I. ve II. Dünya Savaşı`.
_HEAD_WORD_PATTERN = re.compile(r"(?:(?:,| ve| ile| ?[-–]) ?[IVX]{1,7}\.){0,9} ?([^\W\d_]{2,40})")
_PREVIOUS_WORD_PATTERN = re.compile(r"\b(\w+) \Z")
_CONTEXT_LENGTH = 40


def spell_roman_ordinals(line: str) -> Iterator[tuple[int, int, str]]:
    """Yield `(start, end, words)` for each Roman ordinal in `line`.

    >>> list(spell_roman_ordinals("II. Dünya Savaşı ve Rocky II. Çok iyi"))
    [(0, 3, 'ikinci')]
    """
    for match in _NUMERAL_PATTERN.finditer(line):
        start, end = match.span()
        head = _HEAD_WORD_PATTERN.match(line, end)
        before = line[max(0, start - _CONTEXT_LENGTH) : start]
        if match[1] in _VALUES and head and _is_ordinal(before, match[1], head[1]):
            separator = " " if head.start(1) == end else ""
            yield start, end, inflect(cardinal(_VALUES[match[1]]), ORDINAL) + separator


def _is_ordinal(before: str, numeral: str, head_word: str) -> bool:
    """Return False for an initial (`V. Öztürk`), and for a name that ends a sentence (`Rocky II. Film…`)."""
    word = normalize_ascii(head_word)
    if is_listed_noun(word, CONTEXT["roman_ordinal_nouns"]):
        return True
    previous_word = _PREVIOUS_WORD_PATTERN.search(before)
    if (previous_word and not previous_word[1].islower()) or word in CONTEXT["sentence_initial_words"]:
        return False
    if len(numeral) == 1 and previous_word:
        return False
    return is_listed_noun(word, CONTEXT["ordinal_nouns"]) or len(numeral) > 1
