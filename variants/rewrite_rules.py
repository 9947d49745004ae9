"""Multi-character noise rules: spoken suffixes, contractions, abbreviations and fixed misspellings.

`data/endings.tsv` and `data/words.tsv` are expanded to literal (source, target) pairs, in which `^` and `$`
anchor the ends of the word. The variant generator replaces targets with sources. Candidate generation does
the reverse.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from math import log
from string import ascii_lowercase
from typing import NamedTuple

from tnorm.variants.alignment import EditOperation
from tnorm.variants.orthography import expand_vowel_harmony, fold
from tnorm.variants.resources import read_resource_rows

# A word of `data/words.tsv` is typed in a listed form about one time in ten.
_WORD_RULE_COST = -log(0.1)


class RewriteRule(NamedTuple):
    name: str
    source: str
    target: str
    cost: float
    is_ambiguous: bool = False
    """Whether `source` is also a correct word."""
    requires_verb: bool = False
    """Whether the rule rewrites a suffix that only verbs take."""

    @property
    def operation(self) -> EditOperation:
        return EditOperation(self.name + "?" * self.is_ambiguous, self.source, self.target)


class RewrittenForm(NamedTuple):
    """The result of applying `rules` to a folded word, from source to target."""

    text: str
    rules: tuple[RewriteRule, ...]
    unchanged_length: int
    """The length of the prefix that no rule changed."""


class RewriteMatcher:
    """Finds the occurrences of (pattern, rule) pairs in a word."""

    def __init__(self, patterns: Iterable[tuple[str, RewriteRule]]) -> None:
        self._patterns_by_trigram: dict[str, list[tuple[str, RewriteRule]]] = {}
        for pattern, rule in patterns:
            # A two-character pattern is indexed under every possible third character.
            trigrams = [pattern[:3]] if len(pattern) > 2 else [pattern + end for end in "$" + ascii_lowercase]
            for trigram in trigrams:
                self._patterns_by_trigram.setdefault(fold(trigram), []).append((pattern, rule))

    def find_matches(self, word: str, end: int | None = None) -> list[tuple[int, RewriteRule]]:
        """Return (offset in `^word$`, rule) for each match that starts before `end`.

        Offset 1 is skipped, because a suffix cannot include the first letter.
        """
        anchored = f"^{word}$"
        folded, patterns_by_trigram = fold(anchored), self._patterns_by_trigram
        return [
            (offset, rule)
            for offset in (0, *range(2, end or len(word)))
            if (trigram := folded[offset : offset + 3]) in patterns_by_trigram
            for pattern, rule in patterns_by_trigram[trigram]
            if anchored.startswith(pattern, offset)
        ]


def replace_match(word: str, offset: int, old: str, new: str) -> str:
    """Replace `old` with `new` at an `offset` returned by `RewriteMatcher.find_matches`."""
    anchored = f"^{word}$"
    return (anchored[:offset] + new + anchored[offset + len(old) :])[1:-1]


@cache
def load_rewrite_rules() -> tuple[RewriteRule, ...]:
    return tuple(dict.fromkeys([*_read_word_rules(), *_read_suffix_rules()]))


@cache
def get_target_matcher() -> RewriteMatcher:
    """Return the matcher for standard spellings."""
    return RewriteMatcher((rule.target, rule) for rule in load_rewrite_rules())


@cache
def get_source_matcher() -> RewriteMatcher:
    """Return the matcher for folded typed forms. Rules that differ only in diacritics are merged."""
    distinct_rules = {(fold(rule.source), fold(rule.target)): rule for rule in load_rewrite_rules()}
    return RewriteMatcher((source, rule) for (source, _), rule in distinct_rules.items())


def rewrite_to_standard(folded: str, require_word_rule: bool = False) -> list[RewrittenForm]:
    """Apply at most one word rule and then at most two spoken suffix rules to `folded`, in every way.

    >>> "izleyecegim" in [form.text for form in rewrite_to_standard("izlicem")]
    True
    """
    matcher, seen_texts = get_source_matcher(), set()
    # Breadth-first search: the loop appends to the list that it iterates over.
    forms = [RewrittenForm(folded, (), len(folded))]
    for text, applied_rules, unchanged_length in forms:
        if len(applied_rules) >= 2 and applied_rules[-2].name == "spoken":
            continue
        for offset, rule in matcher.find_matches(
            text, 1 if require_word_rule and not applied_rules else None
        ):
            rewritten = replace_match(text, offset, rule.source, fold(rule.target))
            is_allowed = rewritten not in seen_texts if rule.name == "spoken" else not applied_rules
            if is_allowed:
                seen_texts.add(rewritten)
                prefix_length = min(unchanged_length, offset - 1)
                forms.append(RewrittenForm(rewritten, (*applied_rules, rule), prefix_length))
    return forms[1:]


def _read_word_rules() -> Iterator[RewriteRule]:
    for name, word, typed_forms in read_resource_rows("tnorm.variants", "words.tsv"):
        anchor = "" if word.endswith("-") else "$"
        target = f"^{word.rstrip('-')}{anchor}"
        for form in typed_forms.split():
            source = f"^{form.rstrip('?').replace('_', ' ')}{anchor}"
            yield RewriteRule(name, source, target, _WORD_RULE_COST, is_ambiguous="?" in form)


def _read_suffix_rules() -> Iterator[RewriteRule]:
    for suffix, spoken_forms, rate, *any_word in read_resource_rows("tnorm.variants", "endings.tsv"):
        anchor = "$" if suffix.endswith("$") else ""
        for form in spoken_forms.split():
            for source, target in zip(_expand_template(form + anchor), _expand_template(suffix), strict=True):
                yield RewriteRule("spoken", source, target, -log(float(rate)), requires_verb=not any_word)


def _expand_template(template: str) -> list[str]:
    """Instantiate A and I by vowel harmony, and K as k or ğ."""
    return [form.replace("K", consonant) for form in expand_vowel_harmony(template) for consonant in "kğ"]
