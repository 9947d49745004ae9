"""Measures lexicon induction, and prints the tables of docs/benchmarks/induce.md.

python -m benchmarks.induce --data DATA
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple, get_args

import numpy as np
import typer
from sklearn.metrics import accuracy_score, balanced_accuracy_score, confusion_matrix
from sklearn.model_selection import StratifiedKFold

from benchmarks.markdown import Table, format_percent, print_table
from benchmarks.sentiment_sets import (
    TERNARY_DOMAINS,
    DataDirectoryOption,
    compute_binary_accuracy,
    drop_neutral,
    read_dataset,
)
from tnorm.classify import Classifier, Entry, Example, Lexicon
from tnorm.classify.induce import Translations, induce
from tnorm.classify.induce.candidates import find_candidates
from tnorm.classify.induce.conjunctions import label_by_conjunctions
from tnorm.classify.induce.corpus import Corpus
from tnorm.classify.induce.derivation import derive_antonyms
from tnorm.classify.induce.features import WordFeatureExtractor
from tnorm.classify.induce.induction import expand_lexicon
from tnorm.classify.induce.word_classifier import (
    CLASSES_BY_TASK,
    WordTask,
    predict_task_classes,
    predict_word_labels,
)
from tnorm.classify.labelled import LABELS, POLAR_LABELS, Label
from tnorm.classify.learning.model_registry import WordModel, fit_model
from tnorm.classify.learning.sparse import FloatArray, StringArray
from tnorm.normalize.files import read_rows
from tnorm.variants.casing import lower
from tnorm.variants.orthography import fold as fold_diacritics

WordLabels = dict[str, Label]

_ENGLISH_LEXICON_FILES = ("english_hu_liu.tsv.gz", "english_sentiwordnet.txt.gz", "english_vader.tsv.gz")
_FOLD_COUNT = 10
_MIN_TEST_WORD_COUNT = 5
_MIN_SAMPLED_SEED_COUNT = 20
_SEED_SAMPLE_COUNT = 5
# The hit counts assume the polarity of these two words, so they cannot be test words.
_ANCHOR_WORDS = ("güzel", "kötü")
# The model for each task in Dehkharghani (2018).
_MODELS_BY_TASK: dict[WordTask, WordModel] = {"ternary": "logistic", "subjectivity": "svm", "polarity": "svm"}
_TASK_TITLES = ("Ternary", "Subjective or not", "Positive or negative")
_PAPER_FEATURE_TITLES = {
    "hit_counts": "Hit counts",
    "delta_df": "Delta document frequency",
    "translation": "Translation",
    "pmi": "PMI",
}
_ADDED_FEATURE_TITLES = {
    "contexts": "Contexts",
    "spelling": "Spelling",
    "strength": "Strength of the translations",
    "prefix": "Shared prefix",
    "synonyms": "Synonyms",
}
_ALL_FEATURE_NAMES = [*_PAPER_FEATURE_TITLES, *_ADDED_FEATURE_TITLES]


class Fold(NamedTuple):
    test_indexes: list[int]
    seeds: WordLabels
    features: dict[str, FloatArray]


class WordBenchmark:
    """Cross-validation over the gold words that occur at least `_MIN_TEST_WORD_COUNT` times in the corpus."""

    def __init__(self, corpus: Corpus, gold_labels: WordLabels, translations: Translations) -> None:
        counts = corpus.count_occurrences(sorted(gold_labels))
        self.corpus = corpus
        self.words = [
            word
            for word, count in counts.items()
            if count >= _MIN_TEST_WORD_COUNT and word not in _ANCHOR_WORDS
        ]
        self.gold_labels = {word: gold_labels[word] for word in self.words}
        self.extractor = WordFeatureExtractor(corpus, self.words, translations)
        self.folds = []
        for _, test_indexes in _split_folds(list(self.gold_labels.values())):
            seeds = _exclude_test_words(self.gold_labels, [self.words[index] for index in test_indexes])
            self.folds.append(Fold(test_indexes, seeds, self.extractor.compute_features(seeds)))

    def align_labels(self, labels: WordLabels) -> list[str]:
        """Return the label of each of `self.words`, or "" if `labels` lacks it."""
        return [labels.get(word, "") for word in self.words]

    def cross_predict(self, predict: Callable[[Fold], Iterable[str]]) -> StringArray:
        """Return each word's prediction from the fold in which it is a test word."""
        predictions = np.empty(len(self.words), "U10")
        for fold in self.folds:
            predictions[fold.test_indexes] = np.array(list(predict(fold)))[fold.test_indexes]
        return predictions

    def cross_predict_task(
        self, feature_names: Sequence[str], task: WordTask, model: WordModel | None = None
    ) -> StringArray:
        def predict(fold: Fold) -> StringArray:
            features = {name: fold.features[name] for name in feature_names}
            labels = self.align_labels(fold.seeds)
            return predict_task_classes(features, labels, task, model or _MODELS_BY_TASK[task]).classes

        return self.cross_predict(predict)

    def cross_predict_two_step(self, model: WordModel) -> StringArray:
        def predict(fold: Fold) -> StringArray:
            return predict_word_labels(
                fold.features, self.align_labels(fold.seeds), model, two_step=True
            ).classes

        return self.cross_predict(predict)

    def cross_predict_rule(self, rule: Callable[[WordLabels], WordLabels]) -> StringArray:
        """`rule` maps seeds to inferred labels. A word that it does not label gets ""."""
        return self.cross_predict(lambda fold: self.align_labels(rule(fold.seeds)))

    def pair_with_gold(self, predictions: StringArray, task: WordTask) -> tuple[StringArray, StringArray]:
        """Return the true and the predicted classes of the words that have a class in `task`."""
        true_classes = np.array([CLASSES_BY_TASK[task].get(label, "") for label in self.gold_labels.values()])
        return true_classes[true_classes != ""], predictions[true_classes != ""]

    def format_score(self, predictions: StringArray, task: WordTask) -> str:
        return format_percent(balanced_accuracy_score(*self.pair_with_gold(predictions, task)))

    def format_task_scores(self, feature_names: Sequence[str], model: WordModel | None = None) -> list[str]:
        return [
            self.format_score(self.cross_predict_task(feature_names, task, model), task)
            for task in _MODELS_BY_TASK
        ]


