"""Applies the noise rules to a standard word to generate its likely misspellings."""

import heapq
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from tnorm.variants.casing import lower, upper
from tnorm.variants.character_rules import ADJACENT_KEYS, CHARACTER_RULES, WILDCARD_COSTS
from tnorm.variants.orthography import VOWELS, fold, get_last_vowel, remove_vowels
from tnorm.variants.regex_union import create_union_pattern
from tnorm.variants.rewrite_rules import get_target_matcher, replace_match

type Variants = Iterator[tuple[str, float]]
"""Pairs of (misspelling, cost), where the cost is the negative log of the misspelling's rate."""
type VariantGenerator = Callable[[str], Variants]

# These rules apply to every occurrence of their letter in a word.
_GLOBAL_RULES = [rule for rule in CHARACTER_RULES if rule.name in ("dotless", "sound")]
# These apply to one occurrence.
_LOCAL_RULES = [rule for rule in CHARACTER_RULES if rule.name in ("accent", "overmarked")]
_DIACRITIC_RULES = {rule.target: rule for rule in CHARACTER_RULES if rule.name == "diacritics"}
# Noise rules co-occur, so the cost of each rule after the first is multiplied by this factor.
_STACKING_DISCOUNT = 0.4
# Added to the cost of an unusual application of a rule.
_UNUSUAL_PENALTY = 3


def generate_spoken_forms(word: str) -> Variants:
    """Apply one rewrite rule: geliyor -> geliyo."""
    for offset, rule in get_target_matcher().find_matches(word):
        # A raised suffix vowel is rounded only after a rounded vowel: olucak, but gelicek.
        is_raised_and_rounded = rule.target[0] in "ae" and rule.source[0] in "uü"
        if is_raised_and_rounded and get_last_vowel(word[: offset - 1]) not in "oöuü":
            continue
        # A variant that is another word, or two words, is of little use as a search term.
        penalty = _UNUSUAL_PENALTY if rule.is_ambiguous or " " in rule.source else 0
        yield replace_match(word, offset, rule.target, rule.source), rule.cost + penalty


def generate_folded_forms(word: str) -> Variants:
    """Remove all diacritics, those of one letter, or those of all letters but one."""
    rules = [rule for letter, rule in _DIACRITIC_RULES.items() if letter in word]
    if rules:
        yield fold(word), rules[0].cost
    if len(rules) > 1:
        for rule in rules:
            cost = rule.cost + _UNUSUAL_PENALTY
            yield word.replace(rule.target, rule.source), cost
            yield "".join(letter if letter == rule.target else fold(letter) for letter in word), cost


def generate_homophones(word: str) -> Variants:
    """Replace a letter with an interchangeable one: güzel -> qüzel."""
    for rule in _GLOBAL_RULES:
        if rule.target in word:
            yield word.replace(rule.target, rule.source), rule.cost


def generate_vowel_omissions(word: str) -> Variants:
    """Omit one word-internal vowel, or all vowels after the first letter."""
    vowel_indices = [index for index in range(1, len(word)) if word[index] in VOWELS]
    for index in vowel_indices:
        if index < len(word) - 1:
            yield word[:index] + word[index + 1 :], WILDCARD_COSTS["vowels"]
    if len(vowel_indices) > 1:
        yield word[0] + remove_vowels(word[1:]), WILDCARD_COSTS["vowels"] + len(vowel_indices) / 2 - 1


def generate_elongations(word: str) -> Variants:
    """Repeat a letter. The last letter is the cheapest, followed by those of the last syllable."""
    base_cost = WILDCARD_COSTS["stretch"]
    for repeat_count in range(1, 5):
        yield word + word[-1] * repeat_count, base_cost + max(0, repeat_count - 2) * _UNUSUAL_PENALTY
    for index in range(1, len(word) - 1):
        cost = base_cost + (0.5 if index >= len(word) - 3 else _UNUSUAL_PENALTY)
        yield word[:index] + word[index] + word[index:], cost
        if word[index] in VOWELS:
            yield word[:index] + word[index] * 2 + word[index:], cost + _UNUSUAL_PENALTY


