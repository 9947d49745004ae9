"""Selects the entries for which training fits weights."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from tnorm.classify.features.extractor import TextFeatures
from tnorm.classify.features.terms import Term, create_terms
from tnorm.classify.lexicon.entry_syntax import BOUNDARY, WILDCARD
from tnorm.normalize import analyze
from tnorm.normalize.tokenization.tokenizer import NEGATION_SUFFIX
from tnorm.normalize.util.cache import CACHE_SIZE
from tnorm.normalize.util.progress import track_progress

# The size of the dictionary in Sütcü and Aytekin (2019).
_PAPER_ENTRY_COUNT = 4744


def collect_unigrams(features: TextFeatures) -> set[str]:
    """Return the single-term entries that a text contains: the form and the base of each term."""
    forms, bases = _get_forms_and_bases(features.terms)
    return {*forms, *bases} - {"", BOUNDARY}


def select_frequent_entries(text_features: Sequence[TextFeatures], min_count: int) -> list[str]:
    """Return the bigrams and skip-grams in at least `min_count` texts, and the unigrams in `min_count - 1`.

    A bigram joins two forms or two bases, and a skip-gram joins two bases.
    """
    unigram_counts: Counter[str] = Counter()
    # Most pairs occur once. Lists of last terms keyed by first term need less memory than a Counter of pairs.
    bigram_ends: defaultdict[str, list[str]] = defaultdict(list)
    skip_gram_ends: defaultdict[str, list[str]] = defaultdict(list)
    for features in track_progress(text_features, "Counting"):
        unigram_counts.update(collect_unigrams(features))
        forms, bases = _get_forms_and_bases(features.terms)
        # As in the matcher, a bigram's first term ignores negation by another word.
        first_forms, first_bases = _get_forms_and_bases([term.without_negation for term in features.terms])
        bigrams = {*zip(first_forms, forms[1:], strict=False), *zip(first_bases, bases[1:], strict=False)}
        for first, last in bigrams:
            bigram_ends[first].append(last)
        for first, last in set(zip(bases, bases[2:], strict=False)):
            skip_gram_ends[first].append(last)
    return [
        *(unigram for unigram, count in unigram_counts.items() if count >= min_count - 1),
        *_iterate_frequent_pairs(bigram_ends, " ", min_count),
        *_iterate_frequent_pairs(skip_gram_ends, f" {WILDCARD} ", min_count),
    ]


def select_paper_entries(text_features: Sequence[TextFeatures]) -> list[str]:
    """Return the most frequent uninflected adjectives and adverbs, as in Sütcü and Aytekin (2019)."""
    words = (term.word for features in text_features for term in features.terms if term.keys)
    counts = Counter(word.text for word in words if word.text == word.root and word.pos in ("Adj", "Adv"))
    return [name for name, _ in counts.most_common(_PAPER_ENTRY_COUNT)]


def get_base_entry(name: str) -> str:
    """Return the entry name with each term replaced by its base, which all its inflections share.

    >>> [get_base_entry(name) for name in ("güzeldi", "beğenmedim", "filmi_NEG", "çok iyiydi", ":)")]
    ['güzel', 'beğen_NEG', 'film_NEG', 'çok iyi', ':)']
    """
    return " ".join(map(_get_base_key, name.split(" ")))


@lru_cache(CACHE_SIZE)
def _get_base_key(key: str) -> str:
    word = key.removesuffix(NEGATION_SUFFIX)
    if not word.isalpha():
        return key
    (term,) = create_terms(analyze(word))
    return (term.negate() if key.endswith(NEGATION_SUFFIX) else term).base or key


def _get_forms_and_bases(terms: Sequence[Term]) -> tuple[list[str], list[str]]:
    """Return each term's most specific key and its base. Both are "" for a term that cannot be in an entry.

    `değil` is excluded, because the term that it negates already represents it.
    """
    forms = [term.keys[0] if term.keys and term.role != "negative_copula" else "" for term in terms]
    return forms, [term.base if form else "" for form, term in zip(forms, terms, strict=True)]


def _iterate_frequent_pairs(ends: Mapping[str, list[str]], separator: str, min_count: int) -> Iterator[str]:
    for first, last_terms in ends.items():
        for last, count in Counter(last_terms).items():
            if count >= min_count and first and last and (first, last) != (BOUNDARY, BOUNDARY):
                yield first + separator + last
