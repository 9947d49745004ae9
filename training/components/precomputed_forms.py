"""Enumerates the forms whose ranked candidates are precomputed: the vocabulary and its likely variants.

Each threshold is a minimum log probability. They were set so that an additional form of each type saves
about the same time on held-out text, and so that the table fits the size limit of the wheel.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from tnorm.normalize.candidates.clitics import CLITICS, harmonize_clitic
from tnorm.normalize.language_model.vocabulary import VocabularyEntry
from tnorm.normalize.model_loader import Model
from tnorm.normalize.morphology.analyzer import Stem
from tnorm.variants import generator
from tnorm.variants.orthography import fold, fold_to_latin1

# Thresholds on the word that is misspelled or given a clitic, folded, or split into a stem and suffixes.
_MIN_MISSPELLED_WORD_LOGP, _MIN_FOLDED_WORD_LOGP, _MIN_ANALYZED_WORD_LOGP = -15.0, -16.0, -16.5
# Thresholds on the generated form.
_MIN_INFLECTED_FORM_LOGP, _MIN_CLITIC_FORM_LOGP = -15.8, -18.5
# For each generator, the thresholds on a variant and on its folded form.
_MIN_VARIANT_LOGPS = {
    generator.generate_spoken_forms: (-17.6, -17.2),
    generator.generate_folded_forms: (-18.0, -18.0),
    generator.generate_homophones: (-16.0, -14.0),
    generator.generate_vowel_omissions: (-15.7, -15.5),
    generator.generate_elongations: (-14.6, -13.0),
    generator.generate_keyboard_typos: (-17.3, -16.5),
}


def enumerate_precomputed_forms(model: Model, entries: Mapping[str, VocabularyEntry]) -> set[str]:
    frequent_logps = {
        word: entry.logp
        for word, entry in entries.items()
        if entry.pos and entry.logp > _MIN_MISSPELLED_WORD_LOGP
    }
    words_to_fold = [word for word, entry in entries.items() if entry.logp > _MIN_FOLDED_WORD_LOGP]
    return {
        *entries,
        *map(fold, words_to_fold),
        *map(fold_to_latin1, words_to_fold),
        *_generate_inflected_forms(model, entries),
        *_generate_clitic_forms(model, frequent_logps),
        *_generate_misspellings(frequent_logps),
    }


def _generate_inflected_forms(model: Model, entries: Mapping[str, VocabularyEntry]) -> Iterator[str]:
    """Combine each stem with the suffix sequences seen on stems of the same state and part of speech."""
    stems: set[Stem] = set()
    suffix_logps: dict[tuple[int, str], dict[str, float]] = defaultdict(dict)
    for word, entry in entries.items():
        if entry.logp > _MIN_ANALYZED_WORD_LOGP and (analyses := model.analyzer.analyze_word(word)):
            best, stem = analyses[0], analyses[0].stem
            stems.add(stem)
            suffix_logps[stem.state, stem.pos][best.word[len(stem.surface) :]] = best.logp - stem.logp
    for stem in stems:
        for suffixes, logp in suffix_logps[stem.state, stem.pos].items():
            if stem.logp + logp > _MIN_INFLECTED_FORM_LOGP:
                yield stem.surface + suffixes


def _generate_clitic_forms(model: Model, word_logps: Mapping[str, float]) -> Iterator[str]:
    """Attach de and mi to each word without a space."""
    for word, logp in word_logps.items():
        for clitic in (CLITICS["de"], CLITICS["mi"]):
            form = harmonize_clitic(clitic, word, model.vocabulary)
            if logp + model.bigram_model.compute_conditional_logp(word, form) > _MIN_CLITIC_FORM_LOGP:
                yield word + form


def _generate_misspellings(word_logps: Mapping[str, float]) -> Iterator[str]:
    for generate, (min_logp, min_folded_logp) in _MIN_VARIANT_LOGPS.items():
        for word, logp in word_logps.items():
            for variant, cost in generate(word):
                if logp - cost > min_logp:
                    yield variant
                if logp - cost > min_folded_logp:
                    yield fold(variant)
