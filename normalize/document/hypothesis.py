"""A typed token and one interpretation of it."""

from typing import NamedTuple

from tnorm.normalize.language_model.bigram import BigramTerm
from tnorm.normalize.results import TokenType, WordGroup
from tnorm.normalize.tokenization.unicode_normalization import get_lookup_form
from tnorm.normalize.util.cache import BoundedCache


class ParseOption(NamedTuple):
    score_delta: float
    word_class: int
    words: WordGroup


class Hypothesis:
    """One interpretation of a token. A cache holds the best one without context, which lists the others."""

    __slots__ = (
        *("alternatives", "flags", "is_merge_candidate", "kind", "needs_context", "output", "parse_options"),
        *("rule", "score", "shape", "source", "style_indicators", "terms", "text", "user_entry", "user_root"),
        "words",
    )

    def __init__(
        self,
        source: str,
        kind: TokenType,
        shape: int,
        text: str,
        output: str,
        rule: str = "",
        score: float = 0.0,
        flags: int = 0,
    ) -> None:
        self.source = source
        """The token as typed."""
        self.kind = kind
        self.shape = shape
        self.text = text
        """In lower case, without an apostrophe. It contains a space if the token is split."""
        self.output = output
        """`text` with the writer's capitalization and apostrophe."""
        self.rule = rule
        """The name of the edit. Empty if the token is unchanged."""
        self.score = score
        self.flags = flags
        self.style_indicators: tuple[int, ...] = ()
        """The indices in `STYLE_FEATURES` of the features that this token counts toward."""
        self.alternatives: tuple[Hypothesis, ...] = ()
        """All hypotheses of the token, best first, if it has more than one."""
        self.needs_context = False
        """Whether it has alternatives, is a question particle, or is a merge candidate."""
        self.is_merge_candidate = False
        self.user_entry = ""
        """The user dictionary word that it is a form of, as the user spelled it."""
        self.user_root = ""
        """That word in lower case, if the model's dictionary lacks it."""
        # The remaining fields are computed on first use.
        self.terms: tuple[BigramTerm, BigramTerm] | None = None
        self.words: WordGroup | None = None
        """Its words, each with its best parse."""
        self.parse_options: tuple[ParseOption, ...] = ()
        """The parses that context selects from, if there are several."""

    def revert_edit(self) -> Hypothesis:
        """Return the hypothesis that leaves the token as typed."""
        return Hypothesis(self.source, self.kind, self.shape, get_lookup_form(self.source), self.source)

    def copy_as_edit(self, source: str, rule: str) -> Hypothesis:
        """Return the same output as an edit of a different `source`."""
        return Hypothesis(source, self.kind, self.shape, self.text, self.output, rule)


HypothesisCache = BoundedCache[str, Hypothesis]
