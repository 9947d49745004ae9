"""The candidate sources that assume a typo, omitted vowels or a missing space.

They are slower than those of `exact_search.py`. `generator.py` lists their order.
"""

import re
from collections.abc import Callable, Iterator
from typing import ClassVar

lazy from rapidfuzz.distance import OSA

from tnorm.normalize.candidates.candidate import Candidate, CandidateSearch, create_candidates
from tnorm.normalize.candidates.clitics import find_trailing_clitics
from tnorm.normalize.candidates.exact_search import CliticSource
from tnorm.normalize.candidates.index import PhoneticIndex
from tnorm.normalize.candidates.lookup import DictionaryLookup
from tnorm.normalize.language_model.bigram import BigramModel
from tnorm.normalize.morphology.analyzer import Analysis
from tnorm.normalize.util.cache import BoundedCache
from tnorm.variants.alignment import EditOperation, find_edit_operations
from tnorm.variants.orthography import VOWELS, apply_vowel_harmony, collapse_repeats, fold, get_last_vowel
from tnorm.variants.phonetic_keys import compute_phonetic_key, merge_sound_classes
from tnorm.variants.rewrite_rules import RewrittenForm, rewrite_to_standard

_MAX_NEIGHBORS = 3


class EditDistanceSource:
    """Finds attested words with the same consonants or within one edit: gzl, güzrl -> güzel."""

    # A neighbor is kept if its approximate score is within this margin of the best, and above this minimum.
    _MAX_SCORE_DELTA, _MIN_SCORE = 4.0, -24.0
    # The approximate cost of more than three mistyped keys, and of a doubled letter.
    _MAX_COST, _DOUBLING_COST = 12.0, 1.5
    # An indexed word with one edit scores above this.
    _LIKELY_SCORE = -19.0

    def __init__(self, lookup: DictionaryLookup) -> None:
        self._lookup = lookup

    def __call__(self, search: CandidateSearch) -> list[Candidate]:
        if not search.use_fuzzy:
            return []
        candidates = self.find_neighbors(search.source, search.base_form)
        search.has_likely_neighbor = any(
            candidate.estimate_score() > self._LIKELY_SCORE for candidate in candidates
        )
        return candidates

    def find_neighbors(self, source: str, base_form: str) -> list[Candidate]:
        """Return the best neighbors of `base_form`, aligned with `source`, best first."""
        index, get_logp = self._lookup.index, self._lookup.vocabulary.get_attested_logp
        keys = index.find_neighbor_keys(
            compute_phonetic_key(base_form), merge_sound_classes(base_form), _MAX_NEIGHBORS + 1
        )
        words = [word for key in keys for word in index.get_words(key)[:2]]
        costs = _estimate_edit_costs(base_form, words)
        if (collapsed := collapse_repeats(base_form)) != base_form:
            for word, cost in _estimate_edit_costs(collapsed, words).items():
                costs[word] = min(costs[word], cost + self._DOUBLING_COST)
        scores = [(get_logp(word) - cost, word) for word, cost in costs.items() if cost < self._MAX_COST]
        if not scores:
            return []
        scores.sort(reverse=True)
        min_score = max(scores[0][0] - self._MAX_SCORE_DELTA, self._MIN_SCORE)
        best_words = [word for score, word in scores[:_MAX_NEIGHBORS] if score > min_score]
        return create_candidates(source, self._lookup.get_attested_entries(best_words))


def _estimate_edit_costs(source: str, words: list[str]) -> dict[str, float]:
    """Return costs in log odds. The weights were fitted to real typos, which tend to omit letters."""
    folded_source, costs = fold(source), {}
    for word in words:
        folded_word = fold(word)
        edit_cost = 2.2 * OSA.distance(folded_word, folded_source) + 1.6 * OSA.distance(word, source)
        costs[word] = edit_cost + 2.1 * (folded_word[0] != folded_source[0]) - 2.3 * (len(word) - len(source))
    return costs


