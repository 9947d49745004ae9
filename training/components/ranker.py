"""Fits the weights that choose among a word's candidates."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

from tnorm.normalize.decoding.agreement import PRONOUNS, SUBJECTS
from tnorm.normalize.decoding.decoder import EVIDENCE
from tnorm.normalize.decoding.style_features import (
    CAPITAL,
    compute_style_features,
    get_casing_context,
    is_ruled_out,
)
from tnorm.normalize.document.hypothesis import Hypothesis
from tnorm.normalize.language_model.vocabulary import VocabularyEntry
from tnorm.normalize.model_loader import Model
from tnorm.normalize.pipeline import Components, Pipeline
from tnorm.normalize.ranking.features import CandidateScorer, FormStatistics
from tnorm.normalize.ranking.flags import GUESS, get_flag_indices, leaning_features
from tnorm.normalize.ranking.linear_model import Features
from tnorm.normalize.ranking.ranker import ScoredCandidate
from tnorm.normalize.tokenization.unicode_normalization import get_lookup_form
from tnorm.variants.casing import lower, lower_english
from training.common.conditional_logit import RankingInstance, fit_conditional_logit
from training.common.serialization import write_json
from training.datasets.gold_alignment import DecodedMessage, TrainingSet, decode_message
from training.datasets.word_labels import FormStatisticsTable, generate_labelled_candidates

# The noisy channel, from which the fit sets out.
START = {
    **{"logp": 1.0, "cost": -1.0, "keep unknown": -12.0, "oddness": -0.4},
    **{"has clitic": -2.0, "has run together": -7.0, "has by letters": -1.0, "letters lead": 0.5},
    **{"has labelled": -6.0, "labelled": 3.0},
    **dict.fromkeys(EVIDENCE, 0.5),
    **dict.fromkeys(CAPITAL.values(), 1.0),
}
_CHOICES_IN_TRAINING = 6
# One in so many of the questions that are already answered by a wide margin is kept, with that much more
# weight.
_EASY_LEAD, _ONE_EASY_IN = 7.0, 10


class SymbolicWeight:
    """Stands in for a weight, and keeps count of what it and those added to it are multiplied by."""

    def __init__(self, features: Features) -> None:
        self.features = features

    def __mul__(self, number: float) -> SymbolicWeight:
        return SymbolicWeight({name: value * number for name, value in self.features.items() if number})

    def __add__(self, other: SymbolicWeight) -> SymbolicWeight:
        own = self.features
        return SymbolicWeight(
            own | {name: own.get(name, 0) + value for name, value in other.features.items()}
        )

    def __radd__(self, zero: int) -> SymbolicWeight:
        return self


class FeatureTracingModel(Model):
    """Keeps the choices that the shipped model would drop, and what their scores were made of."""

    def __init__(self, model_directory: Path, usages: FormStatisticsTable) -> None:
        super().__init__(model_directory)
        self._usages, self._merits = (
            usages,
            CandidateScorer(model_directory, lambda name, _: SymbolicWeight({name: 1})),
        )
        self.features: dict[tuple[str, str], Features] = {}

    def rank_candidates(self, typed: str, use_fuzzy: bool = True) -> list[ScoredCandidate]:
        usage = self._usages.get(typed, FormStatistics())
        sure, wide = generate_labelled_candidates(self, typed, usage.label)
        weighed = self.ranker.score_candidates(typed, sure, wide, usage)
        weighed = [row for at, row in enumerate(weighed) if at < _CHOICES_IN_TRAINING or not row[0].rule]
        for choice, candidate in weighed:
            *_, score = self._merits(typed, sure[0].entry, candidate, usage)
            self.features[typed, choice.text] = score.features
        return [choice for choice, _ in weighed]


def fit_ranker(model_directory: Path, usages: FormStatisticsTable, sources: Sequence[TrainingSet]) -> None:
    model = FeatureTracingModel(model_directory, usages)
    pipeline, chance = Pipeline(Components(model, rank_candidates=model.rank_candidates)), random.Random(0)
    questions = (
        question
        for source in sources
        for message in source.messages
        for question in _spelling_questions(
            pipeline.components, model, decode_message(pipeline, message), source, chance
        )
    )
    write_json(model_directory / "weights.json", fit_conditional_logit(questions, START))


def _spelling_questions(
    components: Components,
    model: FeatureTracingModel,
    message: DecodedMessage,
    source: TrainingSet,
    chance: random.Random,
) -> Iterator[RankingInstance]:
    parts, hypotheses, odds, golds = message
    habits = compute_style_features(components.normalize_tokens(parts), parts) if hypotheses else ()
    for at, (scores, best) in odds.items():
        token, gold = parts[2 * at + 1], get_lookup_form(golds[at] or "")
        rivals, typed = components.token_cache[token].alternatives, lower(token)
        place = get_casing_context(hypotheses, parts, at)
        rivals = tuple(rival for rival in rivals if not is_ruled_out(rival.flags, place))
        texts = [rival.text for rival in rivals]
        # The capital of Instagram stands for the i that was typed.
        gold = typed if lower_english(golds[at] or "") == typed else gold
        if len(scores) < 2 or gold not in texts or any((typed, text) not in model.features for text in texts):
            continue
        if not source.is_proofread and _is_likely_typo(
            components.token_cache[token], model.vocabulary.get_entry(gold)
        ):
            continue
        is_easy = hypotheses[at].text == gold and best - sorted(scores)[-2] > _EASY_LEAD
        if is_easy and chance.randrange(_ONE_EASY_IN):
            continue
        options = []
        for rival, evidence in zip(
            rivals, components.context_decoder.evidence(hypotheses, parts, at, rivals), strict=True
        ):
            features = dict(model.features[typed, rival.text])
            for trait in get_flag_indices(rival.flags):
                leanings = zip(leaning_features(trait, place), habits, strict=True)
                features |= {name: habit for name, habit in leanings if name and habit}
            if place in CAPITAL:
                features[CAPITAL[place]] = components.context_decoder.capital(rival, place)
            if rival.text in SUBJECTS and hypotheses[at].text in PRONOUNS:
                features[components.context_decoder.agreement(hypotheses, parts, at)] = 1
            options.append(
                features | dict(zip(EVIDENCE, evidence, strict=True)) if hypotheses[1:] else features
            )
        yield RankingInstance(options, texts.index(gold), source.weight * (_ONE_EASY_IN if is_easy else 1))


def _is_likely_typo(best: Hypothesis, answer: VocabularyEntry) -> bool:
    """An answer that is no word, where a guess finds one. It would teach that typos are right."""
    return bool(best.flags & GUESS) and not (best.shape or answer.attested or answer.pos)
