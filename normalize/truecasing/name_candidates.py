"""Generates the spellings of a word as a proper noun (Eren, Eren'e, TL, YouTube), with their features.

The feature names are keys of the model's `names.json`. In them, "cut" refers to a candidate that inserts an
apostrophe, and "whole" to the word before that split.
"""

from collections.abc import Callable
from typing import NamedTuple

from tnorm.normalize.decoding.style_features import compute_style_features
from tnorm.normalize.document.boundaries import END, get_separator_boundary
from tnorm.normalize.document.hypothesis import Hypothesis
from tnorm.normalize.language_model.bigram import BigramModel
from tnorm.normalize.language_model.vocabulary import Vocabulary, VocabularyEntry
from tnorm.normalize.morphology.analyzer import PROPER_NOUN_POS
from tnorm.normalize.morphology.suffixes import agrees_with_name, parse_suffixes
from tnorm.normalize.ranking import flags
from tnorm.normalize.ranking.linear_model import Features, get_vocabulary_status
from tnorm.normalize.tokenization.unicode_normalization import partition_at_apostrophe
from tnorm.normalize.util.cache import BoundedCache
from tnorm.variants.casing import CaseShape, capitalize, lower
from tnorm.variants.orthography import fold

# Thresholds on `name_log_odds`. Below the first, a word's prefix is not proposed as a name. Below the second,
# a lower-case word is not proposed as a name. Below the third, it is not split into a name and suffixes.
_MIN_PREFIX_LOG_ODDS, _MIN_NAME_LOG_ODDS, _MIN_SPLIT_LOG_ODDS = -2.0, -3.0, -3.5
# A name's final stop is voiced before a vowel in speech, but not in writing: Ahmede -> Ahmet'e.
_DEVOICED_CONSONANTS = {"ğ": "k", "d": "t", "b": "p", "c": "ç"}
_STYLE_FEATURE_NAMES = ("informal", "foreign", "formal", "chatty", "lacks şğ", "sentence")


class ProperNounCandidate(NamedTuple):
    output: str
    features: Features