class DoubleConsonantSource:
    """Inserts a vowel into the one double consonant of a word that has no analysis: bbek -> bebek."""

    def __init__(self, lookup: DictionaryLookup) -> None:
        self._lookup = lookup

    def __call__(self, search: CandidateSearch) -> list[Candidate]:
        if (
            not search.use_fuzzy
            or search.source_entry.pos
            or len(search.source) != len(search.phonetic_key) + 1
        ):
            return []
        sounds = merge_sound_classes(search.source)
        offset = next(offset for offset in range(1, len(sounds)) if sounds[offset] == sounds[offset - 1])
        if sounds[offset] in VOWELS:
            return []
        keys = [sounds[:offset] + vowel + sounds[offset:] for vowel in "aeiou"]
        words = [word for key in keys for word in self._lookup.index.get_words(key)[:1]]
        return create_candidates(search.source, self._lookup.get_attested_entries(words))


class SpokenTypoSource:
    """Finds verbs with a spoken suffix and also omitted vowels or one typo: gdiyo, yabıyon."""

    # Spoken forms that cost more than this are too rare to combine with a typo.
    _MAX_REWRITE_COST = 5.5

    def __init__(self, lookup: DictionaryLookup) -> None:
        self._lookup = lookup

    def __call__(self, search: CandidateSearch) -> list[Candidate]:
        if not search.use_fuzzy or search.source_entry.is_regular_word:
            return []
        forms = [form for form in rewrite_to_standard(fold(search.base_form)) if form.rules[0].requires_verb]
        if any(self._lookup.index.get_words(compute_phonetic_key(form.text)) for form in forms):
            return []
        return [
            candidate
            for form in forms
            if sum([rule.cost for rule in form.rules]) <= self._MAX_REWRITE_COST
            for candidate in self._find_neighbors(form)
        ]

    def _find_neighbors(self, form: RewrittenForm) -> Iterator[Candidate]:
        index, key = self._lookup.index, compute_phonetic_key(form.text)
        keys = [*index.find_same_consonants(key, 2), *index.find_within_one_edit(key)]
        words = [word for other in keys if other[-2:] == key[-2:] for word in index.get_words(other)[:1]]
        for word, entry in self._lookup.get_attested_entries(words).items():
            operations = find_edit_operations(form.text, fold(word))
            only_omits_vowels = {operation.rule for operation in operations} == {"vowels"}
            if only_omits_vowels or (len(operations) == 1 and entry.pos == "Verb"):
                yield Candidate(word, entry, entry.logp, [rule.operation for rule in form.rules] + operations)


class DoubleMSource:
    """Finds the verbs spelled with m for mm, however rare, because `is_double_m_ambiguous` needs them."""

    def __init__(self, lookup: DictionaryLookup) -> None:
        self._lookup = lookup

    def __call__(self, search: CandidateSearch) -> list[Candidate]:
        if not search.use_fuzzy or search.source_entry.is_regular_word or "mm" not in search.base_form:
            return []
        analyses = self._lookup.analyzer.analyze_folded_verb(fold(search.base_form).replace("mm", "m"))
        return create_candidates(search.source, self._lookup.get_entries(analyses))


