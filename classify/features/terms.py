"""Converts normalized words to terms, the units that lexicon entries match.

A term's keys are the entry names that it can match: its spelling, its stems and its root. A key has `_NEG`
if the word negates it. Its base is the key of its root.

>>> from tnorm.normalize import analyze
>>> (term,) = create_terms(analyze("beğenmedim"))  # "I did not like"
>>> term.keys, term.base
(('beğenmedim', 'beğen_NEG', 'beğenmek_NEG'), 'beğen_NEG')
"""

import re
from dataclasses import dataclass
from enum import Flag, auto

from tnorm.classify.features.privative import parse_derived_adjective
from tnorm.classify.lexicon.entry_syntax import BOUNDARY, is_word, toggle_negation
from tnorm.classify.lexicon.symbols import find_symbols
from tnorm.normalize.numbers import cardinal
from tnorm.normalize.results import Word
from tnorm.normalize.tokenization.tokenizer import NEGATION_SUFFIX
from tnorm.variants.orthography import apply_vowel_harmony, get_last_vowel
from tnorm.variants.resources import read_resource_rows


class FeatureGroup(Flag):
    """The groups of features that evaluation stages and ablations enable.

    A pickled `Classifier` stores the bit values, so the order must not change.
    """

    ROOTS = auto()
    RATINGS = auto()
    NEGATION = auto()
    PRIVATIVES = auto()
    CONTRAST = auto()
    INTENSIFIERS = auto()
    SYMBOLS = auto()
    HASHTAGS = auto()


NO_FEATURES = FeatureGroup(0)
ALL_FEATURES = ~NO_FEATURES


def _read_cue_roles(match_level: str) -> dict[str, str]:
    rows = read_resource_rows("tnorm.classify", "cues.tsv")
    return {word: role for role, level, words in rows if level == match_level for word in words.split()}


_ROLES_BY_WORD = _read_cue_roles("word")
_ROLES_BY_ROOT = _read_cue_roles("root")
_ROLES_BY_PUNCTUATION = {"/": "slash", ",": "comma"}
NUMBER_HOMONYMS = frozenset(row[0] for row in read_resource_rows("tnorm.classify", "number_homonyms.tsv"))

_ELONGATION_PATTERN = re.compile(r"([^\W\d])\1\1")
# An integer below 1000, with an optional suffix: `10'u`.
_SMALL_INTEGER_PATTERN = re.compile(r"(\d{1,3})(?:['’]?[^\W\d]+)?")
_POSSESSIVE_PATTERN = re.compile(r"s?[ıiuü]")
# -ma and -mıyor, but not the -ma of the infinitive -mak or the necessitative -malı.
_VERBAL_NEGATION_PATTERN = re.compile(r"m[ae](?![kl])|m[ıiuü]yor")


@dataclass(frozen=True, slots=True, eq=False)
class Term:
    """One word, number or symbol of a text."""

    word: Word
    keys: tuple[str, ...] = ()
    """The single-term entry names that it can match, most specific first: `güzeldi`, `güzel`."""
    base: str = ""
    """The key that all inflections of the word share."""
    role: str = ""
    """Set if the term is a cue, which affects negation, weights or ratings: a role from `data/cues.tsv`, or
    `boundary`, `comma`, `slash`, `fraction` or `elongated`."""
    original: Term | None = None
    """If another word negates it (`güzel değil`), the term before that negation."""

    @property
    def is_negated(self) -> bool:
        """Whether another word negates the term."""
        return self.original is not None

    @property
    def without_negation(self) -> Term:
        """The term, ignoring negation by another word."""
        return self.original or self

    def negate(self) -> Term:
        """Return the term as negated by another word, with the negation suffix toggled on every key."""
        keys = tuple(map(toggle_negation, self.keys))
        return Term(self.word, keys, self.base and toggle_negation(self.base), self.role, original=self)


def create_terms(word: Word, feature_groups: FeatureGroup = ALL_FEATURES) -> tuple[Term, ...]:
    """Return one term for `word`, or one term per symbol if it is a run of punctuation."""
    match word.kind:
        case "word":
            return (_create_word_term(word, feature_groups),)
        case "number":
            return (_create_number_term(word, feature_groups),)
        case "mark":
            return _create_punctuation_terms(word, feature_groups)
        case _:
            return (Term(word),)