def _split_folds(labels: Sequence[str]) -> list[tuple[list[int], list[int]]]:
    return list(StratifiedKFold(_FOLD_COUNT, shuffle=True, random_state=1).split(labels, labels))


def _exclude_test_words(gold_labels: WordLabels, test_words: list[str]) -> WordLabels:
    """Drop `test_words`, their spelling variants (hâkim, hakim), and the phrases that contain one."""
    excluded_keys = {fold_diacritics(word.replace(" ", "")) for word in test_words}
    return {
        word: label
        for word, label in gold_labels.items()
        if excluded_keys.isdisjoint(map(fold_diacritics, (word.replace(" ", ""), *word.split())))
    }


def measure_features(benchmark: WordBenchmark) -> Table:
    yield "Features", *_TASK_TITLES
    feature_sets = {
        **{title: [name] for name, title in _PAPER_FEATURE_TITLES.items()},
        "**The paper's four**": list(_PAPER_FEATURE_TITLES),
        **{title: [name] for name, title in _ADDED_FEATURE_TITLES.items()},
        "**All nine**": _ALL_FEATURE_NAMES,
        "All but synonyms": [name for name in _ALL_FEATURE_NAMES if name != "synonyms"],
        "No dictionary": ["hit_counts", "delta_df", "pmi", "contexts", "spelling"],
        "No dictionary and no labels": ["hit_counts", "pmi", "contexts", "spelling"],
    }
    for title, feature_names in feature_sets.items():
        yield title, *benchmark.format_task_scores(feature_names)


def measure_models(benchmark: WordBenchmark) -> Table:
    yield "Model", *_TASK_TITLES, "Ternary in two steps"
    for model in get_args(WordModel):
        two_step_score = benchmark.format_score(benchmark.cross_predict_two_step(model), "ternary")
        yield model, *benchmark.format_task_scores(_ALL_FEATURE_NAMES, model), two_step_score


def measure_rules(benchmark: WordBenchmark) -> Table:
    yield "Rule", "Words labelled", "Accuracy", "Accuracy on polar words", "Ternary, overriding all nine"
    classifier_predictions = benchmark.cross_predict_task(_ALL_FEATURE_NAMES, "ternary")
    true_labels = np.array(list(benchmark.gold_labels.values()))
    rules: dict[str, Callable[[WordLabels], WordLabels]] = {
        "Conjunctions": lambda seeds: label_by_conjunctions(
            benchmark.corpus, benchmark.words, benchmark.extractor.occurrences, seeds
        ),
        "Suffixes": lambda seeds: derive_antonyms(
            {word: label for word, label in seeds.items() if label in POLAR_LABELS}
        ),
    }
    for title, rule in rules.items():
        predictions = benchmark.cross_predict_rule(rule)
        is_labelled, is_correct = predictions != "", predictions == true_labels
        yield (
            title,
            str(is_labelled.sum()),
            format_percent(is_correct[is_labelled].mean()),
            format_percent(is_correct[is_labelled & (true_labels != "neutral")].mean()),
            benchmark.format_score(np.where(is_labelled, predictions, classifier_predictions), "ternary"),
        )