def generate_keyboard_typos(word: str) -> Variants:
    """Apply one substitution, insertion, transposition or deletion."""
    for index, letter in enumerate(word):
        head, tail = word[:index], word[index + 1 :]
        for rule in _LOCAL_RULES:
            if rule.target == letter:
                yield head + rule.source + tail, rule.cost
        for key in ADJACENT_KEYS.get(letter, ""):
            yield head + key + tail, WILDCARD_COSTS["near key"]
            yield head + letter + key + tail, WILDCARD_COSTS["extra near key"]
        if tail:
            yield head + tail[0] + letter + tail[1:], WILDCARD_COSTS["swap"]
        if head:
            yield head + tail, WILDCARD_COSTS["single" if head[-1] == letter else "missing"]


# Applied in order. A generator that is listed twice can apply twice to one word.
_GENERATORS: tuple[VariantGenerator, ...] = (
    generate_spoken_forms,
    generate_spoken_forms,
    generate_folded_forms,
    generate_homophones,
    generate_homophones,
    generate_vowel_omissions,
    generate_elongations,
    generate_keyboard_typos,
)


def variants(word: str, limit: int = 100) -> list[str]:
    """Return up to `limit` lower-case spellings of `word` by decreasing likelihood, starting with `word`.

    >>> variants("geliyor", 2)
    ['geliyor', 'geliyo']
    """
    word = lower(word.strip())
    costs = {word: 0.0} if word else {}
    # Beam search with a beam width of `limit`.
    for generate in _GENERATORS:
        for form, form_cost in list(costs.items()):
            discount = _STACKING_DISCOUNT if form_cost and generate is not generate_keyboard_typos else 1
            for variant, cost in generate(form):
                total_cost = form_cost + discount * cost
                if variant not in costs or total_cost < costs[variant]:
                    costs[variant] = total_cost
        costs = dict(heapq.nsmallest(limit, costs.items(), key=lambda item: (item[1], item[0])))
    return list(costs)


def variants_regex(word: str | Iterable[str], limit: int = 100) -> str:
    """Return a pattern for `grep -P` or `re` that matches the variants of one or more whole words.

    It ignores case and accepts longer runs of a repeated letter. Turkish letters appear in alternations and
    never in character classes, so the pattern also works on bytes, in the C locale.

    >>> bool(re.search(variants_regex("güzel"), "çok QUZELLLLLLL film"))
    True
    """
    words = [word] if isinstance(word, str) else word
    alternatives = [
        create_union_pattern(map(_split_into_patterns, spellings))
        for spellings in (variants(word, limit) for word in words)
        if spellings
    ]
    letters = ["[0-9A-Za-z]", *_DIACRITIC_RULES, *"ÇĞİÖŞÜ"]
    lookbehind = "".join(f"(?<!{letter})" for letter in letters)
    return f"{lookbehind}(?i:{'|'.join(alternatives) or '(?!)'})(?!{'|'.join(letters)})"


def _split_into_patterns(variant: str) -> tuple[str, ...]:
    """Return a pattern for each character of `variant`. A run of one letter becomes `a`, `a+`."""
    patterns: list[str] = []
    for character, run in groupby(variant):
        pattern, length = _create_character_pattern(character), len(list(run))
        patterns += [pattern, f"{pattern}+"] if length > 1 and character.isalpha() else [pattern] * length
    return tuple(patterns)


def _create_character_pattern(character: str) -> str:
    """The flag `i` folds only ASCII in the C locale, and in `re` it would not distinguish i from ı."""
    if character in "iı":
        return f"(?-i:{'|'.join(dict.fromkeys([character, upper(character), 'I']))})"
    if character.isalpha() and not character.isascii():
        return f"(?:{character}|{upper(character)})"
    return re.escape(character)
