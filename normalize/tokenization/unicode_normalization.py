"""Character-level normalization: decomposed letters, mojibake, homoglyphs and apostrophe variants."""

import re
import unicodedata

lazy import ftfy

from tnorm.variants.casing import lower, upper
from tnorm.variants.orthography import fold
from tnorm.variants.resources import read_resource_rows

TURKISH_WORD_PATTERN = re.compile("[a-zçğıöşüâîû]+")
CONSONANT_RUN_PATTERN = re.compile("[^aeıioöuü ]{5}")
"""A longer consonant cluster than any Turkish word has, which indicates random keystrokes."""
LAUGHTER_PATTERN = re.compile("[aeh]*h[ae]+h[aeh]*")
APOSTROPHES = "'’‘´`\x92"
"""The characters that are typed as an apostrophe. U+0092 is ’ in Windows-1254 text decoded as Latin-1."""

_APOSTROPHE_PATTERN = re.compile(f"([{APOSTROPHES}])")
_MOJIBAKE_PATTERN = re.compile("[ÃÄÅ][^a-zA-Z]")
_HOMOGLYPHS = {
    homoglyph: letter
    for letter, homoglyphs in read_resource_rows("tnorm.normalize", "homoglyphs.tsv")
    for homoglyph in homoglyphs
}
_UPPER_CASE_HOMOGLYPHS = {
    upper(homoglyph): upper(letter) for homoglyph, letter in _HOMOGLYPHS.items() if len(upper(homoglyph)) == 1
}
_HOMOGLYPH_TABLE = str.maketrans(_UPPER_CASE_HOMOGLYPHS | _HOMOGLYPHS)


def partition_at_apostrophe(word: str) -> tuple[str, str, str]:
    """Like `str.partition`, with any character of `APOSTROPHES` as the separator."""
    if word.isalpha():
        return word, "", ""
    head, apostrophe, tail = [*_APOSTROPHE_PATTERN.split(word, 1), "", ""][:3]
    return head, apostrophe, tail


def get_lookup_form(word: str) -> str:
    """Return the vocabulary key of `word`: lower case, without an apostrophe.

    >>> get_lookup_form("İzmir’de")
    'izmirde'
    """
    head, _, tail = partition_at_apostrophe(word)
    return lower(head + tail)


def normalize_unicode(token: str) -> str:
    """Fix mojibake and compose combining marks.

    >>> normalize_unicode("i\\u0307yi"), normalize_unicode("gu\\u0308zel"), normalize_unicode("gÃ¼zel")
    ('iyi', 'güzel', 'güzel')
    """
    if _MOJIBAKE_PATTERN.search(token):
        token = ftfy.fix_encoding(token)
    # `str.lower` maps İ to i + U+0307, which NFC does not compose.
    return unicodedata.normalize("NFC", token).replace("i\u0307", "i").replace("İ\u0307", "İ")


def normalize_lowercase(text: str) -> str:
    """Apply `normalize_unicode` and convert to lower case."""
    return lower(normalize_unicode(text))


def normalize_ascii(text: str) -> str:
    """Apply `normalize_lowercase` and remove diacritics."""
    return fold(normalize_lowercase(text))


def replace_homoglyphs(token: str) -> str:
    """Replace homoglyphs with Turkish letters. A token with no ASCII letter is foreign and is unchanged.

    >>> replace_homoglyphs("hαrikα"), replace_homoglyphs("кот")
    ('harika', 'кот')
    """
    if not re.search("[a-zA-Z]", token):
        return token
    return unicodedata.normalize("NFKC", token).translate(_HOMOGLYPH_TABLE)
