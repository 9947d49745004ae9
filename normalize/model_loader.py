"""Opens a model directory. Components that not every caller needs are loaded on first use."""

from functools import cache, cached_property
from importlib.resources import files
from pathlib import Path

from tnorm.normalize.candidates.diacritic_restorer import DiacriticRestorer
from tnorm.normalize.candidates.generator import CandidateGenerator
from tnorm.normalize.candidates.index import PhoneticIndex
from tnorm.normalize.candidates.lookup import DictionaryLookup
from tnorm.normalize.errors import InputError
from tnorm.normalize.language_model.bigram import BigramModel
from tnorm.normalize.language_model.confusion_sets import ConfusionSetClassifier
from tnorm.normalize.language_model.vocabulary import Vocabulary
from tnorm.normalize.morphology.analyzer import MorphologicalAnalyzer
from tnorm.normalize.ranking.precomputed import PrecomputedCandidates
from tnorm.normalize.ranking.ranker import Ranker, ScoredCandidate
from tnorm.normalize.util.trie_table import TrieTable, read_json
from tnorm.variants.orthography import fold
from tnorm.variants.phonetic_keys import compute_phonetic_key

MODEL_FORMAT = 3
"""Incremented whenever the meaning of a model file changes."""


class Model:
    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self.metadata = read_json(directory / "about.json")
        if self.metadata["format"] != MODEL_FORMAT:
            raise InputError(
                f"{directory}: expected model format {MODEL_FORMAT}, got {self.metadata['format']}"
            )
        self.analyzer = MorphologicalAnalyzer(directory)
        self.vocabulary = Vocabulary(directory, self.analyzer)
        self.bigram_model = BigramModel(directory, self.vocabulary)

    @cached_property
    def word_index(self) -> PhoneticIndex:
        return PhoneticIndex(self._phonetic_key_table.get, TrieTable(self.directory / "near").get)

    @cached_property
    def suffix_index(self) -> PhoneticIndex:
        """The index of common suffix sequences, in folded form."""
        sequences, neighbors = (
            TrieTable(self.directory / "endings"),
            TrieTable(self.directory / "near_endings"),
        )
        return PhoneticIndex(sequences.get, neighbors.get)

    @cached_property
    def candidate_generator(self) -> CandidateGenerator:
        return CandidateGenerator(
            DictionaryLookup(self.vocabulary, self.word_index),
            self.bigram_model,
            self.suffix_index,
            self._phonetic_key_table.find_prefixes,
            self.diacritic_restorer,
        )

    @cached_property
    def diacritic_restorer(self) -> DiacriticRestorer:
        return DiacriticRestorer(self.directory)

    @cached_property
    def ranker(self) -> Ranker:
        return Ranker(self.directory, self.is_suffix_sequence)

    @cached_property
    def confusion_set_classifier(self) -> ConfusionSetClassifier:
        return ConfusionSetClassifier(self.directory)

    @cached_property
    def precomputed(self) -> PrecomputedCandidates:
        return PrecomputedCandidates(self.directory)

    @cached_property
    def truecasing_weights(self) -> dict[str, float]:
        return dict(read_json(self.directory / "names.json"))

    def is_suffix_sequence(self, letters: str) -> bool:
        return fold(letters) in self.suffix_index.get_words(compute_phonetic_key(letters))

    def rank_candidates(self, source: str, use_fuzzy: bool = True) -> list[ScoredCandidate]:
        """Return the viable spellings of the lower-case word `source`, best first.

        Training precomputes the result for likely forms. For any other form, `use_fuzzy=False` skips the
        searches for typos.
        """
        if precomputed_candidates := self.precomputed.get_candidates(source):
            return precomputed_candidates
        exact, fuzzy = self.candidate_generator.generate_candidates(source, use_fuzzy)
        return self.ranker.rank_candidates(source, exact, fuzzy)

    @cached_property
    def _phonetic_key_table(self) -> TrieTable:
        return TrieTable(self.directory / "sounds")


@cache
def load_bundled_model() -> Model:
    # The tables are memory-mapped, so the package must be installed as files and not imported from a zip.
    return Model(Path(str(files("tnorm.normalize") / "model")))
