"""The result types of `Normalizer`, and their conversion to plain dicts and to HTML for notebooks."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple
lazy from html import escape

TokenType = Literal["word", "number", "mark", "hashtag", "protected"]

# Translucent, so that they suit light and dark notebook themes.
GREEN_BACKGROUND, RED_BACKGROUND = "rgba(0,170,80,.3)", "rgba(230,40,40,.3)"


class Word(NamedTuple):
    """One unit of normalized text, with its morphological analysis.

    A `mark` is an emoticon or a run of punctuation or emoji. `protected` covers links, e-mail addresses,
    mentions and codes. For every kind but `word`, `text` and `root` are as typed.
    """

    text: str
    """The normalized spelling in lower case, without an apostrophe."""
    kind: TokenType
    typed: str
    """The input token. When a token is split, each resulting word has the whole token here."""
    root: str
    stems: tuple[str, ...] = ()
    """The derived stems and the root, longest first: başarısızlık, başarısız, başarı."""
    negated: bool = False
    """Whether the word is a verb with a negative suffix."""
    pos: str = ""
    """The root's part of speech: Noun, Prop, Adj, Adv, Verb, Pron, Det, Num, Conj, Postp, Ques, Interj or
    Dup. Empty for a word that has no analysis."""
    tags: tuple[str, ...] = ()
    """The suffix tags in zeyrek's grammar, such as Without, Neg, Past and A1sg."""

    def as_dict(self) -> dict[str, Any]:
        return convert_to_dict(self)


class WordGroup(tuple[Word, ...]):
    """The words of one token, or the marks of one separator.

    Instances are cached and hashed by identity, so using one as a cache key does not hash its words.
    """

    __slots__ = ()
    __hash__ = object.__hash__


class Token(NamedTuple):
    """A word and its span `text[start:end]` in the input."""

    start: int
    end: int
    word: Word

    def as_dict(self) -> dict[str, Any]:
        return convert_to_dict(self)


class Edit(NamedTuple):
    """One replacement: `text[start:end]` is `before` in the input and `after` in the output."""

    start: int
    end: int
    before: str
    after: str
    rule: str
    confidence: float

    def as_dict(self) -> dict[str, Any]:
        return convert_to_dict(self)


class Explanation(NamedTuple):
    """The normalized text and the edits that produce it from the input, ordered by offset."""

    text: str
    edits: tuple[Edit, ...]

    def as_dict(self) -> dict[str, Any]:
        return convert_to_dict(self)

    def _repr_html_(self) -> str:
        """Jupyter displays the text with its edits highlighted, and each edit's input as a tooltip."""
        highlights, shift = [], 0
        for start, end, before, after, rule, confidence in self.edits:
            tooltip = f"{before} → {after} ({rule}, {confidence:.2f})"
            highlights.append(Highlight(start + shift, start + shift + len(after), GREEN_BACKGROUND, tooltip))
            shift += len(after) - (end - start)
        return render_html(self.text, highlights)


class Suggestion(NamedTuple):
    """A candidate spelling of a word, scored without context."""

    text: str
    rule: str
    confidence: float

    def as_dict(self) -> dict[str, Any]:
        return convert_to_dict(self)


class Highlight(NamedTuple):
    """A span of text to display with a CSS background color and a tooltip."""

    start: int
    end: int
    color: str
    tooltip: str


def convert_to_dict(result: NamedTuple) -> dict[str, Any]:
    """Return the fields of `result` by name. A nested result becomes a dict, and any other tuple a list."""
    return {name: _convert_field(value) for name, value in result._asdict().items()}


def _convert_field(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        return convert_to_dict(value)
    return list(map(_convert_field, value)) if isinstance(value, tuple) else value


def render_html(text: str, highlights: Iterable[Highlight], heading: str = "") -> str:
    """Return `text` as escaped HTML, after `heading` in bold. The first highlight wins an overlap."""
    covered_offsets: set[int] = set()
    visible_highlights = []
    for highlight in highlights:
        if covered_offsets.isdisjoint(offsets := range(highlight.start, highlight.end)):
            covered_offsets.update(offsets)
            visible_highlights.append(highlight)
    segments, offset = [f"<b>{escape(heading)}</b> " if heading else ""], 0
    for start, end, color, tooltip in sorted(visible_highlights):
        attributes = f'style="background:{color};color:inherit" title="{escape(tooltip)}"'
        segments += escape(text[offset:start]), f"<mark {attributes}>{escape(text[start:end])}</mark>"
        offset = end
    # The classes stop MathJax from typesetting the text between two dollar signs.
    attributes = 'class="tex2jax_ignore mathjax_ignore" style="white-space:pre-wrap"'
    return f"<div {attributes}>{''.join(segments)}{escape(text[offset:])}</div>"