class RareFormSource:
    """Finds inflected forms that are too rare to be indexed, by editing the word and analyzing the result."""

    # Three consonants between vowels, or a final cluster that ends like a suffix without its vowel.
    _INVALID_CLUSTER_PATTERN = re.compile("(?<=[aeiou])(?:[^aeiou]{3}(?=[aeiou])|[^aeiou]{1,2}[mnrz]$)")
    _MAX_CLUSTERS = 2
    _MAX_ANALYSES = 2
    # Length limits of the search for a typo in the stem or in the suffixes.
    _MIN_WORD_LENGTH, _MAX_WORD_LENGTH, _MIN_STEM_LENGTH, _MIN_SUFFIX_LENGTH = 7, 22, 5, 3

    def __init__(self, lookup: DictionaryLookup, suffix_index: PhoneticIndex) -> None:
        self._lookup, self._analyzer, self._suffix_index = lookup, lookup.analyzer, suffix_index

    def __call__(self, search: CandidateSearch) -> list[Candidate]:
        if not search.use_fuzzy or search.source_entry.is_regular_word or search.has_likely_neighbor:
            return []
        folded = fold(search.base_form)
        analyses = self._insert_vowels(folded)
        if (collapsed := collapse_repeats(folded)) != folded:
            analyses += self._analyzer.analyze_folded(collapsed)
        if not analyses and self._MIN_WORD_LENGTH <= len(folded) <= self._MAX_WORD_LENGTH:
            analyses = self._correct_suffixes(folded) or self._correct_stem(folded)
        best_analyses = sorted(analyses)[-self._MAX_ANALYSES :]
        return create_candidates(search.source, self._lookup.get_entries(best_analyses))

    def _insert_vowels(self, folded: str) -> list[Analysis]:
        """Insert a high vowel into the last invalid consonant clusters: yazmadklarm -> yazmadıklarım."""
        forms = [folded]
        clusters = list(self._INVALID_CLUSTER_PATTERN.finditer(folded))
        for cluster in reversed(clusters[-self._MAX_CLUSTERS :]):
            vowel = fold(apply_vowel_harmony("I", get_last_vowel(folded[: cluster.start()])))
            offsets = range(cluster.start() + 1, cluster.end())
            forms = [form[:offset] + vowel + form[offset:] for form in forms for offset in offsets]
        return [
            analysis for form in forms if form != folded for analysis in self._analyzer.analyze_folded(form)
        ]

    def _correct_suffixes(self, folded: str) -> list[Analysis]:
        """Keep one of the two longest stems and edit the rest: kaynaklanabiir -> kaynaklanabilir."""
        stems = self._analyzer.find_stems(folded[: -self._MIN_SUFFIX_LENGTH])
        stems = [stem for stem in stems if stem.pos != "Prop" and len(stem.surface) > 1]
        for length in sorted({len(stem.surface) for stem in stems}, reverse=True)[:2]:
            matching_stems = [stem for stem in stems if len(stem.surface) == length]
            head, tail = folded[:length], folded[length:]
            keys = self._suffix_index.find_neighbor_keys(
                compute_phonetic_key(tail), merge_sound_classes(tail), _MAX_NEIGHBORS
            )
            analyses = [
                analysis
                for key in keys
                for suffixes in self._suffix_index.get_words(key)
                for analysis in self._analyzer.analyze_with_stems(matching_stems, head + suffixes)
            ]
            if analyses:
                return analyses
        return []

    def _correct_stem(self, folded: str) -> list[Analysis]:
        """Keep the longest known suffix sequence and edit the rest: kelşmelerinden -> kelimelerinden."""
        index = self._lookup.index
        for offset in range(self._MIN_STEM_LENGTH, len(folded) - self._MIN_SUFFIX_LENGTH + 1):
            head, tail = folded[:offset], folded[offset:]
            if self._suffix_index.get_words(compute_phonetic_key(tail)):
                keys = index.find_within_one_edit(compute_phonetic_key(head))[:_MAX_NEIGHBORS]
                forms = [fold(word) + tail for key in keys for word in index.get_words(key)[:1]]
                return [analysis for form in forms for analysis in self._analyzer.analyze_folded(form)]
        return []


class CliticTypoSource:
    """Separates a clitic from a host that has a typo: güzrlmi -> güzel mi."""

    _MIN_WORD_LENGTH = 6

    def __init__(self, clitics: CliticSource, edit_distance: EditDistanceSource) -> None:
        self._clitics, self._edit_distance = clitics, edit_distance

    def __call__(self, search: CandidateSearch) -> list[Candidate]:
        source = search.base_form
        if not search.use_fuzzy or len(source) < self._MIN_WORD_LENGTH:
            return []
        if any(candidate.entry.pos for candidate in search.exact_candidates):
            return []
        candidates: list[Candidate] = []
        for offset, clitic in find_trailing_clitics(fold(source)):
            hosts = self._edit_distance.find_neighbors(source[:offset], source[:offset])[:1]
            candidates += self._clitics.attach_clitic(hosts, clitic, source[offset:], search.elongations)
        return candidates