class ProperNounCandidateGenerator:
    def __init__(
        self, vocabulary: Vocabulary, bigram_model: BigramModel, is_suffix_sequence: Callable[[str], bool]
    ) -> None:
        self._vocabulary, self._bigram_model = vocabulary, bigram_model
        self._is_suffix_sequence = is_suffix_sequence
        self._split_candidates = BoundedCache(self._generate_split_candidates, 20_000)

    def generate_candidates(
        self, hypotheses: list[Hypothesis], segments: list[str], sentence_starts: set[int]
    ) -> list[list[ProperNounCandidate]]:
        """Return the candidates of each token. Title case is no evidence at `sentence_starts`."""
        if not hypotheses:
            return []
        entries = [
            self._vocabulary.get_entry(hypothesis.text.partition(" ")[0])
            if hypothesis.kind == "word"
            else None
            for hypothesis in hypotheses
        ]
        inner_shapes = [
            hypothesis.shape
            for index, hypothesis in enumerate(hypotheses)
            if hypothesis.kind == "word" and index not in sentence_starts
        ]
        style = dict(zip(flags.STYLE_FEATURES, compute_style_features(hypotheses, segments)[1:], strict=True))
        line_features = {name: style[name] for name in _STYLE_FEATURE_NAMES}

        results: list[list[ProperNounCandidate]] = [[] for _ in hypotheses]
        for index, (hypothesis, entry) in enumerate(zip(hypotheses, entries, strict=True)):
            if not entry or "_" in hypothesis.text:
                continue
            if not (candidates := self._generate_word_candidates(hypothesis, entry)):
                continue
            context = line_features | self._extract_neighbor_features(
                hypotheses, segments, entries, index, sentence_starts
            )
            shape, starts_sentence = CaseShape(hypothesis.shape), index in sentence_starts
            if shape == CaseShape.TITLE and starts_sentence:
                shape = CaseShape.LOWER
            if shape:
                same_shape_count = inner_shapes.count(shape) - (not starts_sentence)
                context["others alike"] = same_shape_count / (len(inner_shapes) + 1)
            follows_word = index and segments[2 * index] == " " and entries[index - 1]
            for output, word_features in candidates:
                features = word_features | context
                if follows_word:
                    features |= self._extract_head_features(hypotheses[index - 1].text, output, context)
                results[index].append(ProperNounCandidate(output, _conjoin_with_shape(features, shape)))
        return results

    def _generate_word_candidates(
        self, hypothesis: Hypothesis, entry: VocabularyEntry
    ) -> list[ProperNounCandidate]:
        """Return the candidates with their context-free features. Only the first word can be a name."""
        word, space, remaining_words = hypothesis.text.partition(" ")
        head, apostrophe, tail = partition_at_apostrophe(hypothesis.output)
        if apostrophe:
            name = word[: len(head)]
            name_entry = self._vocabulary.get_entry(name)
            output = _format_name(head, hypothesis.shape, name_entry) + apostrophe + lower(tail)
            return [ProperNounCandidate(output, _extract_word_features(name, name_entry) | {"apostrophe": 1})]
        if (
            not hypothesis.shape
            and entry.attested
            and entry.pos
            and entry.name_log_odds < _MIN_SPLIT_LOG_ODDS
        ):
            return []
        candidates = list(self._split_candidates[word])
        if hypothesis.shape or not entry.pos or _get_max_name_log_odds(entry) >= _MIN_NAME_LOG_ODDS:
            features = _extract_word_features(word, entry) | {
                "foreign": bool(hypothesis.flags & flags.FOREIGN)
            }
            output = _format_name(head.partition(" ")[0], hypothesis.shape, entry)
            candidates.append(ProperNounCandidate(output, features))
        return [
            ProperNounCandidate(output + space + remaining_words, features) for output, features in candidates
        ]

    def _generate_split_candidates(self, word: str) -> list[ProperNounCandidate]:
        """Return a candidate for each split of `word` into a possible name and suffixes."""
        vocabulary, candidates = self._vocabulary, []
        entry = vocabulary.get_entry(word)
        name_stem_lengths = {
            len(analysis.stem.surface)
            for analysis in vocabulary.analyzer.analyze_word(word)
            if analysis.stem.pos in PROPER_NOUN_POS
        }
        for offset in range(2, len(word)):
            prefix, tail = word[:offset], word[offset:]
            if offset not in name_stem_lengths and not (
                self._is_suffix_sequence(tail) and parse_suffixes(tail)
            ):
                continue
            devoiced_prefix = prefix[:-1] + _DEVOICED_CONSONANTS.get(prefix[-1], prefix[-1])
            for name in dict.fromkeys([prefix, devoiced_prefix]):
                name_entry = vocabulary.get_attested_entry(name) or vocabulary.unknown_entry
                is_attested_split = name == prefix and entry.cased_form.find("'") == offset
                is_analyzed_split = name == prefix and offset in name_stem_lengths
                may_be_name = name_entry.attested and (
                    _get_max_name_log_odds(name_entry) > _MIN_PREFIX_LOG_ODDS or not name_entry.pos
                )
                if not (is_attested_split or is_analyzed_split or may_be_name):
                    continue
                features = {
                    **_extract_word_features(name, name_entry),
                    **_extract_split_features(name, tail, name_entry, entry),
                    "usual": is_attested_split,
                    "usual odds": is_attested_split * entry.name_log_odds / 3,
                    "parsed": is_analyzed_split,
                    "softened": name != prefix,
                }
                cased_name = _format_name(name, CaseShape.LOWER, name_entry)
                output = entry.cased_form if is_attested_split else f"{cased_name}'{tail}"
                features = {f"cut {feature}": value for feature, value in features.items()}
                candidates.append(ProperNounCandidate(output, features))
        return candidates

    def _extract_neighbor_features(
        self,
        hypotheses: list[Hypothesis],
        segments: list[str],
        entries: list[VocabularyEntry | None],
        index: int,
        sentence_starts: set[int],
    ) -> Features:
        """`entries` has `None` for each token that is not a word."""
        left_separator, right_separator = segments[2 * index], segments[2 * index + 2]
        features: Features = {
            "after mark": get_separator_boundary(left_separator) == END or not entries[index - 1]
        }
        for side, neighbor_index, separator in (
            ("left", index - 1, left_separator),
            ("right", index + 1, right_separator),
        ):
            if (
                separator == " "
                and 0 <= neighbor_index < len(hypotheses)
                and (entry := entries[neighbor_index])
            ):
                neighbor = hypotheses[neighbor_index]
                is_title = neighbor.shape == CaseShape.TITLE and neighbor_index not in sentence_starts
                features[f"{side} name"] = entry.name_log_odds > 0 or not entry.pos
                features[f"{side} sure name"] = entry.pos == "Prop" and entry.name_log_odds > 2
                features[f"{side} foreign"] = bool(neighbor.flags & flags.FOREIGN)
                features[f"{side} title"] = is_title
                features[f"{side}={neighbor.text}"] = 1
                first, second = sorted((index, neighbor_index))
                features |= self._extract_bigram_features(
                    hypotheses[first].text, hypotheses[second].text, side
                )
        return features

    def _extract_head_features(self, previous_text: str, output: str, context: Features) -> Features:
        """Return the features of the previous word with the name before the apostrophe: Nazım Hikmet'in."""
        head, apostrophe, _ = partition_at_apostrophe(output)
        if not apostrophe:
            return {}
        previous_type = "a name" if context["left name"] or context["left title"] else "a word"
        return self._extract_bigram_features(previous_text, lower(head), "head") | {
            "cut after a name": context["left name"],
            "cut after a sure name": context["left sure name"],
            "cut after a title": context["left title"],
            f"cut after {previous_type}={lower(head)}": 1,
        }

    def _extract_bigram_features(self, first_text: str, second_text: str, prefix: str) -> Features:
        words = first_text.rpartition(" ")[2], second_text.partition(" ")[0]
        fraction = self._bigram_model.compute_capitalized_fraction(*words)
        return {} if fraction is None else {f"{prefix} pair": 1, f"{prefix} pair capitalised": fraction}


