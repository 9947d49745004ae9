"""Finds the vocabulary entries that match a spelling, in the index and through morphological analysis."""

from collections.abc import Iterable

from tnorm.normalize.candidates.index import PhoneticIndex
from tnorm.normalize.language_model.vocabulary import Vocabulary, VocabularyEntry
from tnorm.normalize.morphology.analyzer import Analysis


class DictionaryLookup:
    def __init__(self, vocabulary: Vocabulary, index: PhoneticIndex) -> None:
        self.vocabulary, self.index, self.analyzer = vocabulary, index, vocabulary.analyzer

    def find_homophones(self, phonetic_key: str, *folded_forms: str) -> dict[str, VocabularyEntry]:
        """Return the attested words with `phonetic_key`, and the analyzable words with `folded_forms`."""
        analyses = [analysis for folded in folded_forms for analysis in self.analyzer.analyze_folded(folded)]
        return self.get_attested_entries(self.index.get_words(phonetic_key)) | self.get_entries(analyses)

    def get_attested_entries(self, words: Iterable[str]) -> dict[str, VocabularyEntry]:
        return {word: entry for word in words if (entry := self.vocabulary.get_attested_entry(word))}

    def get_entries(self, analyses: list[Analysis]) -> dict[str, VocabularyEntry]:
        """Return an entry for each distinct word of `analyses`, ordered by its most probable analysis."""
        vocabulary, entries = self.vocabulary, {}
        for analysis in sorted(analyses, reverse=True):
            word = analysis.word
            if word not in entries:
                entries[word] = vocabulary.get_attested_entry(word) or vocabulary.derive_entry(analysis)
        return entries
