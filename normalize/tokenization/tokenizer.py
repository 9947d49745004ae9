"""Lossless tokenization.

Text is represented as `segments`: a list that alternates between separators and tokens, and starts and ends
with a possibly empty separator. Token `i` is `segments[2 * i + 1]`, and `"".join(segments)` is the text.
"""

import re
from collections.abc import Iterator
from itertools import chain

from tnorm.normalize.errors import InputError
from tnorm.normalize.limits import MAX_CHUNK_LENGTH, MAX_LINE
from tnorm.normalize.results import TokenType
from tnorm.normalize.tokenization.unicode_normalization import APOSTROPHES

NEGATION_SUFFIX = "_NEG"
"""Appended to the root of a negated verb in lemmatized output."""

# A mojibake pair (a UTF-8 letter decoded byte by byte), a letter, or a combining mark.
_LETTER = r"(?:[ÃÄÅ][^\sa-zA-Z\ud800-\udfff]|[^\W\d_]|[\u0300-\u036f])"
# A dollar sign between letters is a homoglyph of ş.
_WORD = rf"{_LETTER}++(?:[{APOSTROPHES}$]{_LETTER}++)?"
_SUFFIX = rf"(?:[{APOSTROPHES}]\w++)?"
# Top-level domains and file extensions.
_EXTENSIONS = (
    "com|net|org|edu|gov|info|biz|tv|io|co|ly|tr|html?|php|pdf|txt|csv|jpe?g|png|gif|docx?|xlsx?|exe|zip|py"
)
_URL = r"(?i:[a-z]{2,10}://|www\.)\S++"
_EMAIL_ADDRESS = r"\w[\w.+-]{0,63}+@[\w-]++(?:\.[\w-]++)++" + _SUFFIX
_DOMAIN_OR_FILENAME = rf"(?:[a-zA-Z0-9_-]{{1,63}}+\.){{1,6}}(?:{_EXTENSIONS})\b(?:[/?#]\S*+|{_SUFFIX})"
_MENTION = r"@\w++(?:\.\w++)*+" + _SUFFIX
_FILE_PATH = r"(?<!\S)(?:~|\.{0,2})/\w[\w.-]*+/\S*+|[A-Z]:\\\S++"
_HTML_ENTITY = r"&#?\w{2,8};"
_CENSORED_WORD = r"\w++\*++\w[\w*]*+"
_PROTECTED = "|".join(
    [_URL, _EMAIL_ADDRESS, _DOMAIN_OR_FILENAME, _MENTION, _FILE_PATH, _HTML_ENTITY, _CENSORED_WORD]
)
_HASHTAG = r"#\w[\w\u0307]*+" + _SUFFIX
_EMOTICON = r"[:;=]-?(?:[Dd]++|[Pp]++|[SsOo])(?!\w)|<3++(?!\d)|[xX]D++(?!\w)"
_NUMBER = r"%?\d++(?:[.,:/-]\d++)*+" + _SUFFIX
_ROMAN_NUMERAL = "[IVX]{2,}" + _SUFFIX
# Any other token with a digit or an underscore, including parts attached by hyphens.
_CODE = r"(?:[^\W\d_]++-){0,6}[^\W\d_]*+[\d_]\w*+(?:-\w++)*+" + _SUFFIX
_TOKEN_PATTERN = re.compile(
    rf"((?=[\w@#&%:;=<~/.])(?:{_PROTECTED}|{_HASHTAG}|{_EMOTICON}|{_NUMBER}(?!\w|-\w)|{_CODE}|{_WORD}))"
)

# A faster equivalent of `_TOKEN_PATTERN` for fields that contain only words and punctuation. The field
# pattern rejects a period that may belong to a URL, and characters that may belong to an emoticon: xD, :p.
_TURKISH_LETTERS = "a-zçğıöşüA-ZÇĞİÖŞÜ"
_SIMPLE_FIELD_PATTERN = re.compile(
    rf"(?:[{_TURKISH_LETTERS},!?()\"“”…\r\n]++|(?<![wW])\.(?!{_EXTENSIONS})|(?<!D)['’]|[:;]$)*+"
)
_SIMPLE_TOKEN_PATTERN = re.compile(f"([{_TURKISH_LETTERS}]++(?:['’][{_TURKISH_LETTERS}]++)?)")

# The first full match determines the type.
_TOKEN_TYPES: list[tuple[re.Pattern[str], TokenType]] = [
    (re.compile(_EMOTICON), "mark"),
    (re.compile(_ROMAN_NUMERAL), "protected"),
    (re.compile(rf"{_WORD}|[^\W\d_]++{NEGATION_SUFFIX}"), "word"),
    (re.compile(_NUMBER), "number"),
    (re.compile(_HASHTAG), "hashtag"),
]
_LINE_PATTERN = re.compile(r"[^\n]*+\n|[^\n]++")
_WHITESPACE_PATTERN = re.compile(r"\s")
# Matches up to the last sentence boundary, or else up to the last whitespace.
_CHUNK_PATTERN = re.compile(r".*[.!?] |.*\s", re.DOTALL)


def tokenize_text(text: str) -> list[str]:
    """Return the segments of `text`.

    >>> tokenize_text("cok iyi :D, bkz. a.com/guzel")
    ['', 'cok', ' ', 'iyi', ' ', ':D', ', ', 'bkz', '. ', 'a.com/guzel', '']
    """
    segments = [""]
    # No token contains a space. Nine fields in ten are one word with optional punctuation, and need no regex.
    for field in text.split(" "):
        if field.isalpha() or field.isdecimal():
            segments.append(field)
            segments.append(" ")
        elif (word := field.rstrip(".,!?\r\n")).isalpha():
            segments += word, f"{field[len(word) :]} "
        else:
            pattern = _SIMPLE_TOKEN_PATTERN if _SIMPLE_FIELD_PATTERN.fullmatch(field) else _TOKEN_PATTERN
            separator, *remaining_segments = pattern.split(field)
            segments[-1] += separator
            segments += remaining_segments
            segments[-1] += " "
    segments[-1] = segments[-1][:-1]
    return segments


def get_token_type(token: str) -> TokenType:
    for pattern, token_type in _TOKEN_TYPES:
        if pattern.fullmatch(token):
            return token_type
    return "protected"


def tokenize_chunks(text: str) -> Iterator[list[str]]:
    """Yield the segments of each chunk: a line, or a part of a line longer than `MAX_CHUNK_LENGTH`.

    Raises `InputError` if a line is longer than `MAX_LINE`.
    """
    return chain.from_iterable(map(_tokenize_line, _split_lines(text)))


def _split_lines(text: str) -> list[str]:
    """Split after each line feed. No other character ends a line."""
    # `findall` does not copy a match that spans the whole text, which matters for a line of many megabytes.
    lines = _LINE_PATTERN.findall(text)
    for line_number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE and len(line.rstrip("\r\n")) > MAX_LINE:
            raise InputError(f"line {line_number} is longer than the limit of {MAX_LINE:,} characters")
    return lines


def _tokenize_line(line: str) -> Iterator[list[str]]:
    start = 0
    while len(line) - start > MAX_CHUNK_LENGTH:
        if chunk := _CHUNK_PATTERN.match(line, start, start + MAX_CHUNK_LENGTH):
            end = chunk.end()
            yield tokenize_text(line[start:end])
        else:
            # More than `MAX_CHUNK_LENGTH` characters without whitespace pass through as one separator.
            whitespace = _WHITESPACE_PATTERN.search(line, start)
            end = whitespace.end() if whitespace else len(line)
            yield [line[start:end]]
        start = end
    yield tokenize_text(line[start:])
