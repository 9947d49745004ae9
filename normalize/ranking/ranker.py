"""Scores a word's candidates out of context, with weights that the build fits.

A score is close to the log of P(word) · P(typing | word). The word as typed competes with the rest, so a
repair has to be likelier than a rare word, a name or a foreign word would be.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from operator import itemgetter
from pathlib import Path

from tnorm.normalize.candidates.candidate import Candidate
from tnorm.normalize.candidates.constraints import apply_constraints
from tnorm.normalize.candidates.negation_constraint import find_polarity_ambiguous_candidates
from tnorm.normalize.language_model.vocabulary import VocabularyEntry
from tnorm.normalize.morphology.suffixes import is_detached_suffix
from tnorm.normalize.ranking import flags
from tnorm.normalize.ranking.features import CandidateScorer, FormStatistics
from tnorm.normalize.ranking.linear_model import Features, compute_linear_score
from tnorm.normalize.util.trie_table import read_json
from tnorm.variants.orthography import remove_circumflex

# A choice that trails the best by more than this is dropped, since context seldom makes it up.
_MARGIN, _NARROW_MARGIN, _NARROWEST_MARGIN = 5.0, 2.5, 1.0
# A capital can make up more for a name.
_CAPITAL_MARGIN = 8.0
_LOW_PRIOR_FLAGS = flags.GUESS | flags.INFORMAL
_NAME_LIKE = flags.UNKNOWN | flags.NAME | flags.FOREIGN
# oda is a word in its own right, as bende is not, and only a clear context may make it o da.
_ROOT_LEAD = 4.5
MOST_CHOICES = 4
_LOG_ENGLISH_WORDS = 14.2
# By `formal_log_ratio`: about three times commoner in edited text than in informal text, or ten times rarer.
_FORMAL, _CHATTY = 0.5, -1.5
# The log odds of a capital on a word that is seldom anything but a name.
_SURE_NAME = 2.5
# A piece of a word is short, and rare as a word of its own unless it is a case ending or ki.
_LONGEST_PIECE, _RARE_ENDING, _RARE_FRAGMENT = 8, -10.0, -13.0
# A form this short may be a name or initials, whatever it usually stands for.
_LONGEST_DOUBTFUL = 4


@dataclass(slots=True, order=True)
class ScoredCandidate:
    score: float
    text: str
    rule: str
    """Empty for the word as typed."""
    flags: int


_UNSEEN = FormStatistics()


class Ranker:
    def __init__(self, model_directory: Path, is_ending: Callable[[str], bool]) -> None:
        self.weights: dict[str, float] = read_json(model_directory / "weights.json")
        self._is_ending, self._merits = is_ending, CandidateScorer(model_directory, self.weights.get)

    def score(self, features: Features) -> float:
        return compute_linear_score(self.weights, features)

    def rank_candidates(
        self, typed: str, sure: list[Candidate], wide: list[Candidate], usage: FormStatistics = _UNSEEN
    ) -> list[ScoredCandidate]:
        """The choices that stand a chance, best first."""
        weighed = self.score_candidates(typed, sure, wide, usage)
        if len(weighed) == 1:
            return [weighed[0][0]]
        ranked = [choice for choice, _ in weighed]
        if sure[0].entry.root == typed and sure[0].entry.pos == "Noun":
            spared = [replace(c, score=c.score - _ROOT_LEAD * bool(c.flags & flags.CLITIC)) for c in ranked]
            ranked = sorted(spared, reverse=True)
        best = ranked[0]
        close = [best] + [c for c in ranked[1:MOST_CHOICES] if best.score - c.score < _margin(typed, best, c)]
        others = [choice for choice in ranked if choice not in close]
        return close + _for_capitals(close, others) if others else close

    def score_candidates(
        self, typed: str, sure: list[Candidate], wide: list[Candidate], usage: FormStatistics
    ) -> list[tuple[ScoredCandidate, Candidate]]:
        """Every safe candidate, best first."""
        best: dict[str, tuple[ScoredCandidate, Candidate]] = {}
        candidates = apply_constraints(typed, sure, wide)
        scored, own = [], sure[0].entry
        loose = self._looseness(typed, own) if len(typed) <= _LONGEST_PIECE else 0
        for candidate in candidates:
            text, entry, found = candidate.text, candidate.entry, candidate.operations
            has_rivals = found or len(candidates) > 1
            marks, rule, score = self._merits(typed, own, candidate, usage) if has_rivals else (0, "", 0.0)
            if not found:
                marks = flags.UNKNOWN * (not entry.pos) | flags.FOREIGN * is_english(entry)
            elif text == usage.label and not own.pos and len(typed) > _LONGEST_DOUBTFUL:
                # A known misspelling needs no guess, so it is mended under a capital too.
                marks &= ~flags.GUESS
            scored.append((score, candidate))
            if text not in best or score > best[text][0].score:
                # A word that only lacks its diacritics is whole.
                marks |= loose if not found or marks & flags.GUESS else loose & flags.ENDING
                best[text] = ScoredCandidate(score, text, rule, marks | _style(entry)), candidate
        if len(best) == 1:
            return [best[text]]
        for text in find_polarity_ambiguous_candidates(scored) if typed in best else ():
            del best[text]
        return sorted(best.values(), key=itemgetter(0), reverse=True)

    def _looseness(self, typed: str, own: VocabularyEntry) -> int:
        is_ending = self._is_ending(typed) and (
            own.logp < _RARE_ENDING or is_detached_suffix(typed) or typed == "ki"
        )
        # The suffix of ability is a verb of its own too: ola bilir.
        is_ending |= typed.startswith("bil") and len(typed) > 4 and self._is_ending("e" + typed)
        is_fragment = own.pos in ("", "Prop") and own.logp < _RARE_FRAGMENT
        return flags.ENDING * is_ending | flags.FRAGMENT * is_fragment


def is_english(entry: VocabularyEntry) -> bool:
    """Whether the word is clearly commoner in English text than in Turkish."""
    return entry.english_log_count > 1 and entry.english_log_count - _LOG_ENGLISH_WORDS > entry.logp + 1.3


def _margin(typed: str, best: ScoredCandidate, other: ScoredCandidate) -> float:
    """Narrow where a rival seldom wins. Keeping all of those would put a word in four to context."""
    if remove_circumflex(other.text) != other.text:
        return _NARROWEST_MARGIN
    is_doubtful = best.flags & (_NAME_LIKE | _LOW_PRIOR_FLAGS)
    if other.flags & _LOW_PRIOR_FLAGS and not is_doubtful:
        return _NARROW_MARGIN
    if other.flags & flags.CLITIC:
        return _NARROW_MARGIN + 1
    # A word that shows its writer's keyboard leaves little to the habits of the line.
    return _MARGIN if typed.isascii() or "ı" in typed else _NARROW_MARGIN


def _for_capitals(close: list[ScoredCandidate], others: list[ScoredCandidate]) -> list[ScoredCandidate]:
    """A capital favours what may be a name. It can also rule out every guess, and then the best of the rest
    must be at hand.
    """
    if all(choice.flags & flags.GUESS for choice in close):
        kept = [choice for choice in others if not choice.flags & flags.GUESS]
        # So may a careful line, if the guess is not far ahead.
        if kept and close[0].score - kept[0].score < _MARGIN:
            return kept[:1]
    elif not close[0].flags & _NAME_LIKE or close[0].flags & flags.INFORMAL:
        names = [c for c in others if c.flags & _NAME_LIKE and not c.flags & _LOW_PRIOR_FLAGS]
        kept = [choice for choice in names if close[0].score - choice.score < _CAPITAL_MARGIN]
    else:
        kept = []
    return [replace(choice, flags=choice.flags | flags.IF_CAPITAL) for choice in kept[:1]]


def _style(entry: VocabularyEntry) -> int:
    """The traits that a choice has from its word."""
    register = (
        flags.FORMAL
        if entry.formal_log_ratio >= _FORMAL
        else flags.CHATTY
        if entry.formal_log_ratio <= _CHATTY
        else 0
    )
    if entry.name_log_odds <= 0:
        return register
    return register | flags.NAME | flags.SURE_NAME * (entry.name_log_odds > _SURE_NAME)
