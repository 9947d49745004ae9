"""Fits the weights that tell look-alike words apart, by hiding each one in the corpora."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import softmax

from tnorm.normalize.candidates.clitics import CLITICS
from tnorm.normalize.document.boundaries import END
from tnorm.normalize.language_model.confusion_sets import (
    REACH,
    SLOTS,
    STEPS,
    clues,
    parts_as_answer,
    parts_as_clue,
    slots,
)
from tnorm.normalize.language_model.vocabulary import VocabularyEntry
from tnorm.normalize.util.trie_table import replace_file
from tnorm.variants.orthography import fold, remove_circumflex
from training.datasets.encoded_corpus import EncodedCorpus

_MOST_RIVALS = 3
# A rival that the corpora lack is taken to have been seen this often.
_UNSEEN = 0.3
# An answer this many times commoner than its rivals together is thinned out, and the rest weigh more.
_LOPSIDED = 8
_ROUNDS, _BATCH, _RATE, _DAMPING = 2, 4096, 0.2, 1.0
# Smaller weights, in steps, are stored as zero, which halves the file.
_NEGLIGIBLE = 2.0


def fit_clues(
    model_directory: Path, streams: Sequence[EncodedCorpus], entries: Mapping[str, VocabularyEntry]
) -> None:
    texts, items = _with_clitics_attached(streams)
    counts = np.bincount(items[:, 1], minlength=len(texts))
    rivals, priors, texts = _rivals(texts, counts, entries)
    chance = np.random.default_rng(0)
    kept = np.minimum(1, _LOPSIDED * np.exp(priors[:, 1:]).sum(1) / counts.clip(_UNSEEN))
    places = np.flatnonzero(chance.random(len(items)) < kept[items[:, 1]])
    places = places[(places >= REACH) & (places < len(items) - REACH - 1)]
    # Thinning an answer out lowers its prior by as much.
    priors = priors + np.log(np.where(kept > 0, kept, 1))[rivals.clip(0, len(kept) - 1)] * (
        rivals < len(kept)
    )
    as_clue, as_answer = (np.array(list(map(parts, texts))) for parts in (parts_as_clue, parts_as_answer))
    weights, squares = np.zeros(SLOTS), np.full(SLOTS, _DAMPING)
    for _ in range(_ROUNDS):
        for batch in np.array_split(chance.permutation(places), len(places) // _BATCH + 1):
            answers = items[batch, 1]
            last = batch + (answers != items[batch, 0])
            before, after = (_side(items[:, 0], at, step, as_clue) for at, step in ((batch, -1), (last, 1)))
            found = np.array(slots(tuple(as_answer[rivals[answers]].T), clues(before, after)))
            errors = softmax(weights[found].sum(0) + priors[answers].T, axis=0)
            errors[0] -= 1
            touched, where = np.unique(found, return_inverse=True)
            slopes = np.bincount(where.ravel(), np.broadcast_to(errors, found.shape).ravel())
            squares[touched] += slopes**2
            weights[touched] -= _RATE * slopes / np.sqrt(squares[touched])
    steps = np.where(abs(weights * STEPS) < _NEGLIGIBLE, 0, np.round(weights * STEPS))
    replace_file(model_directory / "clues.bin", steps.clip(-127, 127).astype("i1").tobytes())


def _with_clitics_attached(streams: Sequence[EncodedCorpus]) -> tuple[list[str], Any]:
    """Numbered texts, and for each token its own number and that of the answer which starts there.

    The two differ before a clitic, where the answer is both words. Number 0 is the end of a sentence.
    """
    numbers = {END: 0}
    words = np.concatenate(
        [np.array([numbers.setdefault(word, len(numbers)) for word in s.words])[s.token_ids] for s in streams]
    )
    texts, answers = list(numbers), words.copy()
    is_clitic = np.array([text in CLITICS for text in texts])
    for at in np.flatnonzero(is_clitic[words[1:]]):
        if texts[words[at]].isalpha():
            answers[at] = numbers.setdefault(f"{texts[words[at]]} {texts[words[at + 1]]}", len(numbers))
    return list(numbers), np.stack([words, answers], axis=1)


def _rivals(
    texts: list[str], counts: Any, entries: Mapping[str, VocabularyEntry]
) -> tuple[Any, Any, list[str]]:
    """For each text: itself and those typed alike, with -1 for none, and their log counts."""
    numbers = {text: number for number, text in enumerate(texts)}
    seen = defaultdict(
        lambda: _UNSEEN, {text: max(_UNSEEN, n) for text, n in zip(texts, counts, strict=True)}
    )
    alike = defaultdict(list)
    for text in dict.fromkeys([*texts, *entries]):
        entry = entries.get(text.partition(" ")[0])
        if entry and entry.pos and remove_circumflex(text) == text:
            alike[fold(text).replace(" ", "")].append(text)
    rivals, priors = np.full((len(texts), _MOST_RIVALS), -1), np.full((len(texts), _MOST_RIVALS), -np.inf)
    for group in alike.values():
        group.sort(key=lambda text: -seen[text])
        for text in [text for text in group if numbers.get(text, len(texts)) < len(texts)]:
            row = [text, *(other for other in group if other != text)][:_MOST_RIVALS]
            rivals[numbers[text], : len(row)] = [numbers.setdefault(other, len(numbers)) for other in row]
            priors[numbers[text], : len(row)] = np.log([seen[other] for other in row])
    return rivals, priors, list(numbers)


def _side(words: Any, places: Any, step: int, as_clue: Any) -> list[Any]:
    """The words outwards from each place. The end of a sentence hides what lies beyond."""
    found = np.array([words[places + step * distance] for distance in range(1, REACH + 1)])
    return [tuple(as_clue[row].T) for row in found * np.minimum.accumulate(found > 0)]
