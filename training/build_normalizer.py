"""Builds the repair model. A first model repairs the noisy corpora, and the next is built from what it
wrote.
"""

import hashlib
from collections import Counter
from collections.abc import Callable
from functools import cache
from pathlib import Path

from tnorm.normalize.language_model.vocabulary import VocabularyEntry
from tnorm.normalize.model_loader import MODEL_FORMAT, Model
from tnorm.normalize.morphology.analyzer import PROPER_NOUN_POS, MorphologicalAnalyzer
from tnorm.normalize.util.trie_table import read_json
from training.common.serialization import write_json
from training.components.diacritic_restorer import fit_diacritic_restorer
from training.components.precomputed import build_choices, repair_corpus, write_costs
from training.components.precomputed_forms import enumerate_precomputed_forms
from training.components.ranker import START, fit_ranker
from training.components.token_merger import fit_confidence, fit_joins, fit_names
from training.datasets.augmentation import (
    generate_recased_messages,
    generate_synthetic_messages,
    has_turkish_letters,
)
from training.datasets.corpora import Corpora, count_english_words, read_corpora
from training.datasets.encoded_corpus import EncodedCorpus, encode_corpus
from training.datasets.gold_alignment import TrainingSet
from training.datasets.word_labels import build_form_statistics
from training.language_model.bigram import build_bigram_model
from training.language_model.confusion_sets import fit_clues
from training.language_model.vocabulary import (
    CorpusCounts,
    build_vocabulary,
    compute_capitalized_fractions,
    is_listed_misspelling,
)
from training.morphology.automaton import compile_grammar
from training.morphology.estimation import estimate_morphology, fit_root_weights, write_grammar
from training.morphology.proper_nouns import add_proper_nouns
from training.morphology.zeyrek_adapter import SuffixGraph

_SYNTHETIC_WORDS, _RECASED_SENTENCES = 650_000, 5000
# What a token counts for. Edited text keeps capitals on titles and offices that chat
# would not have, so it counts for little there.
_GOLD, _LABELLED, _SYNTHETIC, _RECASED = 6.0, 3.0, 0.7, 0.3


class Build:
    def __init__(self, corpora: Corpora, model_directory: Path) -> None:
        self.corpora, self.model_directory = corpora, model_directory
        self.grammar = compile_grammar(SuffixGraph())
        write_grammar(model_directory, self.grammar)
        self.edited = self.stream(corpora.edited)
        noisy = self.stream(corpora.noisy)
        self.usages = build_form_statistics(noisy.count_words())
        self.grammar = add_proper_nouns(
            self.grammar,
            MorphologicalAnalyzer(model_directory),
            self.edited.count_non_initial_forms(),
            noisy.count_non_initial_forms(),
        )
        write_grammar(model_directory, self.grammar)
        synthetic = list(generate_synthetic_messages(corpora, self.word_test(), _SYNTHETIC_WORDS))
        self.synthetic = TrainingSet(synthetic, _SYNTHETIC, is_proofread=False)
        self.real = [TrainingSet(corpora.gold, _GOLD), TrainingSet(corpora.labelled, _LABELLED, False)]
        self.entries: dict[str, VocabularyEntry] = {}

    def stream(self, lines: list[str]) -> EncodedCorpus:
        morphology = MorphologicalAnalyzer(self.model_directory)
        return encode_corpus(lines, lambda word: bool(morphology.analyze_word(word)))

    def word_test(self) -> Callable[[str], bool]:
        """Whether a form is beyond doubt a word, for choosing sentences to learn from."""
        morphology, counts = MorphologicalAnalyzer(self.model_directory), self.edited.count_words()

        def is_word(word: str) -> bool:
            analyses = morphology.analyze_word(word)
            common = counts[word] > 1 or any(found.stem.pos not in PROPER_NOUN_POS for found in analyses)
            return bool(analyses) and common and not is_listed_misspelling(word, morphology)

        return cache(is_word)

    def count(self, informal_lines: list[str], repaired: bool) -> Counter[str]:
        """Everything that rests on counts. Returns those of the informal text."""
        corpora, model_directory, informal = self.corpora, self.model_directory, self.stream(informal_lines)
        counts = CorpusCounts(
            *(
                self.edited.count_words(),
                informal.count_words(),
                repaired,
                corpora.subtitles,
                corpora.keyboard,
            ),
            *(
                count_english_words(corpora.english),
                self.edited.count_non_initial_forms(),
                informal.count_non_initial_forms(),
            ),
        )
        both = counts.edited + counts.informal if repaired else counts.edited
        estimate_morphology(
            model_directory, self.grammar, both, compute_capitalized_fractions(counts.edited_forms)
        )
        fit_root_weights(model_directory, corpora.roots)
        self.entries = build_vocabulary(model_directory, counts)
        fit_diacritic_restorer(model_directory, self.entries, counts.edited_forms)
        fit_clues(model_directory, [self.edited, informal], self.entries)
        tokens = build_bigram_model(model_directory, [self.edited, informal])
        write_json(
            model_directory / "about.json",
            {"format": MODEL_FORMAT, "tokens": tokens, "words": len(self.entries)},
        )
        return counts.informal

    def fit(self, is_last: bool) -> None:
        """Everything that rests on the ranker, but for what only options need."""
        fit_ranker(self.model_directory, self.usages, [*self.real, self.synthetic])
        forms = enumerate_precomputed_forms(Model(self.model_directory), self.entries) if is_last else set()
        build_choices(self.model_directory, forms, self.usages)
        fit_joins(self.model_directory, [*self.real, self.synthetic])

    def finish(self) -> None:
        """The version is a digest of the files, so two builds that differ have different versions."""
        recased = TrainingSet(list(generate_recased_messages(self.corpora, _RECASED_SENTENCES)), _RECASED)
        fit_names(self.model_directory, [*self.real, recased])
        fit_confidence(self.model_directory, self.corpora.gold)
        about, digest = self.model_directory / "about.json", hashlib.sha256()
        for path in sorted(set(self.model_directory.iterdir()) - {about}):
            digest.update(path.read_bytes())
        write_json(about, read_json(about) | {"version": f"{MODEL_FORMAT}.{digest.hexdigest()[:8]}"})


def build(data: Path, model_directory: Path, report: Callable[[str], None] = print) -> None:
    model_directory.mkdir(parents=True, exist_ok=True)
    report("Compiling the grammar and reading the corpora")
    work = Build(read_corpora(data), model_directory)
    report("Building a first model from edited and careful text")
    write_costs(
        model_directory,
        Counter(),
        work.count(list(filter(has_turkish_letters, work.corpora.noisy)), repaired=False),
    )
    write_json(model_directory / "weights.json", START)
    work.fit(is_last=False)
    report("Repairing the noisy text, and building again from that")
    repaired, typings = repair_corpus(model_directory, work.corpora.noisy)
    write_costs(model_directory, typings, work.count(repaired, repaired=True))
    work.fit(is_last=True)
    work.finish()
