"""Chooses among a token's rivals by the writer's habits in the line and by the words on either side."""

from collections.abc import Sequence
from functools import cache
from math import exp, sumprod

from tnorm.normalize.candidates.clitics import QUESTION_PARTICLES
from tnorm.normalize.decoding.agreement import PRONOUNS, SUBJECTS, Agreement, is_surely_subject
from tnorm.normalize.decoding.particle_rules import harmonize_question
from tnorm.normalize.decoding.style_features import (
    CAPITAL,
    INITIALS,
    PLAIN,
    StyleInteractionWeights,
    append_formality_features,
    compute_style_features,
    get_casing_context,
)
from tnorm.normalize.document.boundaries import (
    COMMA,
    END,
    NUMBER,
    START,
    get_separator_boundary,
    get_token_boundary,
)
from tnorm.normalize.document.hypothesis import Hypothesis
from tnorm.normalize.language_model.bigram import BigramTerm
from tnorm.normalize.language_model.confusion_sets import REACH
from tnorm.normalize.language_model.vocabulary import compute_capitalization_logp
from tnorm.normalize.model_loader import Model
from tnorm.normalize.ranking.flags import (
    GUESS,
    INFORMAL,
    NAME,
    SPLIT,
    UNKNOWN,
)

EVIDENCE = (
    *(f"{side} {level}" for side in ("left", "right") for level in ("group", "root", "word")),
    "clues",
)
# Neighbours seldom move a score by more than this, so a wider lead is not put to them. They have more to say
# where the writer has no Turkish letters.
_DECIDED, _DECIDED_IF_PLAIN = 2.8, 4.0
# Careful writers glue this de too, so a predicate that agrees outweighs the caution in their lines.
_SURE_SUBJECT = 1.5
_OTHER_LETTERS = GUESS | INFORMAL | SPLIT | UNKNOWN
_BEYOND = [END] * REACH

CandidateScores = dict[int, tuple[list[float], float]]
"""For each token with rivals, by its place in the line: all their scores, and the chosen one's."""
NO_ALTERNATIVES = ([0.0], 0.0)


