"""The ways to read two tokens as one word, and what speaks for each: mükem mel, kargo yu, Türkiye nin."""

from functools import lru_cache
from typing import NamedTuple

from tnorm.normalize.decoding.style_features import compute_style_features
from tnorm.normalize.document.hypothesis import Hypothesis
from tnorm.normalize.language_model.vocabulary import UNKNOWN_LOGP, VocabularyEntry
from tnorm.normalize.model_loader import Model
from tnorm.normalize.morphology.suffixes import agrees_with_name, parse_suffixes
from tnorm.normalize.ranking import flags
from tnorm.normalize.ranking.linear_model import Features, get_vocabulary_status
from tnorm.variants.casing import CaseShape, lower
from tnorm.variants.orthography import fold
from tnorm.variants.phonetic_keys import compute_phonetic_key

# Words that are suffixes too. Those who are unsure of the clitic type the suffixes apart as well,
# but in a line with no other fault these are words.
EITHER_WAY = frozenset(["de", "da", "ya", "la"])
# They are taken for suffixes only where that form is about this common beside the bare word, in log odds.
_USUAL_FORM = -3.5
_NAME_LIKE = flags.NAME | flags.UNKNOWN
_DOUBTFUL = _NAME_LIKE | flags.FRAGMENT | flags.ENDING
# How much likelier a word must be than its parts to be looked at, and the most that counts, in log odds.
_LEAST_GAIN, _MOST_GAIN = 1.5, 14.0
_KEPT_PAIRS = 1000


class Join(NamedTuple):
    text: str
    """It has an apostrophe if it is a name and its suffixes."""
    features: Features