def measure_confusion(benchmark: WordBenchmark, task: WordTask) -> Table:
    """Yield one flattened, row-normalized confusion matrix per feature set."""
    classes = list(dict.fromkeys(CLASSES_BY_TASK[task].values()))
    yield "Features", *(f"{true[:3]}. as {predicted[:3]}." for true in classes for predicted in classes)
    feature_sets = {
        **{title: [name] for name, title in _PAPER_FEATURE_TITLES.items()},
        "The paper's four": list(_PAPER_FEATURE_TITLES),
        "All nine": _ALL_FEATURE_NAMES,
    }
    for title, feature_names in feature_sets.items():
        true_classes, predictions = benchmark.pair_with_gold(
            benchmark.cross_predict_task(feature_names, task), task
        )
        matrix = confusion_matrix(true_classes, predictions, labels=classes, normalize="true")
        yield title, *(f"{cell:.2f}" for cell in matrix.flat)


def measure_seed_counts(benchmark: WordBenchmark) -> Table:
    yield "Seeds per class", "Ternary", "Words predicted polar", "Polarity accuracy on polar words"
    for seeds_per_class in 3, 10, 30, 100:
        results = [
            _score_seed_sample(benchmark, seeds_per_class, np.random.default_rng(sample_index))
            for sample_index in range(_SEED_SAMPLE_COUNT)
        ]
        yield str(seeds_per_class), *map(format_percent, np.mean(results, axis=0))


def _score_seed_sample(
    benchmark: WordBenchmark, seeds_per_class: int, rng: np.random.Generator
) -> tuple[float, float, float]:
    """Sample seeds from the frequent words, and return the metrics of `measure_seed_counts` on the others."""
    gold_labels = np.array(list(benchmark.gold_labels.values()))
    is_frequent = np.bincount(benchmark.extractor.occurrences.word_indexes) >= _MIN_SAMPLED_SEED_COUNT
    pools = (np.flatnonzero((gold_labels == label) & is_frequent) for label in LABELS)
    seed_indexes = np.concatenate([rng.permutation(pool)[:seeds_per_class] for pool in pools])
    seeds = {benchmark.words[index]: gold_labels[index] for index in seed_indexes}
    features = benchmark.extractor.compute_features(seeds)
    all_predictions = predict_word_labels(features, benchmark.align_labels(seeds), "logistic", two_step=False)
    true_labels, predictions = (
        np.delete(gold_labels, seed_indexes),
        np.delete(all_predictions.classes, seed_indexes),
    )
    is_predicted_polar = predictions != "neutral"
    polarity_accuracy = (true_labels == predictions)[is_predicted_polar & (true_labels != "neutral")].mean()
    return balanced_accuracy_score(true_labels, predictions), is_predicted_polar.mean(), polarity_accuracy


def measure_lexicons_as_features(
    examples: list[Example], lexicon_sets: Mapping[str, Sequence[Lexicon]]
) -> Table:
    """Cross-validate a text classifier on each lexicon's positive and negative weight sums."""
    yield "Lexicons", "Binary", "Ternary"
    labels = np.array([label for _, label in examples])
    is_polar = labels != "neutral"
    for title, lexicons in lexicon_sets.items():
        features = np.hstack([_compute_weight_sums(Classifier(lexicon), examples) for lexicon in lexicons])
        yield (
            title,
            format_percent(_cross_validate(features[is_polar], labels[is_polar], "svm")),
            format_percent(_cross_validate(features, labels, "logistic")),
        )


def _compute_weight_sums(classifier: Classifier, examples: list[Example]) -> FloatArray:
    """Return log(1 + sum) of the positive weights and of the absolute negative weights in each text."""
    sums = []
    for text, _ in examples:
        evidence = classifier.explain(text).evidence
        sums.append([sum(max(sign * item.weight, 0) for item in evidence) for sign in (1, -1)])
    return np.log1p(sums)


def _cross_validate(features: FloatArray, labels: StringArray, model: WordModel) -> float:
    predictions = labels.copy()
    for train_rows, test_rows in _split_folds(labels.tolist()):
        estimator = fit_model(model, features[train_rows], labels[train_rows], balanced=False)
        predictions[test_rows] = estimator.predict(features[test_rows])
    return float(accuracy_score(labels, predictions))


def measure_lexicons(examples: list[Example], lexicons: Mapping[str, Lexicon]) -> Table:
    yield "Lexicon", "Entries", "Unassigned", "Balanced accuracy"
    for title, lexicon in lexicons.items():
        classifier = Classifier(lexicon)
        unassigned_rate = fmean(classifier(text).label == "unassigned" for text, _ in drop_neutral(examples))
        accuracy = compute_binary_accuracy(classifier, examples)
        yield title, f"{len(lexicon):,}", format_percent(unassigned_rate), format_percent(accuracy)


