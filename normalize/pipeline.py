"""The normalization pipeline. `Pipeline.__init__` lists every stage in order.

Text is tokenized into chunks of at most one line, and each chunk passes through the stages independently.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache, partial
from math import log
from typing import Literal

from tnorm.normalize.decoding.decoder import NO_ALTERNATIVES, CandidateScores, ContextDecoder
from tnorm.normalize.decoding.particle_rules import (
    NEGATIVE_COPULAS,
    respell_detached_suffix,
    verify_negative_copula,
)
from tnorm.normalize.decoding.style_features import SENTENCE_INITIAL, get_casing_context
from tnorm.normalize.decoding.token_merger import TokenMerger
from tnorm.normalize.decoding.token_normalizer import RankingFunction, TokenNormalizer
from tnorm.normalize.decoding.user_dictionary import UserDictionary, UserWordPairs
from tnorm.normalize.document.hypothesis import Hypothesis, HypothesisCache
from tnorm.normalize.lemmatizer import Lemmatizer, format_roots
from tnorm.normalize.model_loader import Model, load_bundled_model
from tnorm.normalize.ranking.flags import ENDING, UNKNOWN
from tnorm.normalize.tokenization.tokenizer import tokenize_chunks
from tnorm.normalize.util.cache import CACHE_SIZE
lazy from tnorm.normalize.decoding.span_replacer import PhraseMatcher, SpanReplacement, replace_spans
lazy from tnorm.normalize.numbers import spell_numbers
lazy from tnorm.normalize.ranking.calibration import compute_confidence
lazy from tnorm.normalize.truecasing.apostrophes import ApostropheRestorer
lazy from tnorm.normalize.truecasing.name_candidates import ProperNounCandidateGenerator
lazy from tnorm.normalize.truecasing.sentence_boundaries import is_sentence_end
lazy from tnorm.normalize.truecasing.truecaser import Truecaser, get_lowercase_output

OutputMode = Literal["keep", "restore", "lower", "roots"]

# A lower bound on the error rate of a change of case, which keeps its log odds finite.
_MIN_TRUECASING_ERROR = 0.02


@dataclass(slots=True)
class Chunk:
    """The state that the stages read and update. Except in `segments`, an index refers to a token."""

    segments: list[str]
    """Separators and tokens as typed. See `tokenization.tokenizer`."""
    starts_sentence: bool = True
    ends_sentence: bool = True
    """Computed only by truecasing, which also needs it for the next chunk."""
    replacements: dict[int, Hypothesis] = field(default_factory=dict)
    """The hypotheses of the numbers and phrases that are replaced as a whole."""
    hypotheses: list[Hypothesis] = field(default_factory=list)
    """The current best hypothesis of each token."""
    context_indices: list[int] = field(default_factory=list)
    """The tokens whose hypothesis depends on context."""
    scores: CandidateScores = field(default_factory=dict)
    outputs: list[str] = field(default_factory=list)

    def render_text(self) -> str:
        """Return the chunk's text with each token replaced by its output."""
        segments = self.segments.copy()
        segments[1::2] = self.outputs
        return "".join(segments)


