"""Seeds, corpora and helper functions for the induction tests."""

import random

from tnorm.classify import Example
from tnorm.classify.induce.corpus import Corpus

SEEDS = {"güzel": "positive", "harika": "positive", "kötü": "negative", "berbat": "negative"}


def create_corpus(*texts):
    """Each item is a text or a `(text, label)` pair."""
    return Corpus(Example(text, None) if isinstance(text, str) else Example(*text) for text in texts)


def summarize_entries(lexicon):
    """Map each word to the sign of its weight followed by its note, such as "+seed"."""
    return {word: ("+" if entry.weight > 0 else "-") + entry.note for word, entry in lexicon.entries.items()}


def generate_hotel_reviews():
    """The texts have no conjunctions, so only co-occurrence with seeds indicates a word's polarity."""
    rng = random.Random(0)
    words_by_label = {
        "positive": (["güzel", "harika"], ["temiz", "ferah", "şirin"]),
        "negative": (["kötü", "berbat"], ["pis", "bayat", "kaba"]),
    }
    topics, neutral_words = (
        ["oda", "otel", "yemek", "havuz", "yatak"],
        ["mavi", "yeşil", "beyaz", "sarı", "ahşap"],
    )
    return [
        Example(
            f"{rng.choice(neutral_words)} {rng.choice(topics)} {rng.choice(candidates)}, {rng.choice(seeds)}",
            label,
        )
        for label, (seeds, candidates) in list(words_by_label.items()) * 150
    ]
