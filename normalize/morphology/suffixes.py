"""Parses and generates the suffixes of numbers and proper nouns, using the templates in `data/suffixes.tsv`.

The typed letters only identify the templates. Generating them again for the host word corrects diacritics,
vowel harmony and buffer consonants in one step.
"""

import re
from functools import cache, lru_cache, reduce

from tnorm.normalize.tokenization.unicode_normalization import normalize_ascii, normalize_lowercase
from tnorm.variants.orthography import VOWELS, apply_vowel_harmony, get_last_vowel, remove_circumflex
from tnorm.variants.resources import read_resource_lists

ORDINAL = "(I)ncI"
LOCATIVE = "DA"

_SUFFIX_DATA = read_resource_lists("tnorm.normalize.morphology", "suffixes.tsv")
_VOICED_FORMS = dict(pair.split(">") for pair in _SUFFIX_DATA["voicing"])
# Converts a template to a regex that accepts it with any harmony, with or without diacritics.
_TEMPLATE_TO_REGEX = str.maketrans(
    {"A": "[ae]", "I": "[ıiuü]", "D": "[dt]", "K": "[kğg]", "ş": "[şs]", "(": "(?:", ")": ")?"}
)


def inflect(host: str, *templates: str) -> str:
    """Append suffix `templates` to the last word of `host`.

    >>> inflect("on dört", "(y)I"), inflect("altı", "(ş)Ar"), inflect("kırk", "lIK", "(y)A")
    ('on dördü', 'altışar', 'kırklığa')
    """
    return reduce(_append_suffix, templates, host).replace("K", "k")


@lru_cache(maxsize=4096)
def parse_suffixes(letters: str, first_slot: int = 0) -> tuple[str, ...] | None:
    """Return the templates that the lower-case `letters` spell, or `None`. Later slots take precedence.

    >>> parse_suffixes("uncusunde"), parse_suffixes("gb")
    (('(I)ncI', '(s)InDA'), None)
    """
    if not letters:
        return ()
    slots = _compile_slots()
    for slot in reversed(range(first_slot, len(slots))):
        for pattern, template in slots[slot]:
            match = pattern.match(letters)
            if (
                match
                and (remaining_templates := parse_suffixes(letters[match.end() :], slot + 1)) is not None
            ):
                return (template, *remaining_templates)
    return None


def respell_suffixes(host: str, letters: str) -> str:
    """Return the standard spelling of the suffixes `letters` after `host`, or `""` if they do not parse.

    >>> respell_suffixes("doksan beş", "de"), respell_suffixes("dört", "u")
    ('te', 'ü')
    """
    return inflect(host, *(parse_suffixes(letters) or ()))[len(host) :]


def agrees_with_host(host: str, letters: str) -> bool:
    """Whether `letters` are suffixes in the form that `host` requires, ignoring diacritics."""
    templates = parse_suffixes(normalize_lowercase(letters))
    return bool(templates and normalize_ascii(inflect(host, *templates)).endswith(normalize_ascii(letters)))


def agrees_with_name(name: str, letters: str) -> bool:
    """Like `agrees_with_host`, for a name. One without a vowel is read by letter names, which end in e."""
    return agrees_with_host(remove_circumflex(name) if get_last_vowel(name) else "e", letters)


def is_detached_suffix(letters: str) -> bool:
    """Whether `letters` are a suffix rather than a word when they follow a space."""
    return (
        bool(_compile_detached_pattern().fullmatch(normalize_lowercase(letters)))
        and normalize_ascii(letters) not in _SUFFIX_DATA["not suffixes"]
    )


def _append_suffix(host: str, template: str) -> str:
    """A final K stays unresolved in the result, because it depends on the next suffix."""
    if template[0] == "(":
        needs_buffer_letter = _is_vowel(template[1]) != _is_vowel(host[-1])
        template = template[1] * needs_buffer_letter + template[3:]
    if _is_vowel(template[0]):
        head, space, last_word = host.rpartition(" ")
        host = head + space + _VOICED_FORMS.get(last_word, last_word).replace("K", "ğ")
    result = host.replace("K", "k")
    for letter in template:
        if letter == "D":
            letter = "t" if result[-1] in _SUFFIX_DATA["voiceless"] else "d"
        elif letter in "AI":
            letter = apply_vowel_harmony(letter, get_last_vowel(result))
        result += letter
    return result


def _is_vowel(letter: str) -> bool:
    return letter in VOWELS or letter in "AI"


@cache
def _compile_slots() -> list[list[tuple[re.Pattern[str], str]]]:
    """Return (pattern of the typed form, standard template) for each suffix of each slot."""
    slots = ([entry.split(">") for entry in row] for name, row in _SUFFIX_DATA.items() if name.isdigit())
    return [
        [(re.compile(templates[0].translate(_TEMPLATE_TO_REGEX)), templates[-1]) for templates in slot]
        for slot in slots
    ]


@cache
def _compile_detached_pattern() -> re.Pattern[str]:
    return re.compile("|".join(_SUFFIX_DATA["detached"]).translate(_TEMPLATE_TO_REGEX))
