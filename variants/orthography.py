"""Turkish orthography: vowels, vowel harmony, diacritics and repeated letters.

All functions expect lower-case text unless they say otherwise.
"""

import re
from operator import itemgetter

from tnorm.variants.character_rules import CHARACTER_RULES
from tnorm.variants.resources import read_resource_rows

VOWELS = "aeıioöuüâîû"
DIACRITIC_TO_ASCII = {rule.target: rule.source for rule in CHARACTER_RULES if rule.name == "diacritics"}


def create_translation_table(mapping: dict[str, str]) -> list[str]:
    """Build a table for `str.translate`, which indexes a list about twice as fast as a dict."""
    return [mapping.get(chr(code), chr(code)) for code in range(ord(max(mapping)) + 1)]


_HARMONY_CLASSES = {
    vowels: str.maketrans("AI", low + high)
    for vowels, low, high in read_resource_rows("tnorm.variants", "harmony.tsv")
}
_HARMONY_BY_VOWEL = {vowel: table for vowels, table in _HARMONY_CLASSES.items() for vowel in vowels}
_ASCII_TABLE = create_translation_table(DIACRITIC_TO_ASCII)
_LATIN1_TABLE = str.maketrans("ğışĞİŞ", "gisGIS")
_VOWEL_REMOVAL_TABLE = str.maketrans("", "", VOWELS)
_ELONGATION_PATTERN = re.compile(r"(.)\1(?:\1+|$)")
_REPEAT_PATTERN = re.compile(r"(.)(?=\1)")
_get_first_group = itemgetter(1)


def get_last_vowel(word: str) -> str:
    """Return the last vowel of `word`, or `""`."""
    for letter in reversed(word):
        if letter in VOWELS:
            return letter
    return ""


def remove_vowels(word: str) -> str:
    return word.translate(_VOWEL_REMOVAL_TABLE)


def apply_vowel_harmony(template: str, preceding_vowel: str) -> str:
    """Replace each A and I of `template` with the vowel that follows `preceding_vowel`.

    >>> apply_vowel_harmony("mIsIn", "ö"), apply_vowel_harmony("dA", "u")
    ('müsün', 'da')
    """
    return template.translate(_HARMONY_BY_VOWEL[preceding_vowel])


def expand_vowel_harmony(template: str) -> list[str]:
    """Return the form of `template` in each of the four harmony classes, duplicates included.

    >>> expand_vowel_harmony("AyIm")
    ['ayım', 'ayum', 'eyim', 'eyüm']
    """
    return [template.translate(table) for table in _HARMONY_CLASSES.values()]


def fold(word: str) -> str:
    """Replace each Turkish letter with its ASCII base letter. The length is preserved.

    >>> fold("ışığı")
    'isigi'
    """
    return word if word.isascii() else word.translate(_ASCII_TABLE)


def fold_to_latin1(text: str) -> str:
    """Fold only the letters that Latin-1 and Western keyboards lack, in either case.

    >>> fold_to_latin1("Çiçeği")
    'Çiçegi'
    """
    return text.translate(_LATIN1_TABLE)


def remove_circumflex(word: str) -> str:
    return word.replace("â", "a").replace("î", "i").replace("û", "u")


def collapse_repeats(word: str) -> str:
    """Reduce every run of a letter to one letter.

    >>> collapse_repeats("dikkaaat")
    'dikat'
    """
    return _REPEAT_PATTERN.sub("", word)


def remove_elongation(word: str) -> str:
    """Collapse only the runs that standard spelling lacks: three or more letters, or two at the end.

    >>> remove_elongation("dikkaaatt")
    'dikkat'
    """
    return _ELONGATION_PATTERN.sub(_get_first_group, word)
