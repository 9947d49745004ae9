"""The user's words: protected from edits, added as candidates, and recognized with suffixes."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from tnorm.normalize.candidates.candidate import Candidate
from tnorm.normalize.candidates.generator import CandidateGenerator
from tnorm.normalize.candidates.index import PhoneticIndex, build_neighbor_rows, build_word_rows
from tnorm.normalize.decoding.token_normalizer import RankingFunction
from tnorm.normalize.document.hypothesis import Hypothesis
from tnorm.normalize.language_model.vocabulary import Vocabulary
from tnorm.normalize.morphology.analyzer import Analysis, Stem
from tnorm.normalize.ranking.ranker import Ranker, ScoredCandidate
from tnorm.normalize.tokenization.unicode_normalization import normalize_unicode, partition_at_apostrophe
from tnorm.variants.alignment import find_edit_operations
from tnorm.variants.casing import copy_case, get_case_shape, lower, lower_english
from tnorm.variants.orthography import fold, remove_elongation
from tnorm.variants.phonetic_keys import compute_phonetic_key, merge_sound_classes

UserWordSource = Iterable[str | tuple[str, str]] | Mapping[str, str]
UserWordPairs = tuple[tuple[str, str], ...]
"""Pairs of (source, target). They are equal for a word that is only protected."""

# The logp assigned to a user's word: about one token in 20,000.
_USER_WORD_LOGP = -10.0
# Below this logp, a user's word is added to the dictionary's own index.
_RARE_WORD_LOGP = -13.0
_MAX_NEIGHBORS = 3


def create_word_pairs(words: UserWordSource) -> UserWordPairs:
    if isinstance(words, str):
        raise TypeError(
            "words must be a list or mapping, got a str; to read a file, use tnorm.normalize.files.read_words"
        )
    items = words.items() if isinstance(words, Mapping) else words
    return tuple((item, item) if isinstance(item, str) else (item[0], item[1]) for item in items)


class UserDictionary:
    def __init__(
        self,
        pairs: UserWordPairs,
        vocabulary: Vocabulary,
        candidate_generator: CandidateGenerator,
        ranker: Ranker,
        rank_model_candidates: RankingFunction,
    ) -> None:
        """`rank_model_candidates` ranks a word's candidates without the user's words."""
        self._vocabulary, self._candidate_generator = vocabulary, candidate_generator
        self._ranker, self._rank_model_candidates = ranker, rank_model_candidates
        pairs = tuple(
            (normalize_unicode(source.strip()), normalize_unicode(target.strip())) for source, target in pairs
        )
        self._replacements = {lower(source): target for source, target in pairs if source != target}
        self.phrases = {source: target for source, target in self._replacements.items() if " " in source}
        # A capital I may be Turkish or English, so each word is stored under both lower-case forms.
        self._surface_forms = {
            key: word
            for _, target in pairs
            for word in target.split()
            for key in (lower_english(word), lower(word))
        }
        entries = {word: vocabulary.get_entry(word) for word in self._surface_forms if word.isalpha()}
        rare_words = [word for word, entry in entries.items() if entry.logp < _RARE_WORD_LOGP]
        self._index = PhoneticIndex(build_word_rows(rare_words).get, build_neighbor_rows(rare_words).get)
        self._stems: dict[str, list[Stem]] = {}
        for word in rare_words:
            if not entries[word].is_regular_word:
                for stem in vocabulary.analyzer.create_stems_by_analogy(word, _USER_WORD_LOGP):
                    self._stems.setdefault(fold(stem.surface), []).append(stem)

    def __contains__(self, word: str) -> bool:
        """Whether the lower-case `word` is one of the user's words, with or without suffixes."""
        return word in self._surface_forms or bool(self._analyze_word(word))

    def normalize_token(
        self, normalize_with_model: Callable[[str, bool], Hypothesis], token: str, may_be_name: bool = True
    ) -> Hypothesis:
        """Apply the user's replacement for `token`, or else `normalize_with_model`."""
        source = lower(token)
        if source in self._replacements:
            target = self._replacements[source]
            output = copy_case(token, target) if target.islower() else target
            hypothesis = Hypothesis(token, "word", get_case_shape(output), lower(target), output, "user")
            hypothesis.user_entry = target
            return hypothesis
        hypothesis = normalize_with_model(token, may_be_name)
        if partition_at_apostrophe(source)[0] in self._surface_forms and hypothesis.kind == "word":
            hypothesis = hypothesis.revert_edit()
        for alternative in (hypothesis, *hypothesis.alternatives):
            self._annotate_hypothesis(alternative)
        return hypothesis

    def rank_candidates(self, source: str, use_fuzzy: bool) -> list[ScoredCandidate]:
        """Like `Model.rank_candidates`, with the user's words among the candidates."""
        unchanged = [ScoredCandidate(0, source, "", 0)]
        if source in self._surface_forms:
            return unchanged
        key, entry = compute_phonetic_key(source), self._vocabulary.get_entry(source)
        logps = dict.fromkeys(self._index.get_words(key), _USER_WORD_LOGP)
        analyses = sorted(self._analyze_folded(fold(remove_elongation(source))))
        logps |= {analysis.word: analysis.logp for analysis in analyses}
        if source in logps and not entry.pos:
            return unchanged
        model_candidates = self._rank_model_candidates(source, use_fuzzy)
        is_correct = not model_candidates[0].rule and entry.is_regular_word
        if not is_correct:
            keys = self._index.find_neighbor_keys(key, merge_sound_classes(source), _MAX_NEIGHBORS)
            logps = {word: _USER_WORD_LOGP for other in keys for word in self._index.get_words(other)} | logps
        if not logps or (is_correct and entry.attested and len(model_candidates) == 1):
            return model_candidates
        exact, fuzzy = self._candidate_generator.generate_candidates(source, use_fuzzy)
        user_candidates = [self._create_candidate(source, word, logp) for word, logp in logps.items()]
        return self._ranker.rank_candidates(source, exact, fuzzy + user_candidates)

    def _create_candidate(self, source: str, word: str, logp: float) -> Candidate:
        """The ranker is made to treat `word` as an attested regular word."""
        entry = self._vocabulary.get_entry(word)
        pos = entry.pos if entry.is_regular_word else "Noun"
        entry = replace(entry, logp=logp, pos=pos, attested=True, name_log_odds=0)
        return Candidate(word, entry, logp, find_edit_operations(source, word))

    def _annotate_hypothesis(self, hypothesis: Hypothesis) -> None:
        """Set `user_entry` and `user_root` if `hypothesis` is a form of one of the user's words."""
        analyses = self._analyze_word(hypothesis.text)
        root = max(analyses).stem.root if analyses else hypothesis.text
        if root in self._surface_forms:
            hypothesis.is_merge_candidate, hypothesis.user_entry = False, self._surface_forms[root]
        if analyses and self._vocabulary.get_entry(hypothesis.text).logp <= _RARE_WORD_LOGP:
            hypothesis.user_root = root

    def _analyze_word(self, word: str) -> list[Analysis]:
        return [analysis for analysis in self._analyze_folded(fold(word)) if analysis.word == word]

    def _analyze_folded(self, folded: str) -> list[Analysis]:
        """Analyze `folded` using only the stems of the user's words."""
        stems = [stem for end in range(2, len(folded) + 1) for stem in self._stems.get(folded[:end], ())]
        return self._vocabulary.analyzer.analyze_with_stems(stems, folded)
