"""What a choice does to a word, and what a line shows of its writer.

A choice has traits, a line has habits, and the ranker has a weight for each trait with each habit: a writer
who types ç and ş elsewhere meant the c and s here.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from tnorm.variants.alignment import EditOperation

# Traits, as bits. Some keyboards and old web sites have ç, ö and ü but not ş, ğ and ı, so those count apart.
FLAG_NAMES = (
    *("adds çöü", "adds şğ", "adds ı", "dots i", "informal", "typo", "clitic", "split"),
    *("unknown", "foreign", "name", "changed", "dots I", "guess", "formal", "chatty", "sure name"),
)
ADDS_COU, ADDS_SG, ADDS_I, DOTS_I, INFORMAL, TYPO, CLITIC, SPLIT = (1 << bit for bit in range(8))
UNKNOWN, FOREIGN, NAME, CHANGED, DOTS_CAPITAL, GUESS, FORMAL, CHATTY, SURE_NAME = (
    1 << bit for bit in range(8, len(FLAG_NAMES))
)
# These have no weights. What was typed may be the suffixes of the word before, or any part of a word; or the
# choice stands a chance only if it was typed with a capital.
ENDING, FRAGMENT, IF_CAPITAL = (1 << len(FLAG_NAMES) + bit for bit in range(3))
LOOSE = ENDING | FRAGMENT

# The style features of a line. All but the last two count the tokens that indicate them.
STYLE_FEATURES = (
    *("has çöü", "has şğ", "has ı", "lacks çöü", "lacks şğ", "lacks ı", "dotless", "informal", "foreign"),
    *("formal", "chatty", "typos", "glued", "capitals", "sentence", "hasty", "apart"),
    # These two follow from the first six: the writer has no Turkish letters at all, or never lacks one.
    *("plain", "marked"),
)
_COUNTED_FEATURE_COUNT = len(STYLE_FEATURES) - 2
SENTENCE, HASTY = map(STYLE_FEATURES.index, ("sentence", "hasty"))
# The style feature that an edit with any of these flags indicates.
_STYLE_BY_FLAGS = {
    ADDS_COU: "lacks çöü",
    ADDS_SG: "lacks şğ",
    ADDS_I: "lacks ı",
    DOTS_I: "dotless",
    INFORMAL: "informal",
    FOREIGN: "foreign",
    FORMAL: "formal",
    CHATTY: "chatty",
    GUESS: "typos",
    CLITIC | SPLIT: "glued",
}

PLACES = ("lower", "first", "upper", "mixed", "title", "initials")
"""How a word was capitalised: its shape, but a title inside a sentence and capitals among small
letters are told apart, since they mark names."""

# Each rule's trait and the name it goes by in an explanation. An edit is named for the first of its rules
# here.
_RULES = {
    **{rule: (INFORMAL, rule) for rule in ("abbreviation", "contraction", "spelling", "spoken")},
    "split": (SPLIT, "split"),
    "run together": (SPLIT | GUESS, "split"),
    "labelled": (INFORMAL | GUESS, "spelling"),
    "clitic": (CLITIC, "clitic"),
    "disharmony": (0, "clitic"),
    **dict.fromkeys(
        ("other key", "extra key", "other vowel", "near key", "extra near key"), (TYPO | GUESS, "typo")
    ),
    **dict.fromkeys(("swap", "missing", "accent", "single"), (TYPO | GUESS, "typo")),
    **{rule: (INFORMAL | GUESS, rule) for rule in ("vowels", "sound")},
    "doubled": (INFORMAL | GUESS, "stretch"),
    "stretch": (INFORMAL, "stretch"),
    "overmarked": (TYPO | GUESS, "diacritics"),
    "by letters": (UNKNOWN, "diacritics"),
    "dotless": (DOTS_I, "diacritics"),
    "diacritics": (0, "diacritics"),
}
_NAMES = [*(name for _, name in _RULES.values()), ""]
_ADDS = dict.fromkeys("çöüâîû", ADDS_COU) | dict.fromkeys("şğ", ADDS_SG) | {"ı": ADDS_I}


def describe(found: Sequence[EditOperation]) -> tuple[int, str]:
    """The traits of a repair, and its name."""
    flags, first = 0, len(_RULES)
    for bits, order in map(_describe_slip, found):
        flags, first = flags | bits, min(first, order)
    return flags, _NAMES[first]


@lru_cache(10_000)
def _describe_slip(slip: EditOperation) -> tuple[int, int]:
    rule = slip.rule.rstrip("?")
    return CHANGED | (_ADDS[slip.target] if rule == "diacritics" else _RULES[rule][0]), list(_RULES).index(
        rule
    )


def find_style_indicators(
    source: str, edit_flags: int, has_capitals: bool, is_clitic: bool
) -> tuple[int, ...]:
    """Return the indices in `STYLE_FEATURES` that the lower-case `source` and its certain edit indicate."""
    has_cou = "ç" in source or "ö" in source or "ü" in source
    has_sg = "ş" in source or "ğ" in source
    return _select_style_indicators(has_cou, has_sg, "ı" in source, has_capitals, is_clitic, edit_flags)


@lru_cache(10_000)
def _select_style_indicators(
    has_cou: bool, has_sg: bool, has_i: bool, has_capitals: bool, is_clitic: bool, edit_flags: int
) -> tuple[int, ...]:
    present = {
        "has çöü": has_cou,
        "has şğ": has_sg,
        "has ı": has_i,
        "capitals": has_capitals,
        "apart": is_clitic,
    }
    present |= {name: bool(edit_flags & mask) for mask, name in _STYLE_BY_FLAGS.items()}
    return tuple(STYLE_FEATURES.index(name) for name, is_present in present.items() if is_present)


def count_style_indicators(indicators: Iterable[int]) -> list[float]:
    """Return a bias term of 1, followed by the value of each of `STYLE_FEATURES`."""
    counts = [0] * _COUNTED_FEATURE_COUNT
    for index in indicators:
        counts[index] += 1
    has, lacks = any(counts[:3]), any(counts[3:6])
    # The counts saturate at 2, so that a long line does not outweigh a short one.
    damped_counts = [2 * count / (count + 2) if count else 0.0 for count in counts]
    return [1.0, *damped_counts, float(lacks and not has), float(has and not lacks)]


def get_flag_indices(flags: int) -> list[int]:
    """The places in `FLAG_NAMES` of those that a choice has."""
    return [bit for bit in range(len(FLAG_NAMES)) if flags >> bit & 1]


@cache
def leaning_features(trait: int, place: int) -> list[str]:
    """The names of the weights that multiply each number of `count_style_indicators`.

    Lower case is the norm, and its name is empty.
    """
    return [
        f"{FLAG_NAMES[trait]} @ {setting}" * (setting != "lower")
        for setting in (PLACES[place], *STYLE_FEATURES)
    ]
