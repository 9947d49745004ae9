"""Turkish case mapping. Every case conversion in tnorm goes through this module.

Turkish distinguishes dotted i/İ from dotless ı/I. Python's `str.lower` and `str.upper` pair i with I, and
map İ to i followed by U+0307 COMBINING DOT ABOVE.
"""

from enum import IntEnum
from itertools import takewhile


class CaseShape(IntEnum):
    """The capitalization pattern of a word. `LOWER` is the only falsy member."""

    LOWER = 0
    TITLE = 1
    UPPER = 2
    MIXED = 3


def lower(text: str) -> str:
    """Convert to lower case by Turkish rules.

    >>> lower("SIKICI FİLM")
    'sıkıcı film'
    """
    return text.replace("İ", "i").replace("I", "ı").lower()


def upper(text: str) -> str:
    """Convert to upper case by Turkish rules.

    >>> upper("sıkıcı film")
    'SIKICI FİLM'
    """
    return text.replace("i", "İ").upper()


def lower_english(text: str) -> str:
    """Convert non-Turkish text to lower case: English words, column names, encoding names.

    >>> lower_english("TITLE")
    'title'
    """
    return text.lower()


def capitalize(text: str) -> str:
    """Convert the first character to upper case and leave the rest unchanged.

    >>> capitalize("izmir'de")
    "İzmir'de"
    """
    return upper(text[:1]) + text[1:]


def get_case_shape(word: str) -> CaseShape:
    """Classify `word`. A single capital is `TITLE`, and a suffix after an apostrophe is ignored.

    >>> [get_case_shape(word).name for word in ("ev", "O", "TL'ye", "iPhone")]
    ['LOWER', 'TITLE', 'UPPER', 'MIXED']
    """
    if word.islower():
        return CaseShape.LOWER
    if word.istitle():
        return CaseShape.TITLE
    head = "".join(takewhile(str.isalpha, word))
    if head.istitle():
        return CaseShape.TITLE
    if head.isupper():
        return CaseShape.UPPER
    return CaseShape.LOWER if head == lower(head) else CaseShape.MIXED


def copy_case(template: str, word: str) -> str:
    """Apply the capitalization of `template` to the lower-case `word`.

    >>> copy_case("KUCUK", "küçük"), copy_case("Suan", "şu an"), copy_case("cOk", "çok")
    ('KÜÇÜK', 'Şu an', 'çOk')
    """
    if template.islower():
        return word
    if template.isupper() and len(template) > 1:
        return upper(word)
    if len(template) == len(word) and not template[1:].islower():
        return "".join(upper(new) if old.isupper() else new for old, new in zip(template, word, strict=True))
    return capitalize(word) if template[:1].isupper() else word
