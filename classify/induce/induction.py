"""The steps of induction, from a corpus and seeds to a lexicon.

1. `corpus.py` normalizes and encodes the texts, and `candidates.py` finds their adjectives and adverbs.
2. `features.py` computes each word's features, and `word_classifier.py` predicts its label.
3. `conjunctions.py` overrides those predictions, and the seeds override both.
4. `derivation.py` adds the words that are related by -lı and -sız and have no entry yet.
"""

from collections.abc import Collection, Container, Iterable, Mapping

from tnorm.classify.induce.candidates import find_candidates
from tnorm.classify.induce.conjunctions import label_by_conjunctions
from tnorm.classify.induce.corpus import Corpus
from tnorm.classify.induce.derivation import derive_antonyms, derive_nouns
from tnorm.classify.induce.features import WordFeatureExtractor
from tnorm.classify.induce.seeds import add_seed, canonicalize_word, select_default_seeds
from tnorm.classify.induce.translations import Translations
from tnorm.classify.induce.word_classifier import predict_word_labels
from tnorm.classify.labelled import POLAR_LABELS, Example, Label
from tnorm.classify.learning.model_registry import WordModel, validate_choice
from tnorm.classify.lexicon.entry import Entry
from tnorm.classify.lexicon.lexicon import Lexicon
from tnorm.normalize.errors import InputError

# The probability assigned to an entry's label, by the method that produced it.
_CONFIDENCE_BY_METHOD = {"seed": 0.95, "conjunction": 0.9, "suffix": 0.75, "noun": 0.6}
# The word classifier's own probability is clipped to this range.
_MIN_CLASSIFIER_CONFIDENCE, _MAX_CLASSIFIER_CONFIDENCE = 0.6, 0.9


def induce(
    corpus: Iterable[Example | str],
    seeds: Mapping[str, Label] | None = None,
    *,
    candidates: Iterable[str] | None = None,
    min_count: int = 3,
    translations: Translations | None = None,
    model: WordModel = "logistic",
    two_step: bool = False,
) -> Lexicon:
    """Induce a lexicon of polar words from labelled or unlabelled texts.

    `seeds` defaults to the strongly polar entries of the bundled lexicon. `candidates` defaults to the
    adjectives and adverbs that occur at least `min_count` times. `two_step` classifies subjectivity and then
    polarity, instead of three classes at once. Each entry's `note` names the method that produced it.
    """
    validate_choice("model", model, WordModel)
    user_seeds: dict[str, Label] = {}
    for word, label in (seeds or {}).items():
        add_seed(user_seeds, word, label)
    if seeds is not None and not set(POLAR_LABELS) <= set(user_seeds.values()):
        raise InputError("seeds must contain at least one positive and one negative word")
    user_candidates = [] if candidates is None else [canonicalize_word(word) for word in candidates]
    user_words = {token for word in (*user_seeds, *user_candidates) for token in word.split()}
    examples = (Example(item, None) if isinstance(item, str) else item for item in corpus)
    encoded_corpus = Corpus(examples, user_words)
    return expand_lexicon(
        encoded_corpus,
        None if seeds is None else user_seeds,
        find_candidates(encoded_corpus, min_count) if candidates is None else user_candidates,
        translations,
        model,
        two_step,
    )


def expand_lexicon(
    corpus: Corpus,
    seeds: Mapping[str, Label] | None,
    candidates: Collection[str],
    translations: Translations | None = None,
    model: WordModel = "logistic",
    two_step: bool = False,
) -> Lexicon:
    """Run steps 2 to 4 on an encoded corpus. The words of `seeds` and `candidates` must be canonical."""
    # Default neutral words train the classifier but are not seeds, because they may be polar in this corpus.
    neutral_words: list[str] = []
    if seeds is None:
        seeds, neutral_words = select_default_seeds(find_candidates(corpus, 1))
    attested_seeds = {
        word: seeds[word] for word, count in corpus.count_occurrences(list(seeds)).items() if count
    }
    if set(POLAR_LABELS).isdisjoint(attested_seeds.values()):
        raise InputError("no positive or negative seed occurs in the corpus")
    training_labels: dict[str, Label] = attested_seeds | dict.fromkeys(neutral_words, "neutral")
    words = sorted({*training_labels, *candidates})

    extractor = WordFeatureExtractor(corpus, words, translations)
    labels = [training_labels.get(word, "") for word in words]
    predictions = predict_word_labels(extractor.compute_features(training_labels), labels, model, two_step)
    confidences = predictions.confidences.clip(
        _MIN_CLASSIFIER_CONFIDENCE, _MAX_CLASSIFIER_CONFIDENCE
    ).tolist()
    induced = {
        word: _create_entry(label, confidence, "classifier")
        for word, label, confidence in zip(words, predictions.classes, confidences, strict=True)
        if label in POLAR_LABELS
    }
    conjunction_labels = label_by_conjunctions(corpus, words, extractor.occurrences, attested_seeds)
    induced |= _create_entries(conjunction_labels, "conjunction")

    entries = {word: induced[word] for word in candidates if word in induced and word not in seeds}
    entries |= _create_entries(seeds, "seed")
    return Lexicon(_derive_entries(entries, seeds) | entries)


def _derive_entries(entries: Mapping[str, Entry], seeds: Container[str]) -> dict[str, Entry]:
    """Return the entries derived from `entries` by -lı and -sız, except for words in `seeds`."""
    labels: dict[str, Label] = {
        word: "positive" if entry.weight > 0 else "negative" for word, entry in entries.items()
    }
    derived = _create_entries(derive_nouns(labels), "noun") | _create_entries(
        derive_antonyms(labels), "suffix"
    )
    return {word: entry for word, entry in derived.items() if word not in seeds}


def _create_entries(labels: Mapping[str, Label], method: str) -> dict[str, Entry]:
    """Return an entry for each polar word in `labels`."""
    confidence = _CONFIDENCE_BY_METHOD[method]
    return {
        word: _create_entry(label, confidence, method)
        for word, label in labels.items()
        if label in POLAR_LABELS
    }


def _create_entry(label: str, confidence: float, method: str) -> Entry:
    return Entry(round(confidence if label == "negative" else 1 - confidence, 2), note=method)
