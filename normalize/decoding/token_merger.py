"""Joins what was typed apart.

Listed words (hiç bir) and spaced letters (h a y ı r) are joined by rule. Broken words (mükem mel) and
detached suffixes (kargo yu, Türkiye nin) are joined by the weights of `fragments`.
"""

from operator import attrgetter
from typing import NamedTuple

from tnorm.normalize.decoding.merge_features import EITHER_WAY, MergeFeatureExtractor, may_join, pair_starts
from tnorm.normalize.decoding.style_features import compute_style_features
from tnorm.normalize.document.hypothesis import Hypothesis, HypothesisCache
from tnorm.normalize.model_loader import Model
from tnorm.normalize.ranking.flags import LOOSE, STYLE_FEATURES
from tnorm.variants.casing import copy_case, get_case_shape
from tnorm.variants.orthography import fold
from tnorm.variants.resources import read_resource_rows


class _Listed(NamedTuple):
    first: str
    second: str
    takes_suffixes: bool
    is_doubtful: bool


_LISTED = [
    _Listed(first, second, wanted.endswith("-"), "?" in typed)
    for rule, wanted, typed in read_resource_rows("tnorm.variants", "words.tsv")
    if rule == "join"
    for first, second in [typed.rstrip("?").split("_")]
]
_BY_FIRST = {row.first: [other for other in _LISTED if other.first == row.first] for row in _LISTED}
# These are among the commonest words of all, and nearly always stand alone, so the second word is watched.
_COMMON = frozenset(["bir", "ve", "bu", "iki"])
_FIRSTS = frozenset(_BY_FIRST) - _COMMON
_SECONDS = {row.second for row in _LISTED if row.first in _COMMON}
_SECOND_STARTS = tuple(row.second for row in _LISTED if row.first in _COMMON and row.takes_suffixes)
# The pronoun o is too common to look at.
_WATCHED = frozenset([*_FIRSTS, *_SECONDS, *"abcçdefgğhıijklmnöprsştuüvyz"])
_SENTENCE = 1 + STYLE_FEATURES.index("sentence")

_FEWEST_SPACED = 3
# Three letters make a word by chance too easily, unless it is as common as this.
_VERY_COMMON = -8.0


def is_merge_trigger(text: str) -> bool:
    """Whether a right word or a letter may be part of a word typed apart."""
    return text in _WATCHED or text.startswith(_SECOND_STARTS)


class TokenMerger:
    def __init__(self, model: Model, cache: HypothesisCache) -> None:
        self._model, self._cache, self.fragments = model, cache, MergeFeatureExtractor(model)

    def merge_tokens(self, hypotheses: list[Hypothesis], parts: list[str], places: list[int]) -> bool:
        """Merge the tokens around each loose one, in both lists, where they make a word. True if any did."""
        size = limit = len(hypotheses)
        for at in reversed(places):
            if (
                at < limit
                and hypotheses[at].is_merge_candidate
                and (found := self._around(hypotheses, parts, at, limit))
            ):
                limit, end, text = found
                typed = "".join(parts[2 * limit + 1 : 2 * end])
                hypotheses[limit:end] = [self._joined(hypotheses[limit:end], typed, text)]
                parts[2 * limit + 1 : 2 * end] = [typed]
        return len(hypotheses) < size

    def _around(
        self, hypotheses: list[Hypothesis], parts: list[str], at: int, limit: int
    ) -> tuple[int, int, str] | None:
        """The first token of a join, the one after its last, and their word."""
        hypothesis = hypotheses[at]
        if hypothesis.text in _FIRSTS:
            return self._listed(hypotheses, parts, at) if at + 1 < limit else None
        if at and hypotheses[at - 1].text in _COMMON and (listed := self._listed(hypotheses, parts, at - 1)):
            return listed
        if hypothesis.text in EITHER_WAY:
            if not (
                at and self.fragments.is_usual(hypotheses[at - 1], hypothesis) and _is_faulty(hypotheses)
            ):
                return None
        elif not hypothesis.flags & LOOSE and len(hypothesis.source) > 1:
            return None
        if len(hypothesis.source) == 1 and (spaced := self._spaced(hypotheses, parts, at)):
            return spaced
        for start in pair_starts(hypothesis, at):
            if 0 <= start < limit - 1 and (options := self.fragments.options(hypotheses, parts, start)):
                score, text = max([(self._model.ranker.score(join.features), join.text) for join in options])
                if score > 0:
                    return start, start + 2, text
        return None

    def _joined(self, pieces: list[Hypothesis], typed: str, text: str) -> Hypothesis:
        if "'" in text:
            return self._cache[f"{pieces[0].output}'{pieces[1].source}"].copy_as_edit(typed, "join")
        model = "".join(piece.output for piece in pieces)
        return Hypothesis(typed, "word", get_case_shape(model), text, copy_case(model, text), "join")

    def _spaced(
        self, hypotheses: list[Hypothesis], parts: list[str], last: int
    ) -> tuple[int, int, str] | None:
        first = last
        last += parts[2 * last + 2 : 2 * last + 4] in ([" ", "o"], [" ", "O"])
        while (
            first and len(hypotheses[first - 1].source) == 1 and parts[2 * first] == " " and last - first < 30
        ):
            first -= 1
        if last - first + 1 < _FEWEST_SPACED:
            return None
        # A real one-letter word, o, may stand at either end.
        for start, end in ((first, last + 1), (first + 1, last + 1), (first, last)):
            letters = "".join(hypothesis.text for hypothesis in hypotheses[start:end])
            if len(letters) == end - start >= _FEWEST_SPACED and letters.isalpha():
                word = self._cache[letters]
                entry = self._model.vocabulary.get_entry(word.text.rpartition(" ")[2])
                size = min(map(len, word.text.split(" ")))
                likely = size > _FEWEST_SPACED or (size == _FEWEST_SPACED and entry.logp > _VERY_COMMON)
                if (
                    entry.pos
                    and (entry.attested or size > 2 * _FEWEST_SPACED)
                    and likely
                    and fold(word.text.replace(" ", "")) == fold(letters)
                ):
                    return start, end, word.text
        return None

    def _listed(
        self, hypotheses: list[Hypothesis], parts: list[str], start: int
    ) -> tuple[int, int, str] | None:
        first, second = hypotheses[start].text, hypotheses[start + 1].text
        for row in _BY_FIRST[first]:
            if not (second.startswith(row.second) and may_join(hypotheses, parts, start)):
                continue
            if row.is_doubtful and (
                compute_style_features(hypotheses, parts)[_SENTENCE] or not _is_faulty(hypotheses)
            ):
                continue
            word = second.partition(" ")[0]
            entry = self._model.vocabulary.get_entry(first + word)
            if entry.pos and (word == row.second or (row.takes_suffixes and entry.attested)):
                return start, start + 2, first + second
        return None


def _is_faulty(hypotheses: list[Hypothesis]) -> bool:
    return any(map(attrgetter("rule"), hypotheses))
