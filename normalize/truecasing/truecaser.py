"""Restores standard case: capitalizes sentences and names, and converts all other words to lower case."""

from collections.abc import Mapping
from math import exp

from tnorm.normalize.document.hypothesis import Hypothesis
from tnorm.normalize.ranking import flags
from tnorm.normalize.ranking.linear_model import compute_linear_score
from tnorm.normalize.tokenization.unicode_normalization import CONSONANT_RUN_PATTERN, LAUGHTER_PATTERN
from tnorm.normalize.truecasing.name_candidates import ProperNounCandidate, ProperNounCandidateGenerator
from tnorm.normalize.truecasing.sentence_boundaries import find_sentence_starts
from tnorm.variants.casing import CaseShape, capitalize, lower, lower_english


def get_lowercase_output(hypothesis: Hypothesis) -> str:
    """Convert a word to lower case by the rules of its language. Other tokens are unchanged."""
    if hypothesis.kind != "word" or not hypothesis.shape:
        return hypothesis.output
    return lower_english(hypothesis.output) if hypothesis.flags & flags.FOREIGN else lower(hypothesis.output)


class Truecaser:
    def __init__(self, weights: Mapping[str, float], name_generator: ProperNounCandidateGenerator) -> None:
        self._weights, self._name_generator = weights, name_generator

    def truecase_tokens(
        self, hypotheses: list[Hypothesis], segments: list[str], starts_sentence: bool
    ) -> list[tuple[str, float]]:
        """Return (output, probability) for each token. `starts_sentence` applies to the first token."""
        sentence_starts = find_sentence_starts(hypotheses, segments, starts_sentence)
        candidates = self._name_generator.generate_candidates(hypotheses, segments, sentence_starts)
        results = []
        for index, hypothesis in enumerate(hypotheses):
            if hypothesis.user_entry and not hypothesis.user_entry.islower():
                results.append((_format_user_name(hypothesis), 1.0))
            elif _is_gibberish(hypothesis):
                results.append((hypothesis.output, 1.0))
            else:
                results.append(self._select_output(hypothesis, candidates[index], index in sentence_starts))
        return results

    def _select_output(
        self, hypothesis: Hypothesis, candidates: list[ProperNounCandidate], starts_sentence: bool
    ) -> tuple[str, float]:
        """Take the softmax over `candidates` and the spelling as a regular word, whose score is 0."""
        regular_form = get_lowercase_output(hypothesis)
        if starts_sentence:
            regular_form = (
                hypothesis.output if hypothesis.shape == CaseShape.TITLE else capitalize(regular_form)
            )
        odds = {regular_form: 1.0}
        for output, features in candidates:
            odds[output] = odds.get(output, 0) + exp(compute_linear_score(self._weights, features))
        best_output = max(odds, key=odds.__getitem__)
        return best_output, odds[best_output] / sum(odds.values())


def _is_gibberish(hypothesis: Hypothesis) -> bool:
    """Whether it is laughter or random keystrokes, which keep their case."""
    text, is_unknown = hypothesis.text, hypothesis.flags & flags.UNKNOWN
    return bool(is_unknown and (LAUGHTER_PATTERN.fullmatch(text) or CONSONANT_RUN_PATTERN.search(text)))


def _format_user_name(hypothesis: Hypothesis) -> str:
    """Return the name as the user spelled it, with any suffixes after an apostrophe."""
    name = hypothesis.user_entry
    suffixes = hypothesis.text[len(name) :]
    return f"{name}'{suffixes}" if suffixes else name
