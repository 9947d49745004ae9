"""A normalized corpus, encoded as one array of token ids for vectorized search."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from tnorm.classify.features.extractor import TEXT_BOUNDARY, FeatureExtractor
from tnorm.classify.labelled import Example
from tnorm.classify.learning.sparse import BoolArray, IntArray, SparseMatrix, count_pairs, count_terms
from tnorm.normalize.results import Word
from tnorm.normalize.util.progress import track_progress

BOUNDARY_ID = 0
"""The token id of the boundary between texts."""


class TokenType(NamedTuple):
    """A distinct word or punctuation mark of the corpus, with its `Term.role`."""

    word: Word
    role: str


class Occurrences(NamedTuple):
    """The occurrences of a list of words and phrases, as parallel arrays."""

    word_indexes: IntArray
    """Indexes into the list."""
    first_positions: IntArray
    """The corpus position of each occurrence's first token."""
    last_positions: IntArray


class Corpus:
    """The distinct `examples`, normalized and concatenated. Normalization keeps `user_words`.

    A position is an index into `token_ids`. A boundary token precedes and follows each text.
    """

    def __init__(self, examples: Iterable[Example], user_words: Iterable[str] = ()) -> None:
        distinct_examples = list(dict.fromkeys(examples))
        texts = (example.text for example in track_progress(distinct_examples, "Reading the corpus"))
        ids_by_type = {TokenType(TEXT_BOUNDARY.word, TEXT_BOUNDARY.role): BOUNDARY_ID}
        token_ids, is_negated = [BOUNDARY_ID], [False]
        for features in FeatureExtractor(user_words).extract_from_texts(texts):
            for term in features.terms[1:]:  # consecutive texts share one boundary
                token_type = TokenType(term.word, "" if term.role == "elongated" else term.role)
                token_ids.append(ids_by_type.setdefault(token_type, len(ids_by_type)))
                is_negated.append(term.is_negated)
        self.token_types = list(ids_by_type)
        """Indexed by token id."""
        self.labels = np.array([example.label or "" for example in distinct_examples])
        """Indexed by text. An unlabelled text has ""."""
        # The remaining arrays are indexed by position.
        self.token_ids: IntArray = np.array(token_ids)
        self._is_negated: BoolArray = np.array(is_negated)
        self.text_indexes: IntArray = np.cumsum(self.token_ids == BOUNDARY_ID) - 1
        self.sentence_indexes: IntArray = (
            np.cumsum(self.compute_mask(lambda token: token.role == "boundary")) - 1
        )

    def compute_mask(self, predicate: Callable[[TokenType], bool]) -> BoolArray:
        """Return, for each position, whether its token satisfies `predicate`."""
        return np.array([predicate(token_type) for token_type in self.token_types])[self.token_ids]

    def find_occurrences(self, words: Sequence[str]) -> Occurrences:
        """Find every occurrence of `words`. In a phrase, only the last word may be inflected."""
        phrases = [word.split() for word in words]
        inflected_forms = count_terms(_list_matching_forms(token.word) for token in self.token_types)
        exact_forms = count_terms([token.word.text] for token in self.token_types)
        blocks = [np.zeros((3, 0), int)]
        for length in sorted({len(phrase) for phrase in phrases if len(phrase) < len(self.token_ids)}):
            start_count = len(self.token_ids) - length + 1
            # `matches` has a row for each start position and a column for each phrase.
            matches = _match_token_types(inflected_forms, phrases, length, length - 1)[
                self.token_ids[length - 1 :]
            ]
            for offset in range(length - 1):
                type_matches = _match_token_types(exact_forms, phrases, length, offset)
                matches = matches.multiply(type_matches[self.token_ids[offset : offset + start_count]])
            first_positions, word_indexes = matches.nonzero()
            blocks.append(np.array([word_indexes, first_positions, first_positions + length - 1]))
        return Occurrences(*np.hstack(blocks))

    def drop_negated(self, occurrences: Occurrences) -> Occurrences:
        """Return the occurrences whose last token is not negated by another word."""
        mask = ~self._is_negated[occurrences.last_positions]
        return Occurrences(*(values[mask] for values in occurrences))

    def count_occurrences(self, words: Sequence[str]) -> dict[str, int]:
        """Return the number of occurrences of each word or phrase."""
        counts = np.bincount(self.find_occurrences(words).word_indexes, minlength=len(words))
        return dict(zip(words, counts.tolist(), strict=True))


def _list_matching_forms(word: Word) -> set[str]:
    """Return the forms that `word` matches: its text, root and stems, or only its text if it is negated."""
    if word.negated:
        return {word.text}
    return {word.text, word.root, *(stem for stem in word.stems if len(stem) > len(word.root))}


def _match_token_types(
    type_forms: tuple[SparseMatrix, list[str]], phrases: list[list[str]], length: int, offset: int
) -> SparseMatrix:
    """Return a type-by-phrase matrix, nonzero where the type matches word `offset` of a phrase of `length`.

    `type_forms` is a type-by-form matrix and the form of each column.
    """
    type_by_form, forms = type_forms
    form_indexes = {form: index for index, form in enumerate(forms)}
    phrase_indexes = [
        index
        for index, phrase in enumerate(phrases)
        if len(phrase) == length and phrase[offset] in form_indexes
    ]
    rows = [form_indexes[phrases[index][offset]] for index in phrase_indexes]
    return type_by_form @ count_pairs(rows, phrase_indexes, (len(forms), len(phrases)))
