"""Prior knowledge for the bundled lexicon: a general polarity list, and examples generated from patterns."""

import random
from collections.abc import Iterator

from tnorm.classify.lexicon.entry import TRAINED_NOTE, Entry
from tnorm.classify.lexicon.entry_syntax import MAX_SCORE, canonicalize_entry, format_rating
from tnorm.classify.lexicon.lexicon import Lexicon
from tnorm.normalize import analyze
from tnorm.variants.resources import read_resource_rows

# The list's strengths are integers, so this selects the adjectives of strength 2 and 3.
_MIN_ADJECTIVE_WEIGHT = 1.5


def read_prior_lexicon() -> Lexicon:
    """Read `data/polarity.tsv`, taking each strength as log-odds.

    The entries have `TRAINED_NOTE`, so that the normalizer does not treat them as user words.
    """
    return Lexicon(
        {
            canonicalize_entry(name): Entry.from_weight(float(strength), note=TRAINED_NOTE)
            for strength, names in read_resource_rows("training", "polarity.tsv")
            for name in names.split(", ")
        }
    )


def generate_pattern_examples(prior: Lexicon) -> Iterator[tuple[str, str]]:
    """Yield `(text, label)` for each polar adjective or score of `prior` in each row of `data/patterns.tsv`.

    In long reviews `kötü değil` is usually a concession within a complaint, so reviews alone would give it a
    negative weight. These examples preserve the literal meaning of short texts.
    """
    rng = random.Random(0)
    adjectives_by_sign = {sign: _select_adjectives(prior, sign) for sign in (1, -1)}
    scores_by_sign = {sign: _select_scores(prior, sign) for sign in (1, -1)}
    for effect, pattern in read_resource_rows("training", "patterns.tsv"):
        for sign, fillers in (scores_by_sign if "{score}" in pattern else adjectives_by_sign).items():
            for filler in fillers:
                like, unlike = rng.choice(adjectives_by_sign[sign]), rng.choice(adjectives_by_sign[-sign])
                text = pattern.format(word=filler, score=filler, like=like, unlike=unlike)
                text_sign = sign if effect == "keeps" else -sign
                yield text, "positive" if text_sign > 0 else "negative"


def _select_adjectives(prior: Lexicon, sign: int) -> list[str]:
    names = (name for name, entry in prior.entries.items() if entry.weight * sign > _MIN_ADJECTIVE_WEIGHT)
    return [name for name in names if name.isalpha() and analyze(name).pos == "Adj"]


def _select_scores(prior: Lexicon, sign: int) -> list[str]:
    entries = {score: prior.entries.get(format_rating(score, MAX_SCORE)) for score in range(MAX_SCORE + 1)}
    return [str(score) for score, entry in entries.items() if entry and entry.weight * sign > 0]