class ContextDecoder:
    def __init__(self, model: Model) -> None:
        self._model, self._pairs, self._vocabulary = model, model.bigram_model, model.vocabulary
        self._weights = weights = model.ranker.weights
        self._trust = [weights.get(name, 0.0) for name in EVIDENCE]
        marks = {name: self._pairs.create_boundary_term(name) for name in (START, END, COMMA, NUMBER)}
        self._before, self._after = marks | {END: marks[START]}, marks
        self._leaning = cache(StyleInteractionWeights(weights))
        self.agreement = Agreement(model.vocabulary)

    def select_hypotheses(
        self, hypotheses: list[Hypothesis], parts: list[str], places: list[int]
    ) -> CandidateScores:
        """Put the best rival in the place of each reading that has some."""
        odds: CandidateScores = {}
        close = []
        habits: list[float] = []
        leaning = self._leaning
        for at in places:
            if rivals := (hypothesis := hypotheses[at]).alternatives:
                habits = habits or append_formality_features(compute_style_features(hypotheses, parts))
                place = hypothesis.shape and get_casing_context(hypotheses, parts, at)
                scores = [
                    r.score + sumprod(leaning(r.flags, place), habits) if r.flags else r.score for r in rivals
                ]
                if place in CAPITAL:
                    trust = self._weights.get(CAPITAL[place], 0.0)
                    scores = [s + trust * self.capital(r, place) for r, s in zip(rivals, scores, strict=True)]
                if hypothesis.text in PRONOUNS:
                    found = self.agreement(hypotheses, parts, at)
                    lead = self._weights.get(found, 0.0)
                    lead += _SURE_SUBJECT * is_surely_subject(found, hypotheses, at)
                    scores = [s + lead * (r.text in SUBJECTS) for r, s in zip(rivals, scores, strict=True)]
                ranked = sorted(scores)
                best, second = ranked[-1], ranked[-2]
                hypotheses[at], odds[at] = rivals[scores.index(best)], (scores, best)
                floor = best - (_DECIDED_IF_PLAIN if habits[PLAIN] else _DECIDED)
                if second > floor and len(hypotheses) > 1 and not _follows_by_rule(hypotheses, parts, at):
                    close.append((at, rivals, scores, floor))
        for at, rivals, scores, floor in close:
            hopeful = [rival for rival, score in zip(rivals, scores, strict=True) if score > floor]
            rows = iter(self.evidence(hypotheses, parts, at, hopeful))
            scores = [s + sumprod(next(rows), self._trust) if s > floor else s - _DECIDED for s in scores]
            best = max(scores)
            hypotheses[at], odds[at] = rivals[scores.index(best)], (scores, best)
        for at in places:
            if hypotheses[at].text in QUESTION_PARTICLES and at and parts[2 * at] == " ":
                hypotheses[at - 1 : at + 1] = harmonize_question(
                    hypotheses[at - 1], hypotheses[at], self._vocabulary
                )
                if hypotheses[at].rule == "spoken":
                    # One edit in two tokens, which a least confidence has to keep or withdraw together.
                    odds[at] = odds.get(at - 1, NO_ALTERNATIVES)
        return odds

    def capital(self, rival: Hypothesis, place: int) -> float:
        """What a capital inside a sentence says for it. The reader weighs a name before an apostrophe."""
        if not rival.source.isalpha():
            return 0.0
        return compute_capitalization_logp(
            self._vocabulary.get_entry(rival.text.partition(" ")[0]), place == INITIALS
        )

    def evidence(
        self, hypotheses: list[Hypothesis], parts: list[str], at: int, rivals: Sequence[Hypothesis]
    ) -> list[tuple[float, ...]]:
        """What the words around say for each rival, in the order of `EVIDENCE`."""
        left, right = self.get_neighbor_terms(hypotheses, parts, at)
        alike = [rival.text for rival in rivals if not rival.flags & _OTHER_LETTERS]
        clues = {}
        if len(alike) > 1:
            before, after = _marks(hypotheses, parts, at)
            sides = (
                _words(hypotheses[max(0, at - REACH) : at][::-1], before),
                _words(hypotheses[at + 1 : at + 1 + REACH], after),
            )
            clues = dict(zip(alike, self._model.confusion_set_classifier(alike, *sides), strict=True))
        affinities = self._pairs.compute_pmi_scores
        return [
            (*affinities(left, first), *affinities(last, right), clues.get(rival.text, 0.0))
            for rival in rivals
            for first, last in [rival.terms or self.terms(rival)]
        ]

    def get_neighbor_terms(
        self, hypotheses: list[Hypothesis], parts: list[str], at: int
    ) -> tuple[BigramTerm, BigramTerm]:
        before, after = _marks(hypotheses, parts, at)
        return (
            self._before[before] if before else self.terms(hypotheses[at - 1])[1],
            self._after[after] if after else self.terms(hypotheses[at + 1])[0],
        )

    def terms(self, hypothesis: Hypothesis) -> tuple[BigramTerm, BigramTerm]:
        """Those of its first and last words, which are one unless it is split."""
        if hypothesis.terms is None:
            if hypothesis.flags & UNKNOWN:
                hypothesis.terms = (self._pairs.create_term(hypothesis.text, analyze=False),) * 2
            else:
                words = hypothesis.text.split(" ")
                hypothesis.terms = self._pairs.get_term(words[0]), self._pairs.get_term(words[-1])
        return hypothesis.terms


def _follows_by_rule(hypotheses: list[Hypothesis], parts: list[str], at: int) -> bool:
    """A question particle after a Turkish word takes that word's vowel, whatever else is around."""
    if not (at and hypotheses[at].text in QUESTION_PARTICLES and parts[2 * at] == " "):
        return False
    return hypotheses[at - 1].kind == "word" and not hypotheses[at - 1].flags & (UNKNOWN | NAME)


def _marks(hypotheses: list[Hypothesis], parts: list[str], at: int) -> tuple[str, str]:
    """What stands on each side of a token, where that is no word."""
    return (
        END if at == 0 else get_separator_boundary(parts[2 * at]) or get_token_boundary(hypotheses[at - 1]),
        END
        if at + 1 == len(hypotheses)
        else get_separator_boundary(parts[2 * at + 2]) or get_token_boundary(hypotheses[at + 1]),
    )


def _words(side: list[Hypothesis], mark: str) -> list[str]:
    """As many as the clues reach."""
    texts = [hypothesis.text for hypothesis in side]
    return [*([mark, *texts] if mark == COMMA else [mark] if mark else texts), *_BEYOND][:REACH]


def compute_softmax_probability(scores: list[float], chosen: float) -> float:
    """The chosen score's probability among all."""
    return 1 / sum([exp(score - chosen) for score in scores])