class Pipeline:
    """Runs the stages that the options enable."""

    def __init__(
        self,
        components: Components,
        output_mode: OutputMode = "keep",
        numbers: bool = False,
        min_confidence: float = 0.0,
    ) -> None:
        self.components = components
        self._output_mode, self._numbers, self._min_confidence = output_mode, numbers, min_confidence
        stages: list[tuple[Callable[[Chunk], None], bool]] = [
            (self._replace_spans, numbers or components.phrase_matcher is not None),
            (self._normalize_tokens, True),
            (self._attach_apostrophes, output_mode == "restore"),
            (self._revise_by_position, True),
            (self._merge_tokens, True),
            (self._decode_in_context, True),
            (self._respell_detached_suffixes, True),
            (self._revert_low_confidence_edits, min_confidence > 0),
            # Exactly one of the remaining stages is enabled, and sets `Chunk.outputs`.
            (self._truecase_tokens, output_mode == "restore"),
            (self._lemmatize_tokens, output_mode == "roots"),
            (self._lowercase_tokens, output_mode == "lower"),
            (self._copy_outputs, output_mode == "keep"),
        ]
        *self._decoding_stages, self._output_stage = [stage for stage, is_enabled in stages if is_enabled]

    def normalize_text(self, text: str) -> Iterator[Chunk]:
        """Tokenize `text` and run all stages on each chunk."""
        starts_sentence = True
        for segments in tokenize_chunks(text):
            chunk = self.decode_chunk(segments)
            chunk.starts_sentence = starts_sentence
            self._output_stage(chunk)
            starts_sentence = chunk.ends_sentence
            yield chunk

    def decode_chunk(self, segments: list[str]) -> Chunk:
        """Run all stages except the output stage. `segments` may be modified."""
        chunk = Chunk(segments)
        for run_stage in self._decoding_stages:
            run_stage(chunk)
        return chunk

    def compute_edit_confidence(self, chunk: Chunk, index: int) -> float:
        """Return the calibrated probability that the output of the token at `index` is correct."""
        rule = chunk.hypotheses[index].rule or ("case" if self._output_mode == "restore" else "")
        if not rule:
            return 1.0
        scores, selected_score = chunk.scores.get(index, NO_ALTERNATIVES)
        return compute_confidence(self.components.model.ranker.weights, rule, scores, selected_score)

    def _replace_spans(self, chunk: Chunk) -> None:
        """Make one token of each number expression and each phrase of the user dictionary."""
        text, replacements = "".join(chunk.segments), []
        if self._numbers:
            replacements += [SpanReplacement(*span, "number") for span in spell_numbers(text)]
        if phrase_matcher := self.components.phrase_matcher:
            replacements += phrase_matcher.find_replacements(text)
        if replacements:
            chunk.segments, chunk.replacements = replace_spans(chunk.segments, replacements)

    def _normalize_tokens(self, chunk: Chunk) -> None:
        """Give each token its best hypothesis without context."""
        chunk.hypotheses = self.components.normalize_tokens(chunk.segments)
        for index, hypothesis in chunk.replacements.items():
            chunk.hypotheses[index] = hypothesis

    def _attach_apostrophes(self, chunk: Chunk) -> None:
        self.components.apostrophe_restorer.attach_suffixes(chunk.hypotheses, chunk.segments)

    def _revise_by_position(self, chunk: Chunk) -> None:
        """Search for typos in unknown words that start a sentence, and verify edits that produce değil."""
        hypotheses, segments, components = chunk.hypotheses, chunk.segments, self.components
        chunk.context_indices = _find_context_indices(hypotheses)
        for index in chunk.context_indices:
            hypothesis = hypotheses[index]
            if hypothesis.user_entry:
                continue
            if (
                hypothesis.flags & UNKNOWN
                and get_casing_context(hypotheses, segments, index) == SENTENCE_INITIAL
            ):
                hypotheses[index] = components.sentence_initial_cache[hypothesis.source]
            elif hypothesis.text in NEGATIVE_COPULAS:
                vocabulary = components.model.vocabulary
                hypotheses[index] = verify_negative_copula(hypotheses, segments, index, vocabulary)

    def _merge_tokens(self, chunk: Chunk) -> None:
        if self.components.token_merger.merge_tokens(chunk.hypotheses, chunk.segments, chunk.context_indices):
            chunk.context_indices = _find_context_indices(chunk.hypotheses)

    def _decode_in_context(self, chunk: Chunk) -> None:
        """Select among each token's alternatives, and harmonize question particles."""
        decoder = self.components.context_decoder
        chunk.scores = decoder.select_hypotheses(chunk.hypotheses, chunk.segments, chunk.context_indices)

    def _respell_detached_suffixes(self, chunk: Chunk) -> None:
        hypotheses, segments, token_cache = chunk.hypotheses, chunk.segments, self.components.token_cache
        for index in chunk.context_indices:
            follows_punctuation = hypotheses[index].flags & ENDING and index and segments[2 * index] != " "
            if follows_punctuation and (
                suffix := respell_detached_suffix(hypotheses, segments, index, token_cache)
            ):
                hypotheses[index] = suffix
                chunk.scores.pop(index, None)

    def _revert_low_confidence_edits(self, chunk: Chunk) -> None:
        for index, hypothesis in enumerate(chunk.hypotheses):
            if hypothesis.rule and self.compute_edit_confidence(chunk, index) < self._min_confidence:
                chunk.hypotheses[index] = hypothesis.revert_edit()
                chunk.scores.pop(index, None)

    def _truecase_tokens(self, chunk: Chunk) -> None:
        hypotheses, segments = chunk.hypotheses, chunk.segments
        results = self.components.truecaser.truecase_tokens(hypotheses, segments, chunk.starts_sentence)
        for index, (hypothesis, (output, probability)) in enumerate(zip(hypotheses, results, strict=True)):
            if output != hypothesis.output and not hypothesis.rule:
                # Only the case changes, so the truecaser's probability determines the edit's confidence.
                error_log_odds = log(max(1 - probability, _MIN_TRUECASING_ERROR) / probability)
                chunk.scores[index] = [0.0, error_log_odds], 0.0
                if self.compute_edit_confidence(chunk, index) < self._min_confidence:
                    output = hypothesis.output
            chunk.outputs.append(output)
        chunk.ends_sentence = segments[-1].endswith("\n") or (
            is_sentence_end(hypotheses, segments, len(hypotheses) - 1)
            if hypotheses
            else chunk.starts_sentence
        )

    def _lemmatize_tokens(self, chunk: Chunk) -> None:
        groups = self.components.lemmatizer.lemmatize_tokens(chunk.hypotheses, chunk.segments)
        chunk.outputs = list(map(format_roots, groups))

    def _lowercase_tokens(self, chunk: Chunk) -> None:
        chunk.outputs = list(map(get_lowercase_output, chunk.hypotheses))

    def _copy_outputs(self, chunk: Chunk) -> None:
        chunk.outputs = [hypothesis.output for hypothesis in chunk.hypotheses]