class MergeFeatureExtractor:
    def __init__(self, model: Model) -> None:
        self._model = model
        # Many pairs come again: tabii ki, ben de.
        self._out_of_line = lru_cache(_KEPT_PAIRS)(self._joins)
        self.is_usual = lru_cache(_KEPT_PAIRS)(self._is_usual)

    def options(self, hypotheses: list[Hypothesis], parts: list[str], start: int) -> list[Join]:
        """For a token and the next."""
        first, second = hypotheses[start], hypotheses[start + 1]
        # A whole word beside a fragment is seldom part of it.
        is_broken = first.flags & _DOUBTFUL and second.flags & _DOUBTFUL
        if not (second.flags & flags.ENDING or is_broken) or not may_join(hypotheses, parts, start):
            return []
        return [
            Join(text, features | self._in_line(hypotheses, parts, start + 1, whole))
            for text, whole, features in self._out_of_line(first, second)
        ]

    def _joins(self, first: Hypothesis, second: Hypothesis) -> tuple[tuple[str, str, Features], ...]:
        """Each join's text, its letters if they make a known word, and what the two tokens say for it."""
        joins, vocabulary = [], self._model.vocabulary
        for text in self._wholes(first, second):
            letters = text.replace("'", "")
            whole = vocabulary.get_attested_entry(letters) if "'" in text else vocabulary.get_entry(text)
            gain = min(whole.logp - self._apart(first, second), _MOST_GAIN) if whole else 0.0
            if gain > _LEAST_GAIN or "'" in text:
                features = self._features(first, second, text, whole, gain)
                joins.append((text, letters if whole else "", features))
        return tuple(joins)

    def _is_usual(self, first: Hypothesis, second: Hypothesis) -> bool:
        """Whether the word is common enough with a suffix that may also be a word."""
        logp = self._model.vocabulary.get_attested_logp
        whole = logp(first.text + second.text)
        return whole > UNKNOWN_LOGP and whole > logp(first.text) + _USUAL_FORM

    def _wholes(self, first: Hypothesis, second: Hypothesis) -> list[str]:
        """As a word, and as a name with suffixes."""
        tail, is_ending = lower(second.source), bool(second.flags & flags.ENDING)
        if second.text in EITHER_WAY and not self.is_usual(first, second):
            return []
        is_name = first.flags & _NAME_LIKE and not first.flags & flags.GUESS and first.source.isalpha()
        names = [f"{first.text}'{tail}"] if is_ending and is_name and parse_suffixes(tail) else []
        return self._words(first, tail, is_ending and second.text not in EITHER_WAY) + names

    def _words(self, first: Hypothesis, tail: str, by_grammar: bool) -> list[str]:
        """The likeliest word with the letters of both, diacritics aside."""
        model, letters = self._model, fold(lower(first.source) + tail)
        words = [
            word
            for word in model.word_index.get_words(compute_phonetic_key(letters))
            if fold(word) == letters
        ]
        if not words and by_grammar and " " not in first.text:
            analyses = sorted(model.analyzer.analyze_folded(fold(first.text + tail)), reverse=True)
            words = [found.word for found in analyses if found.word.startswith(first.text)]
        return [word for word in words[:1] if model.vocabulary.get_entry(word).pos]

    def _in_line(self, hypotheses: list[Hypothesis], parts: list[str], last: int, whole: str) -> Features:
        """The writer's habits, and whether what follows suits the whole word better than its last part."""
        habits = zip(flags.STYLE_FEATURES, compute_style_features(hypotheses, parts)[1:], strict=True)
        features = {f"join @ {name}": value for name, value in habits if value}
        text, next_logp = hypotheses[last].text, self._model.bigram_model.compute_conditional_logp
        if last + 1 == len(hypotheses) or parts[2 * last + 2] != " ":
            features |= {"join last": 1, f"join last {text * (text in EITHER_WAY)}": 1}
        elif whole:
            following = hypotheses[last + 1].text
            features["join next"] = next_logp(whole, following) - next_logp(text, following)
        return features

    def _features(
        self, first: Hypothesis, second: Hypothesis, text: str, whole: VocabularyEntry | None, gain: float
    ) -> Features:
        head, mark, tail = text.partition("'")
        one, other = map(self._model.vocabulary.get_entry, (first.text, second.text))
        features: Features = {
            "": 1,
            f"first {get_vocabulary_status(one)}": 1,
            f"second {get_vocabulary_status(other)}": 1,
            f"first {min(len(first.source), 4)} long": 1,
            f"second {min(len(second.source), 4)} long": 1,
            "first changed": first.rule not in ("", "diacritics"),
            "first is an ending": bool(first.flags & flags.ENDING),
            "first capitalised": bool(first.shape),
            "first name": one.name_log_odds / 3,
            "first foreign": bool(first.flags & flags.FOREIGN),
            "first logp": one.logp / 3 + 4,
            "second logp": other.logp / 3 + 4,
            "english": min(one.english_log_count, other.english_log_count) / 3,
            "in harmony": bool(mark) and agrees_with_name(head, tail),
        }
        if whole:
            features |= {
                f"whole {get_vocabulary_status(whole)}": 1,
                "gain": gain / 3,
                "whole name": whole.name_log_odds > 0,
            }
        how = "name" if mark else "suffix" if second.flags & flags.ENDING else "word"
        features[f"either way {second.text}"] = second.text in EITHER_WAY
        return {f"join {how} {name}": value for name, value in features.items() if value} | {
            f"join={second.text}{mark}": 1,
            f"join={first.text} {second.text}": 1,
        }

    def _apart(self, first: Hypothesis, second: Hypothesis) -> float:
        """The log probability of the two as they stand. A guess at a fragment counts for nothing."""
        guessed = [r for r in (first, second) if r.flags & flags.TYPO or r.rule == "vowels"]
        if not guessed:
            return self._model.bigram_model.compute_phrase_logp([first.text, second.text])
        entry = self._model.vocabulary.get_entry
        return sum(UNKNOWN_LOGP if r in guessed else entry(r.text).logp for r in (first, second))


def pair_starts(hypothesis: Hypothesis, at: int) -> tuple[int, ...]:
    """Where the pairs begin that a token may belong to."""
    if hypothesis.flags & flags.FRAGMENT or len(hypothesis.source) == 1:
        return at, at - 1
    return (at - 1,) if hypothesis.flags & flags.ENDING else ()


def may_join(hypotheses: list[Hypothesis], parts: list[str], start: int) -> bool:
    if parts[2 * start + 2] != " " or parts[2 * start + 4].startswith(("-", "/")):
        return False
    first, second = hypotheses[start], hypotheses[start + 1]
    return (
        first.kind == second.kind == "word"
        and (not second.shape or second.shape + first.shape == 2 * CaseShape.UPPER)
        and "number" not in (first.rule, second.rule)
        and not (first.user_entry or second.user_entry)
        and second.source.isalpha()
    )
