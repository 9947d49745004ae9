"""Lookup keys that are equal for a word and its common misspellings.

Each key discards more information than the previous one:

>>> fold("qüsselll"), compute_phonetic_key("qüsselll"), compute_consonant_key("gusel")
('qusselll', 'gusel', 'gsl')
>>> compute_phonetic_key("güzel")
'gusel'
"""

from itertools import product

from tnorm.variants.character_rules import CHARACTER_RULES
from tnorm.variants.orthography import (
    DIACRITIC_TO_ASCII,
    collapse_repeats,
    create_translation_table,
    fold,
    remove_vowels,
)

_SOUND_RULES = [rule for rule in CHARACTER_RULES if rule.name == "sound"]
_FOREIGN_LETTER_TARGETS = {
    letter: [rule.target for rule in _SOUND_RULES if rule.source == letter] for letter in "qw"
}
# Bounds the number of expansions, which is exponential in the number of foreign letters.
_MAX_FOREIGN_LETTERS = 3


def _compute_sound_classes() -> dict[str, str]:
    """Map each letter to the alphabetically first of the letters that it is interchangeable with."""
    representatives: dict[str, str] = {}
    for rule in _SOUND_RULES:
        first, second = sorted(representatives.get(letter, letter) for letter in (rule.target, rule.source))
        representatives[second] = first
    return representatives | {
        letter: representatives.get(fold(letter), fold(letter)) for letter in DIACRITIC_TO_ASCII
    }


_SOUND_CLASS_TABLE = create_translation_table(_compute_sound_classes())


def merge_sound_classes(word: str) -> str:
    """Fold `word` and merge interchangeable letters (g/k/q, s/z, v/w). The length is preserved."""
    return word.translate(_SOUND_CLASS_TABLE)


def compute_phonetic_key(word: str) -> str:
    """Return a key that ignores diacritics, interchangeable letters and repeats."""
    return collapse_repeats(word.translate(_SOUND_CLASS_TABLE))


def compute_consonant_key(phonetic_key: str) -> str:
    """Return a key that also ignores vowels."""
    return collapse_repeats(remove_vowels(phonetic_key))


def expand_foreign_letters(word: str) -> list[str]:
    """Return every spelling with q and w replaced by Turkish letters.

    The result is empty if `word` has no such letter, or more than `_MAX_FOREIGN_LETTERS`.

    >>> expand_foreign_letters("qewşek")
    ['gevşek', 'kevşek']
    """
    if not 0 < sum(map(word.count, _FOREIGN_LETTER_TARGETS)) <= _MAX_FOREIGN_LETTERS:
        return []
    return list(map("".join, product(*[_FOREIGN_LETTER_TARGETS.get(letter, letter) for letter in word])))
