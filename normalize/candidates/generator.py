"""Generates the candidates of a typed word by running an ordered list of sources.

Each source is a callable that takes the `CandidateSearch`, checks its own precondition, and returns
candidates. The exact sources always run. The fuzzy sources run only if those find no likely word.
"""

from collections.abc import Callable

from tnorm.normalize.candidates.candidate import Candidate, CandidateSearch
from tnorm.normalize.candidates.diacritic_restorer import DiacriticRestorer
from tnorm.normalize.candidates.exact_search import (
    CliticSource,
    DiacriticSource,
    ForeignLetterSource,
    RewriteSource,
    find_homophone_candidates,
    has_likely_candidate,
)
from tnorm.normalize.candidates.fuzzy_search import (
    CliticTypoSource,
    DoubleConsonantSource,
    DoubleMSource,
    EditDistanceSource,
    RareFormSource,
    SpokenTypoSource,
    WordSegmentationSource,
    find_unelongated_candidate,
)
from tnorm.normalize.candidates.index import PhoneticIndex
from tnorm.normalize.candidates.lookup import DictionaryLookup
from tnorm.normalize.language_model.bigram import BigramModel
from tnorm.normalize.language_model.vocabulary import VocabularyEntry
from tnorm.normalize.tokenization.unicode_normalization import LAUGHTER_PATTERN
from tnorm.variants.alignment import find_edit_operations
from tnorm.variants.orthography import fold, remove_circumflex, remove_elongation
from tnorm.variants.phonetic_keys import compute_phonetic_key

type CandidateSource = Callable[[CandidateSearch], list[Candidate]]

_MIN_FUZZY_LENGTH = 3
# The unambiguous rules of `variants/data/words.tsv`.
_WORD_RULES = frozenset(["abbreviation", "contraction", "spelling", "split"])


class CandidateGenerator:
    def __init__(
        self,
        lookup: DictionaryLookup,
        bigram_model: BigramModel,
        suffix_index: PhoneticIndex,
        find_prefix_keys: Callable[[str], list[str]],
        diacritic_restorer: DiacriticRestorer,
    ) -> None:
        self._lookup, self._vocabulary = lookup, lookup.vocabulary
        rewrites = RewriteSource(lookup, bigram_model)
        clitics = CliticSource(lookup, bigram_model, rewrites)
        edit_distance = EditDistanceSource(lookup)
        self._exact_sources: list[CandidateSource] = [
            find_homophone_candidates,
            rewrites,
            ForeignLetterSource(lookup, rewrites),
            clitics,
        ]
        self._double_consonant_source = DoubleConsonantSource(lookup)
        self._diacritic_source = DiacriticSource(diacritic_restorer)
        self._fuzzy_sources: list[CandidateSource] = [
            edit_distance,
            SpokenTypoSource(lookup),
            DoubleMSource(lookup),
            RareFormSource(lookup, suffix_index),
            CliticTypoSource(clitics, edit_distance),
            WordSegmentationSource(lookup, bigram_model, find_prefix_keys),
            find_unelongated_candidate,
        ]

    def generate_candidates(
        self, source: str, use_fuzzy: bool = True
    ) -> tuple[list[Candidate], list[Candidate]]:
        """Return the exact and the fuzzy candidates of the lower-case word `source`.

        `use_fuzzy=False` skips the searches for typos.
        """
        if entry := self._get_protected_entry(source):
            return [Candidate(source, entry, entry.logp, [])], []

        search = self._create_search(source, use_fuzzy)
        for find_candidates in self._exact_sources:
            search.exact_candidates += find_candidates(search)
        if any(
            _uses_word_rule(option) and not option.has_rule("clitic") for option in search.exact_candidates
        ):
            return list(filter(_competes_with_word_rule, search.exact_candidates)), []
        if len(source) < _MIN_FUZZY_LENGTH or has_likely_candidate(search):
            return search.exact_candidates, self._double_consonant_source(search)

        search.exact_candidates += self._diacritic_source(search)
        return search.exact_candidates, [
            candidate for find_candidates in self._fuzzy_sources for candidate in find_candidates(search)
        ]

    def _get_protected_entry(self, source: str) -> VocabularyEntry | None:
        """Return the entry of a word that is never edited, or `None`."""
        vocabulary = self._vocabulary
        # The circumflex is optional, so a writer who types one is assumed to spell correctly.
        if remove_circumflex(source) != source and (entry := vocabulary.get_entry(source)).pos:
            return entry
        if LAUGHTER_PATTERN.fullmatch(source):
            return vocabulary.get_attested_entry(source) or vocabulary.unknown_entry
        return None

    def _create_search(self, source: str, use_fuzzy: bool) -> CandidateSearch:
        key = compute_phonetic_key(source)
        base_form = source if len(key) == len(source) else remove_elongation(source)
        if base_form == source:
            elongations, homophones = [], self._lookup.find_homophones(key, fold(source))
        else:
            elongations = find_edit_operations(source, base_form)
            homophones = self._lookup.find_homophones(key, fold(source), fold(base_form))
        entry = homophones.pop(source, None)
        # An elongated form counts as a word only if it is attested.
        if elongations or not entry:
            entry = self._vocabulary.get_attested_entry(source)
        source_entry = entry or self._vocabulary.unknown_entry
        return CandidateSearch(
            source=source,
            base_form=base_form,
            elongations=elongations,
            phonetic_key=key,
            source_entry=source_entry,
            is_unknown=entry is None,
            homophones=homophones,
            use_fuzzy=use_fuzzy,
            exact_candidates=[Candidate(source, source_entry, source_entry.logp, [])],
        )


def _uses_word_rule(candidate: Candidate) -> bool:
    return bool(candidate.operations) and candidate.operations[0].rule in _WORD_RULES


def _competes_with_word_rule(candidate: Candidate) -> bool:
    """The analyzer accepts listed misspellings such as herşey, so unattested regular words are excluded."""
    return candidate.entry.attested or not candidate.entry.is_regular_word or _uses_word_rule(candidate)
