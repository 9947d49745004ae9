"""Generates labelled messages by corrupting edited sentences with the noise model."""

import random
import re
from collections.abc import Callable, Iterator

from tnorm.normalize.candidates.clitics import CLITICS, find_trailing_clitics
from tnorm.normalize.scoring import GoldPair
from tnorm.variants import Noise, variants
from tnorm.variants.casing import capitalize, lower, upper
from tnorm.variants.orthography import fold, fold_to_latin1
from training.datasets.corpora import Corpora

type Corruption = Callable[[str], str]
type WordPredicate = Callable[[str], bool]

_CASED_ASCII_TABLE = str.maketrans("çğıöşüâîûÇĞİÖŞÜÂÎÛ", "cgiosuaiuCGIOSUAIU")
_WORD_PATTERN = re.compile(r"[^\W\d_]+")
_SENTENCE_BOUNDARY_PATTERN = re.compile(r"(?<=[a-zıüş]{3}[.!?]) ")
# The probability, per edited sentence, of also generating an informal message, an English sentence and a
# single word. Real noisy lines teach informal style better, so synthetic ones are a minority.
_INFORMAL_PROBABILITY, _ENGLISH_PROBABILITY, _SINGLE_WORD_PROBABILITY = 0.5, 0.04, 0.15
# The fraction of informal messages that are made from edited text rather than from reviews and tweets.
_EDITED_SOURCE_PROBABILITY = 0.4
# The probability of a missing space before a clitic. It is lower for informal text, which has no reliable
# examples of the suffixes that look like clitics.
_EDITED_CLITIC_RATE, _INFORMAL_CLITIC_RATE = 0.6, 0.2
# The probability of any other missing space, and of a space inside a word.
_SPACING_ERROR_RATE = 0.004
_MIN_TURKISH_LETTER_FRACTION = 0.06


def _fold_cased(line: str) -> str:
    return line.translate(_CASED_ASCII_TABLE)


def _apply_stacked_noise(line: str) -> str:
    """Replace some words with one of their top 50 variants, many of which combine several rules."""
    rng, words = random.Random(line), lower(line).split(" ")
    return " ".join(
        rng.choice(variants(word, 50)) if word.isalpha() and rng.random() < 0.15 else word for word in words
    )


# Pairs of (corruption, sampling weight). `str` leaves a sentence unchanged.
_FORMAL_STYLES: list[tuple[Corruption, float]] = [
    (str, 40),
    (Noise(0.04), 10),
    (upper, 1),
    (lambda line: _fold_cased(upper(line)), 5),
]
_INFORMAL_STYLES: list[tuple[Corruption, float]] = [
    (str, 4),
    (lower, 6),
    (_fold_cased, 3),
    (lambda line: fold(lower(line)), 6),
    (lambda line: fold_to_latin1(lower(line)), 3),
    (lambda line: fold(lower(line)).replace("i", "ı"), 2),
    (lambda line: upper(Noise(0.15)(line)), 1),
    (lambda line: _fold_cased(upper(Noise(0.15)(line))), 2),
    (Noise(0.15), 8),
    (lambda line: Noise(0.15)(lower(line)), 6),
    (lambda line: Noise(0.5)(lower(line)), 4),
    (_apply_stacked_noise, 6),
]


def generate_synthetic_messages(
    corpora: Corpora, is_word: WordPredicate, word_count: float
) -> Iterator[list[GoldPair]]:
    """Yield about `word_count` words. `gold` is empty where the original may already be misspelled."""
    rng = random.Random(0)
    edited_sentences = _shuffle_sentences(corpora.held_out, rng)
    # Error-free sentences of reviews and tweets add the vocabulary of those domains.
    informal_sentences = [
        sentence
        for sentence in _shuffle_sentences(corpora.held_out_noisy, rng)
        if has_turkish_letters(sentence) and all(map(is_word, map(lower, _WORD_PATTERN.findall(sentence))))
    ]
    for sentence in edited_sentences:
        yield _corrupt_sentence(sentence, _sample_style(_FORMAL_STYLES, rng))
        yield _corrupt_sentence(sentence, _fold_cased)

        is_edited = not informal_sentences or rng.random() < _EDITED_SOURCE_PROBABILITY
        original = rng.choice(edited_sentences) if is_edited else informal_sentences.pop()
        pairs = [
            pair._replace(gold="") if _is_unreliable(pair.gold, is_word, is_edited) else pair
            for pair in _corrupt_sentence(original, _sample_style(_INFORMAL_STYLES, rng))
        ]
        if rng.random() < _INFORMAL_PROBABILITY:
            clitic_rate = _EDITED_CLITIC_RATE if is_edited else _INFORMAL_CLITIC_RATE
            yield _insert_spaces(_remove_spaces(pairs, clitic_rate, rng), rng)
        if rng.random() < _ENGLISH_PROBABILITY:
            yield _corrupt_sentence(rng.choice(corpora.english), str)
        if rng.random() < _SINGLE_WORD_PROBABILITY:
            words = [word for word in original.split() if len(word) > 3 and word.islower() and is_word(word)]
            if words:
                word = rng.choice(words)
                yield [GoldPair(rng.choice(variants(word, 40)), word)]

        word_count -= 2 * sentence.count(" ") + len(pairs) * _INFORMAL_PROBABILITY
        if word_count < 0:
            return