def _create_word_term(word: Word, feature_groups: FeatureGroup) -> Term:
    role = _get_word_role(word)
    if not is_word(word.text):
        return Term(word, role=role)
    if FeatureGroup.ROOTS not in feature_groups:
        return Term(word, (word.text,), word.text, role)
    negated = word.negated and FeatureGroup.NEGATION in feature_groups and role != "negative_copula"
    keys, base = _build_keys(word, negated, FeatureGroup.PRIVATIVES in feature_groups)
    return Term(word, keys, base, role)


def _get_word_role(word: Word) -> str:
    role = _ROLES_BY_WORD.get(word.text) or _ROLES_BY_ROOT.get(word.root, "")
    if role == "light_verb" and not word.negated:
        role = ""
    if not role and len(word.typed) > len(word.text) and _ELONGATION_PATTERN.search(word.typed):
        return "elongated"
    return role


def _build_keys(word: Word, negated: bool, use_privatives: bool) -> tuple[tuple[str, ...], str]:
    """Return the keys and the base of `word`.

    A form gets the negation suffix if it lacks a polarity-reversing suffix that `word` has: `beğenmedim`
    gives `beğen_NEG`, and `başarısız` gives `başarı_NEG`. Two such suffixes cancel.
    """
    shortest_stem = word.stems[-1] if word.stems else word.root
    suffix_offset = len(shortest_stem) - 1  # a suffix can replace the last vowel of the stem
    keys, base = [], ""
    lacks_privative = False
    for form in _list_forms(word):
        lacks_negation = negated and not _VERBAL_NEGATION_PATTERN.search(form, suffix_offset)
        suffix = NEGATION_SUFFIX if lacks_negation != lacks_privative else ""
        keys.append(form + suffix)
        if form != word.root:
            continue
        base = form + suffix
        if word.pos in ("Adj", "Adv") and (adjective := parse_derived_adjective(word.root)):
            if not use_privatives:
                break
            keys.append(toggle_negation(adjective.antonym + suffix))
            lacks_privative = adjective.is_privative  # the remaining forms are stems of the root
    return tuple(keys), base


def _list_forms(word: Word) -> tuple[str, ...]:
    """Return the spellings under which a lexicon may list `word`, most specific first."""
    forms = word.stems if word.text in word.stems else (word.text, *word.stems)
    if word.pos == "Verb":
        forms += (_build_infinitive(word.root),)
    # P3sg is the third-person possessive. If it is the last suffix, `word.text` is already that form.
    elif "P3sg" in word.tags[:-1] and (possessive := _truncate_after_possessive(word.text, word.stems[0])):
        forms += (possessive,)
    return forms if word.root in forms else (*forms, word.root)


def _build_infinitive(root: str) -> str:
    """Return the -mak form, under which dictionaries and users' word lists give verbs."""
    return root + apply_vowel_harmony("mAk", get_last_vowel(root) or "e")


def _truncate_after_possessive(text: str, stem: str) -> str:
    """Return `text` through its possessive suffix, or "". Compounds are listed in this form: `zaman kaybı`.

    The suffix starts one character earlier if the stem drops a vowel.

    >>> _truncate_after_possessive("kırıklığına", "kırıklık"), _truncate_after_possessive("kaybıydı", "kayıp")
    ('kırıklığı', 'kaybı')
    """
    suffix = _POSSESSIVE_PATTERN.match(text, len(stem)) or _POSSESSIVE_PATTERN.match(text, len(stem) - 1)
    return text[: suffix.end()] if suffix else ""


def _create_number_term(word: Word, feature_groups: FeatureGroup) -> Term:
    """Return a term whose keys are the integer's digits, and its name if that is one unambiguous word."""
    match = _SMALL_INTEGER_PATTERN.fullmatch(word.text)
    if not match or FeatureGroup.RATINGS not in feature_groups:
        return Term(word, role="fraction" if "/" in word.text else "")
    value = int(match[1])
    digits, name = str(value), cardinal(value)
    return Term(word, (digits,) if name in NUMBER_HOMONYMS or " " in name else (digits, name), digits)


def _create_punctuation_terms(word: Word, feature_groups: FeatureGroup) -> tuple[Term, ...]:
    """Return a sentence boundary term for each symbol, period or semicolon, or else a term with no keys."""
    symbols = find_symbols(word.text)
    if symbols and FeatureGroup.SYMBOLS in feature_groups:
        return tuple(Term(word, (symbol, BOUNDARY), symbol, "boundary") for symbol in symbols)
    if symbols or "." in word.text or ";" in word.text:
        return (Term(word, (BOUNDARY,), BOUNDARY, "boundary"),)
    return (Term(word, role=_ROLES_BY_PUNCTUATION.get(word.text, "")),)
