"""Measures normalization accuracy. `python -m benchmarks.repair --data DIRECTORY` prints Markdown tables."""

import csv
import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, chain
from math import exp
from pathlib import Path
from statistics import fmean
from typing import Annotated

import typer

from tnorm.classify.labelled import read_labelled
from tnorm.normalize import Normalizer, analyze, data_version, normalize
from tnorm.normalize.files import read_lines
from tnorm.normalize.scoring import GoldPair, get_source_text, read_gold, score
from tnorm.normalize.tokenization.tokenizer import NEGATION_SUFFIX
from tnorm.variants import variants
from tnorm.variants.casing import lower
from tnorm.variants.generator import generate_keyboard_typos

type GoldMessages = list[list[GoldPair]]
type Metrics = Iterator[tuple[str, str]]
"""Pairs of (description, formatted value)."""

_TWEET_DATASETS = ("turkishtweets", "multilexnorm")
_CONFIDENCE_BIN_LIMITS = (0.6, 0.8, 0.9, 0.97, 1.0)


def read_test_set(data_directory: Path, name: str) -> GoldMessages:
    return read_gold(data_directory / "gold" / f"{name}.test.norm")


def measure_accuracy(data_directory: Path) -> Metrics:
    truecase, lemmatize = Normalizer(case="restore"), Normalizer(roots=True)
    tweets, multilexnorm = (score(read_test_set(data_directory, name), truecase) for name in _TWEET_DATASETS)
    clean, folded = (score(read_test_set(data_directory, name), normalize) for name in ("clean", "ascii"))
    roots = score(
        read_test_set(data_directory, "roots"), lambda line: lemmatize(line).replace(NEGATION_SUFFIX, "")
    )
    yield "Turki$hTweets, caseless ERR, `--case restore`", f"{tweets.caseless.err}"
    yield "MultiLexNorm, cased ERR, `--case restore`", f"{multilexnorm.cased.err}"
    yield "Edited text, words changed", f"{clean.cased.right_words_broken}%"
    yield "The same without diacritics, word accuracy", f"{folded.cased.word_accuracy}%"
    yield "Roots, caseless word accuracy", f"{roots.caseless.word_accuracy}%"


def measure_isolated_typos(path: Path) -> Metrics:
    rows = list(csv.DictReader(read_lines(path)))
    accuracy = fmean(normalize(row["input"]) == row["gold"] for row in rows if row["gold"])
    unchanged_rate = fmean(normalize(row["input"]) == row["input"] for row in rows if not row["gold"])
    yield "Synthetic typos in single words, top-1 accuracy", f"{accuracy:.1%}"
    yield "Foreign and random strings of that file, unchanged", f"{unchanged_rate:.1%}"


def measure_typos_in_context(messages: GoldMessages) -> Metrics:
    """Measure the recall that is lost to the penalty on edits in formal text."""
    rng, is_corrected = random.Random(0), []
    for words in ([pair.gold for pair in message] for message in messages):
        indices = [
            index for index, word in enumerate(words) if len(word) > 4 and word.isalpha() and word.islower()
        ]
        if indices:
            index = rng.choice(indices)
            typos, costs = zip(*generate_keyboard_typos(words[index]), strict=True)
            [typo] = rng.choices(typos, [exp(-cost) for cost in costs])
            output = normalize(" ".join([*words[:index], typo, *words[index + 1 :]]))
            is_corrected.append(words[index] in output.split())
    yield "One keyboard typo in each sentence of the edited text, corrected", f"{fmean(is_corrected):.1%}"


def measure_idempotence(texts: list[str]) -> Metrics:
    normalizer = Normalizer()
    outputs = list(normalizer.many(texts))
    edit_counts = [len(normalizer.explain(output).edits) for output in outputs]
    word_rate = sum(edit_counts) / sum(len(output.split()) for output in outputs)
    yield "Changed by a second pass: words; lines", f"{word_rate:.2%}; {fmean(map(bool, edit_counts)):.1%}"


def measure_variant_coverage(messages: GoldMessages) -> Metrics:
    pairs = [(lower(pair.raw), lower(pair.gold)) for message in messages for pair in message]
    misspellings = [(raw, gold) for raw, gold in pairs if raw != gold and raw.isalpha() and gold.isalpha()]
    is_covered = {(raw, gold): raw in variants(gold) for raw, gold in set(misspellings)}
    token_coverage, type_coverage = (
        fmean(is_covered[pair] for pair in misspellings),
        fmean(is_covered.values()),
    )
    description = "Real one-word misspellings among the top 100 variants: tokens; types"
    yield description, f"{token_coverage:.1%}; {type_coverage:.1%}"


def measure_variant_recovery(word_list_path: Path) -> Metrics:
    listed_words = (line.partition("\t")[0] for line in read_lines(word_list_path))
    words = [
        word
        for word in listed_words
        if len(word) >= 6 and analyze(word).pos not in ("", "Prop") and normalize(word) == word
    ][:500]
    rates = [sum(normalize(variant) == word for variant in variants(word, 20)) / 20 for word in words]
    yield "Top 20 variants of 500 common words of six letters or more, recovered", f"{fmean(rates):.1%}"
    yield "Those words with at least 18 of 20", f"{fmean(rate >= 0.9 for rate in rates):.1%}"


def evaluate_edits(messages: GoldMessages) -> Iterator[tuple[float, bool]]:
    """Yield (confidence, is_correct) for each edit of a whole gold token, ignoring case and apostrophes."""
    normalizer = Normalizer()
    for message in messages:
        offsets = accumulate((len(pair.raw) + 1 for pair in message), initial=0)
        gold_tokens = {(offset, pair.raw): pair.gold for offset, pair in zip(offsets, message, strict=False)}
        for edit in normalizer.explain(get_source_text(message)).edits:
            if gold := gold_tokens.get((edit.start, edit.before)):
                yield edit.confidence, lower(gold).replace("'", "") == lower(edit.after).replace("'", "")


def print_calibration(messages: GoldMessages) -> None:
    bins = defaultdict(list)
    for confidence, is_correct in evaluate_edits(messages):
        limit = next(limit for limit in _CONFIDENCE_BIN_LIMITS if confidence <= limit)
        bins[limit].append((confidence, is_correct))
    print("\n| Confidence up to | Edits | Mean confidence | Accuracy |\n|---|---|---|---|")
    total_error = 0.0
    for limit, edits in sorted(bins.items()):
        mean_confidence, accuracy = (fmean(column) for column in zip(*edits, strict=True))
        total_error += len(edits) * abs(mean_confidence - accuracy)
        print(f"| {limit} | {len(edits)} | {mean_confidence:.3f} | {accuracy:.3f} |")
    print(f"\nExpected calibration error: {total_error / sum(map(len, bins.values())):.3f}.")


def main(data_directory: Annotated[Path, typer.Option("--data", exists=True, file_okay=False)]) -> None:
    tweets = [message for name in _TWEET_DATASETS for message in read_test_set(data_directory, name)]
    reviews = [example.text for example in read_labelled(sorted(data_directory.glob("sentiment/*.test.*")))]
    print(f"| Model {data_version()} | |\n|---|---|")
    for description, value in chain(
        measure_accuracy(data_directory),
        measure_isolated_typos(data_directory / "gold/typos.test.csv"),
        measure_typos_in_context(read_test_set(data_directory, "clean")),
        measure_idempotence(reviews),
        measure_variant_coverage(tweets),
        measure_variant_recovery(data_directory / "words/subtitles.tsv.gz"),
    ):
        print(f"| {description} | {value} |")
    print_calibration(tweets)


if __name__ == "__main__":
    typer.run(main)