def generate_recased_messages(corpora: Corpora, sentence_count: int) -> Iterator[list[GoldPair]]:
    """Yield edited sentences with their case unchanged, lower, upper or randomized."""
    rng = random.Random(0)

    def apply_to_words(corrupt: Corruption, rate: float) -> Corruption:
        return lambda line: " ".join(
            corrupt(word) if rng.random() < rate else word for word in line.split(" ")
        )

    def randomize_case(word: str) -> str:
        return "".join(upper(letter) if rng.random() < 0.3 else letter for letter in word)

    styles: list[Corruption] = [str, str, lower, lower, lower, upper]
    styles += [apply_to_words(capitalize, rate) for rate in (0.1, 0.2, 0.9)]
    styles += [apply_to_words(upper, 0.1), apply_to_words(randomize_case, 0.1)]
    for sentence in _shuffle_sentences(corpora.held_out, rng)[:sentence_count]:
        yield _corrupt_sentence(sentence, rng.choice(styles))


def has_turkish_letters(line: str) -> bool:
    """Whether `line` has i, and non-ASCII letters at about the rate of correctly spelled text."""
    return sum(map(line.count, "çğışöü")) > _MIN_TURKISH_LETTER_FRACTION * len(line) and "i" in line


def _sample_style(styles: list[tuple[Corruption, float]], rng: random.Random) -> Corruption:
    return rng.choices([corrupt for corrupt, _ in styles], [weight for _, weight in styles])[0]


def _shuffle_sentences(lines: list[str], rng: random.Random) -> list[str]:
    sentences = [sentence for line in lines for sentence in _SENTENCE_BOUNDARY_PATTERN.split(line)]
    rng.shuffle(sentences)
    return sentences


def _is_unreliable(gold: str, is_word: WordPredicate, is_edited: bool) -> bool:
    """Edited text has typos, and otherwise correct informal text has attached clitics."""
    words = _WORD_PATTERN.findall(gold)
    if is_edited:
        return any(word.islower() and not is_word(word) for word in words)
    return any(any(find_trailing_clitics(fold(lower(word)))) for word in words)


def _corrupt_sentence(sentence: str, corrupt: Corruption) -> list[GoldPair]:
    """GoldPair the corrupted tokens with the originals. If the token count changes, use the originals."""
    sources, targets = corrupt(sentence).split(" "), sentence.split(" ")
    return list(map(GoldPair, sources if len(sources) == len(targets) else targets, targets, strict=True))


def _remove_spaces(pairs: list[GoldPair], clitic_rate: float, rng: random.Random) -> list[GoldPair]:
    result = pairs[:1]
    for pair in pairs[1:]:
        previous = result[-1]
        rate = clitic_rate if pair.gold.rstrip(".,?!") in CLITICS else _SPACING_ERROR_RATE
        if previous.raw.isalpha() and previous.gold and pair.gold.islower() and rng.random() < rate:
            result[-1] = GoldPair(previous.raw + pair.raw, f"{previous.gold} {pair.gold}")
        else:
            result.append(pair)
    return result


def _insert_spaces(pairs: list[GoldPair], rng: random.Random) -> list[GoldPair]:
    result = []
    for raw, gold, token_count in pairs:
        if len(raw) > 5 and raw.isalpha() and gold.isalpha() and rng.random() < _SPACING_ERROR_RATE:
            offset = rng.randrange(2, len(raw) - 1)
            raw, token_count = f"{raw[:offset]} {raw[offset:]}", 2
        result.append(GoldPair(raw, gold, token_count))
    return result
