"""Extracts a text's features: its terms, with ratings and negation applied, and their weight factors."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from tnorm.classify.features.hashtag_segmenter import segment_hashtag
from tnorm.classify.features.ratings import find_ratings
from tnorm.classify.features.scope import find_contrasted_terms, find_intensified_terms, find_negated_terms
from tnorm.classify.features.terms import ALL_FEATURES, NO_FEATURES, FeatureGroup, Term, create_terms
from tnorm.classify.lexicon.entry_syntax import BOUNDARY
from tnorm.classify.lexicon.settings import Settings
from tnorm.normalize import Normalizer
from tnorm.normalize.results import Token, Word
from tnorm.normalize.util.batching import iterate_batches
from tnorm.normalize.util.cache import CACHE_SIZE, BoundedCache
from tnorm.variants.casing import lower

TEXT_BOUNDARY = Term(Word("", "mark", "", ""), (BOUNDARY,), BOUNDARY, "boundary")

_LETTER_RUN_PATTERN = re.compile(r"[^\W\d_]+")


class TextFeatures(NamedTuple):
    """The features of one text. All indexes refer to `terms`."""

    terms: list[Term]
    """Starts and ends with `TEXT_BOUNDARY`."""
    contrasted_indexes: Iterable[int]
    """The terms in a clause before `ama`."""
    intensified_indexes: Iterable[int]
    """The terms that are elongated or follow an intensifier."""
    span_links: Iterable[tuple[int, int]]
    """`(index, linked_index)`: the evidence span of a term extends to its negator or over its rating."""

    def compute_weight_factors(self, settings: Settings) -> list[float]:
        """Return, for each term, the factor on the weight of an entry that ends at that term."""
        factors = [1.0] * len(self.terms)
        for index in self.contrasted_indexes:
            factors[index] = settings.conceded
        for index in self.intensified_indexes:
            factors[index] *= settings.stressed
        return factors


class FeatureExtractor:
    """Normalizes texts and extracts the features in `feature_groups`. Normalization keeps `user_words`."""

    def __init__(self, user_words: Iterable[str] = (), feature_groups: FeatureGroup = ALL_FEATURES) -> None:
        self._normalizer = Normalizer(words=user_words)
        self._feature_groups = feature_groups
        self._terms_by_word = BoundedCache(self._create_terms, CACHE_SIZE, lambda word: len(word.typed))

    def get_words(self, text: str) -> list[Word]:
        return self._normalizer.words(text)

    def get_tokens(self, text: str) -> list[Token]:
        return self._normalizer.tokens(text)

    def extract_from_texts(self, texts: Iterable[str]) -> Iterator[TextFeatures]:
        """Yield the features of each text. `texts` is consumed one batch at a time."""
        for batch in iterate_batches(texts):
            grouped_texts = self._normalizer.group_words(batch)
            # Finishing the batch before the caller matches it improves CPU cache locality.
            yield from [self.extract_from_words(chain.from_iterable(groups)) for groups in grouped_texts]

    def extract_from_words(self, words: Iterable[Word]) -> TextFeatures:
        """Return the features of one text from its normalized words."""
        groups = self._feature_groups
        terms = [
            TEXT_BOUNDARY,
            *(term for word in words for term in self._terms_by_word[word]),
            TEXT_BOUNDARY,
        ]
        cue_indexes = [index for index, term in enumerate(terms) if term.role]
        span_links = []
        if FeatureGroup.RATINGS in groups:
            span_links += _apply_ratings(terms, cue_indexes)
        if FeatureGroup.NEGATION in groups:
            span_links += _apply_negation(terms, cue_indexes)
        return TextFeatures(
            terms,
            find_contrasted_terms(terms, cue_indexes) if FeatureGroup.CONTRAST in groups else (),
            find_intensified_terms(terms, cue_indexes) if FeatureGroup.INTENSIFIERS in groups else (),
            span_links,
        )

    def compute_term_spans(self, tokens: Iterable[Token], features: TextFeatures) -> list[tuple[int, int]]:
        """Return the character span of each of `features.terms`, extended by `features.span_links`.

        `features` must come from the words of `tokens`. A text boundary has the span of the adjacent term.
        """
        spans = [(start, end) for start, end, word in tokens for _ in self._terms_by_word[word]]
        spans = spans[:1] + spans + spans[-1:]
        extended_spans = spans.copy()
        for index, linked_index in features.span_links:
            (start, end), (linked_start, linked_end) = extended_spans[index], spans[linked_index]
            extended_spans[index] = min(start, linked_start), max(end, linked_end)
        return extended_spans

    def _create_terms(self, word: Word) -> tuple[Term, ...]:
        if word.kind == "hashtag" and FeatureGroup.HASHTAGS in self._feature_groups:
            segments = self.get_words(" ".join(segment_hashtag(word.text)))
            return tuple(term for segment in segments for term in create_terms(segment, self._feature_groups))
        return create_terms(word, self._feature_groups)


class RawFeatureExtractor(FeatureExtractor):
    """The preprocessing of Sütcü and Aytekin (2019): lower-case, and remove punctuation and digits."""

    def __init__(self) -> None:
        super().__init__(feature_groups=NO_FEATURES)

    def get_words(self, text: str) -> list[Word]:
        return [_create_raw_word(letters) for letters in _LETTER_RUN_PATTERN.findall(text)]

    def get_tokens(self, text: str) -> list[Token]:
        return [
            Token(*match.span(), _create_raw_word(match[0])) for match in _LETTER_RUN_PATTERN.finditer(text)
        ]

    def extract_from_texts(self, texts: Iterable[str]) -> Iterator[TextFeatures]:
        return (self.extract_from_words(self.get_words(text)) for text in texts)


def _create_raw_word(input_form: str) -> Word:
    text = lower(input_form)
    return Word(text, "word", input_form, text)


def _apply_ratings(terms: list[Term], cue_indexes: Sequence[int]) -> list[tuple[int, int]]:
    """Prepend each rating's keys to those of its number in `terms`, and return the span links."""
    span_links = []
    for rating in find_ratings(terms, cue_indexes):
        number, rating_keys = terms[rating.value_index], rating.build_keys()
        terms[rating.value_index] = Term(number.word, rating_keys + number.keys, rating_keys[0])
        span_links += [(rating.value_index, rating.first_index), (rating.value_index, rating.last_index)]
    return span_links


def _apply_negation(terms: list[Term], cue_indexes: Sequence[int]) -> list[tuple[int, int]]:
    """Negate each of `terms` that is in the scope of a negator, and return the span links."""
    negator_indexes = find_negated_terms(terms, cue_indexes)
    for index in negator_indexes:
        terms[index] = terms[index].negate()
    return list(negator_indexes.items())