def _get_max_name_log_odds(entry: VocabularyEntry) -> float:
    return max(entry.name_log_odds, entry.informal_name_log_odds)


def _format_name(word: str, shape: int, entry: VocabularyEntry) -> str:
    """Return the name as edited text spells it. An unknown word keeps the capitals that it was typed with."""
    if entry.cased_form and "'" not in entry.cased_form and (entry.name_log_odds > 0 or entry.pos == "Prop"):
        return entry.cased_form
    return capitalize(lower(word)) if not shape or (entry.pos and entry.attested) else word


def _conjoin_with_shape(features: Features, shape: CaseShape) -> Features:
    """Drop zero features, and add a `shape`-specific copy of each one that is not lexicalized with `=`."""
    general = {f"case {name}": value for name, value in features.items() if value}
    suffix = f" {shape.name}"
    return general | {name + suffix: value for name, value in general.items() if "=" not in name}


def _get_word_category(entry: VocabularyEntry) -> str:
    return "verb" if entry.pos == "Verb" else get_vocabulary_status(entry)


def _extract_word_features(word: str, entry: VocabularyEntry) -> Features:
    category = _get_word_category(entry)
    return {
        "": 1,
        category: 1,
        f"{category} odds": entry.name_log_odds / 3,
        f"{category} casual odds": entry.informal_name_log_odds / 3,
        f"{category} logp": entry.logp / 3 + 4,
        "odds": entry.name_log_odds / 3,
        "casual odds": entry.informal_name_log_odds / 3,
        "likely": entry.name_log_odds > 0,
        "sure": entry.name_log_odds > 2.5,
        "casually likely": entry.informal_name_log_odds > -0.5,
        "edited": entry.formal_log_ratio,
        "english": entry.english_log_count / 3,
        "takes an apostrophe": "'" in entry.cased_form and entry.name_log_odds > 0,
        f"{min(len(word), 5)} long": 1,
        "initials": entry.cased_form.isupper(),
        f"={word}": 1,
    }


def _extract_split_features(
    name: str, tail: str, name_entry: VocabularyEntry, word_entry: VocabularyEntry
) -> Features:
    """A word that is more frequent than `name`, or rarely capitalized, is unlikely to be a form of `name`."""
    return {
        f"whole {_get_word_category(word_entry)}": 1,
        "whole odds": word_entry.attested * word_entry.name_log_odds / 3,
        "whole casual odds": word_entry.attested * word_entry.informal_name_log_odds / 3,
        "whole lead": (word_entry.logp - name_entry.logp) / 3 + 1,
        "other root": word_entry.root not in ("", name),
        "longer root": len(word_entry.root) > len(name),
        "in harmony": agrees_with_name(name, tail),
        "one letter": len(tail) == 1,
        f"tail={fold(tail)}": 1,
        f"suffix {(parse_suffixes(tail) or ['unknown'])[0]}": 1,
    }
