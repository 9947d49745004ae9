"""A corpus encoded as an array of token ids, for counting words, cased forms and bigrams."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tnorm.normalize.document.boundaries import END, NUMBER, get_separator_boundary
from tnorm.normalize.limits import MAX_WORD
from tnorm.normalize.tokenization.tokenizer import get_token_type, tokenize_text
from tnorm.normalize.tokenization.unicode_normalization import (
    TURKISH_WORD_PATTERN,
    get_lookup_form,
    normalize_unicode,
    partition_at_apostrophe,
)
from tnorm.variants.casing import lower_english

type CasedFormCounts = Mapping[str, Counter[str]]
"""For each lookup form, the count of each spelling with its case and apostrophe."""


class EncodedCorpus(NamedTuple):
    forms: list[str]
    """By token id: the word with its case and apostrophe, or a boundary symbol."""
    words: list[str]
    """By token id: the lookup form."""
    token_ids: NDArray[np.int32]

    def count_words(self) -> Counter[str]:
        counts: Counter[str] = Counter()
        id_counts = np.bincount(self.token_ids, minlength=len(self.words))
        for word, id_count in zip(self.words, id_counts, strict=True):
            if word.isalpha():
                counts[word] += int(id_count)
        return counts

    def count_non_initial_forms(self) -> CasedFormCounts:
        """Count the cased forms of the tokens that do not start a sentence."""
        is_end = np.array([form == END for form in self.forms])
        non_initial_ids = self.token_ids[1:][~is_end[self.token_ids[:-1]]]
        id_counts = np.bincount(non_initial_ids, minlength=len(self.forms))
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for token_id in np.flatnonzero(id_counts):
            counts[self.words[token_id]][self.forms[token_id]] += int(id_counts[token_id])
        return counts


def encode_corpus(lines: Iterable[str], is_turkish: Callable[[str], bool]) -> EncodedCorpus:
    """Each line ends with `END`. Separators that are not boundaries are dropped."""
    ids_by_segment: dict[str, int] = defaultdict(count().__next__)
    segment_ids = array("i")
    for line in lines:
        segment_ids.extend(map(ids_by_segment.__getitem__, tokenize_text(line + "\n.")))
    forms = [_get_segment_form(segment) for segment in ids_by_segment]
    token_ids = np.frombuffer(segment_ids, np.int32)
    token_ids = token_ids[np.array([bool(form) for form in forms])[token_ids]]
    return EncodedCorpus(forms, [_get_word(form, is_turkish) for form in forms], token_ids)


def _get_segment_form(segment: str) -> str:
    """Map a separator or a non-word token to the boundary symbol that the decoder uses for it."""
    if tokenize_text(segment) != ["", segment, ""]:
        return get_separator_boundary(segment)
    token_type = get_token_type(segment)
    if token_type == "word" and "_" not in segment and len(segment) <= MAX_WORD:
        head, _, tail = partition_at_apostrophe(normalize_unicode(segment))
        return "'".join(filter(None, (head, tail)))
    return NUMBER if token_type == "number" else END


def _get_word(form: str, is_turkish: Callable[[str], bool]) -> str:
    """Return the lookup form. An initial I becomes ı in a Turkish word, and i in any other."""
    word = get_lookup_form(form)
    if form[:1] == "I" and form.isascii() and TURKISH_WORD_PATTERN.fullmatch(word) and not is_turkish(word):
        return lower_english(form).replace("'", "")
    return word