def _read_word_labels(path: Path, label_index: int, label_mapping: Mapping[str, Label]) -> WordLabels:
    """Return the entries of one or two words whose rows all have the same label in `label_mapping`."""
    labels_by_word: dict[str, set[Label | None]] = {}
    for row in read_rows(path):
        word = " ".join(lower(row.cells[0]).split())
        if word.replace(" ", "").isalpha() and word.count(" ") < 2:
            labels_by_word.setdefault(word, set()).add(label_mapping.get(row.cells[label_index]))
    return {
        word: label for word, labels in labels_by_word.items() if len(labels) == 1 and (label := labels.pop())
    }


def _convert_to_lexicon(labels: WordLabels) -> Lexicon:
    entries_by_label = {"positive": Entry(0.05), "negative": Entry(0.95)}
    return Lexicon({word: entries_by_label[label] for word, label in labels.items() if label in POLAR_LABELS})


def _merge_lexicons(base: Lexicon, extension: Lexicon) -> Lexicon:
    """Return `base` with the entries of `extension` that it lacks, converted to its `scale`."""
    rescaled = {
        name: Entry.from_weight(entry.weight / base.settings.scale)
        for name, entry in extension.entries.items()
    }
    return Lexicon(rescaled | dict(base.entries), base.settings)


def print_word_tables(benchmark: WordBenchmark) -> None:
    class_sizes = (
        f"{count:,} {label}" for label, count in Counter(benchmark.gold_labels.values()).most_common()
    )
    print(f"{len(benchmark.words):,} words: {', '.join(class_sizes)}.")
    print_table("Features", measure_features(benchmark))
    print_table("Models", measure_models(benchmark))
    print_table("Conjunctions and suffixes", measure_rules(benchmark))
    for task, title in zip(_MODELS_BY_TASK, _TASK_TITLES, strict=True):
        print_table(f"Confusion: {lower(title)}", measure_confusion(benchmark, task))
    print_table("Few seeds", measure_seed_counts(benchmark))


def print_restaurant_tables(
    data_directory: Path, corpus: Corpus, gold_labels: WordLabels, translations: Translations
) -> None:
    train_set = read_dataset(data_directory, "restaurants.fit")
    test_set = read_dataset(data_directory, "restaurants.test")
    swnettr_path = data_directory / "polarity/swnettr.tsv.gz"
    swnettr = _convert_to_lexicon(_read_word_labels(swnettr_path, 2, {"1": "positive", "-1": "negative"}))
    gold_lexicon, bundled = _convert_to_lexicon(gold_labels), Lexicon.shipped()
    candidates = find_candidates(corpus, min_count=3)
    induced_from_gold = expand_lexicon(corpus, gold_labels, candidates, translations)
    induced_from_default = expand_lexicon(corpus, None, candidates)
    lexicon_sets = {
        "SWNetTR++ and the gold seeds": [swnettr, gold_lexicon],
        "The same, and induced from those seeds": [swnettr, gold_lexicon, induced_from_gold],
        "The same, and induced from the default seeds": [swnettr, gold_lexicon, induced_from_default],
    }
    print_table("The paper's table 8", measure_lexicons_as_features(train_set + test_set, lexicon_sets))
    lexicons = {
        "The gold seeds": gold_lexicon,
        "Induced from the gold seeds": induced_from_gold,
        "Induced from the default seeds": induced_from_default,
        "Bundled": bundled,
        "Bundled, and induced from the default seeds": _merge_lexicons(bundled, induced_from_default),
        "Bundled, and induced from restaurants.fit": _merge_lexicons(bundled, induce(train_set)),
    }
    print_table("As the lexicon of tnorm classify", measure_lexicons(test_set, lexicons))


def main(data_directory: DataDirectoryOption) -> None:
    polarity_directory = data_directory / "polarity"
    gold_path = polarity_directory / "adjectives.gold.tsv.gz"
    gold_labels = _read_word_labels(gold_path, 1, {label: label for label in LABELS})
    translations = Translations.read(
        polarity_directory / "turkish_english.tsv.gz",
        [polarity_directory / name for name in _ENGLISH_LEXICON_FILES],
    )
    corpus = Corpus(
        example for domain in TERNARY_DOMAINS for example in read_dataset(data_directory, f"{domain}.train")
    )
    print_word_tables(WordBenchmark(corpus, gold_labels, translations))
    print_restaurant_tables(data_directory, corpus, gold_labels, translations)


if __name__ == "__main__":
    typer.run(main)