def _find_context_indices(hypotheses: list[Hypothesis]) -> list[int]:
    return [index for index, hypothesis in enumerate(hypotheses) if hypothesis.needs_context]


class Components:
    """The components and caches that the stages use. They depend only on the model and the user's words."""

    def __init__(
        self, model: Model, user_words: UserWordPairs = (), rank_candidates: RankingFunction | None = None
    ) -> None:
        """Training passes `rank_candidates` to replace `model.rank_candidates` and the precomputed table."""
        self.model = model
        self.user_dictionary: UserDictionary | None = None
        self.phrase_matcher: PhraseMatcher | None = None
        normalize_token: Callable[..., Hypothesis]
        if user_words:
            self.user_dictionary = dictionary = UserDictionary(
                user_words, model.vocabulary, model.candidate_generator, model.ranker, model.rank_candidates
            )
            self.phrase_matcher = PhraseMatcher(dictionary.phrases) if dictionary.phrases else None
            token_normalizer = TokenNormalizer(model, dictionary.rank_candidates)
            normalize_token = partial(dictionary.normalize_token, token_normalizer.normalize_token)
        elif rank_candidates:
            normalize_token = TokenNormalizer(model, rank_candidates).normalize_token
        else:
            token_normalizer = TokenNormalizer(model, model.rank_candidates, model.precomputed.get_candidates)
            normalize_token = token_normalizer.normalize_token
        self.token_cache = HypothesisCache(normalize_token, CACHE_SIZE, len)
        self.sentence_initial_cache = HypothesisCache(
            partial(normalize_token, may_be_name=False), get_size=len
        )
        """For tokens whose initial capital does not indicate a name."""
        self.context_decoder = ContextDecoder(model)
        self.token_merger = TokenMerger(model, self.token_cache)

    def normalize_tokens(self, segments: list[str]) -> list[Hypothesis]:
        """Return the best context-free hypothesis of each token of `segments`."""
        return list(map(self.token_cache.__getitem__, segments[1::2]))

    @cached_property
    def name_generator(self) -> ProperNounCandidateGenerator:
        model = self.model
        return ProperNounCandidateGenerator(model.vocabulary, model.bigram_model, model.is_suffix_sequence)

    @cached_property
    def truecaser(self) -> Truecaser:
        return Truecaser(self.model.truecasing_weights, self.name_generator)

    @cached_property
    def apostrophe_restorer(self) -> ApostropheRestorer:
        return ApostropheRestorer(self.model.vocabulary, self.token_cache)

    @cached_property
    def lemmatizer(self) -> Lemmatizer:
        return Lemmatizer(
            self.model.vocabulary, self.model.bigram_model, self.context_decoder.get_neighbor_terms
        )


def load_bundled_components(user_words: UserWordPairs) -> Components:
    """Return the bundled model's components. Callers with equal `user_words` share them and their caches."""
    return _load_user_components(user_words) if user_words else _load_default_components()


@cache
def _load_default_components() -> Components:
    return Components(load_bundled_model())


@lru_cache(4)
def _load_user_components(user_words: UserWordPairs) -> Components:
    return Components(load_bundled_model(), user_words)