class WordSegmentationSource:
    """Splits a token into two attested words: cokguzel -> çok güzel.

    The token may instead be an unknown compound, so it is also proposed unsplit, with the diacritics of both
    words: uluisik -> uluışık.
    """

    # Short words occur inside others by chance, so each needs a minimum logp, indexed by its length.
    _MIN_LOGP_BY_LENGTH: ClassVar = {1: -6.0, 2: -9.0, 3: -12.0}
    _MIN_SECOND_WORD_LENGTH, _MIN_COMPOUND_PART_LENGTH = 2, 3
    # The operation's subtype is the length of the shorter word, capped at this value.
    _MAX_LENGTH_SUBTYPE = 4
    # The logp of two words that form a compound only by chance.
    _CHANCE_COMPOUND_LOGP = -30.0

    def __init__(
        self,
        lookup: DictionaryLookup,
        bigram_model: BigramModel,
        find_prefix_keys: Callable[[str], list[str]],
    ) -> None:
        """`find_prefix_keys` returns the indexed phonetic keys that are prefixes of its argument."""
        self._index, self._vocabulary = lookup.index, lookup.vocabulary
        self._bigram_model, self._find_prefix_keys = bigram_model, find_prefix_keys
        self._best_words = BoundedCache(self._find_best_word)

    def __call__(self, search: CandidateSearch) -> list[Candidate]:
        if not (search.use_fuzzy or search.is_unknown):
            return []
        return [
            candidate
            for words in self._find_word_pairs(search.phonetic_key, merge_sound_classes(search.base_form))
            for candidate in self._create_candidates(search.source, words)
        ]

    def _create_candidates(self, source: str, words: list[str]) -> Iterator[Candidate]:
        entries = [
            entry for word in words if (entry := self._vocabulary.get_attested_entry(word)) and entry.pos
        ]
        if len(entries) < len(words):
            return
        compound, min_length = "".join(words), min(*map(len, words), self._MAX_LENGTH_SUBTYPE)
        operations, logp = (
            find_edit_operations(source, compound),
            self._bigram_model.compute_phrase_logp(words),
        )
        if operations and min_length >= self._MIN_COMPOUND_PART_LENGTH and fold(compound) == fold(source):
            # As in `DiacriticSource`, `logp` holds the log odds against the word as typed.
            log_odds = max(0, logp - self._CHANCE_COMPOUND_LOGP) / 2
            restoration = EditOperation("by letters", target="compound")
            yield Candidate(compound, self._vocabulary.unknown_entry, log_odds, [restoration, *operations])
        segmentation = EditOperation("run together", target=str(min_length))
        yield Candidate(" ".join(words), min(entries), logp, [segmentation, *operations])

    def _find_word_pairs(self, key: str, key_with_repeats: str) -> Iterator[list[str]]:
        for first_key in self._find_prefix_keys(key[: -self._MIN_SECOND_WORD_LENGTH]):
            # If the second word starts with the last letter of the first, `key` has that letter only once.
            shares_letter = key_with_repeats.startswith(first_key + first_key[-1])
            second_key = key[len(first_key) - shares_letter :]
            first = self._best_words[first_key]
            second = first and self._best_words[second_key]
            if second and merge_sound_classes(first + second) == key_with_repeats:
                yield [first, second]

    def _find_best_word(self, key: str) -> str:
        """Return the most frequent word with `key`, or `""` if there is none or it is short and rare."""
        word = next(iter(self._index.get_words(key)), "")
        min_logp = self._MIN_LOGP_BY_LENGTH.get(len(word))
        return word if min_logp is None or self._vocabulary.get_attested_logp(word) > min_logp else ""


def find_unelongated_candidate(search: CandidateSearch) -> list[Candidate]:
    """Remove the elongation of an unknown word, even if the result is unknown too: zıpzıppp -> zıpzıp."""
    if not (search.elongations and search.is_unknown) or search.base_form in search.homophones:
        return []
    return [Candidate(search.base_form, search.source_entry, search.source_entry.logp, search.elongations)]
