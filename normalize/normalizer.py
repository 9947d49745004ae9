"""The public API. The stages that it runs are listed in `pipeline.py`."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import accumulate, chain
from typing import Any, Literal, get_args

from tnorm.normalize.decoding.decoder import compute_softmax_probability
from tnorm.normalize.decoding.user_dictionary import UserWordSource, create_word_pairs
from tnorm.normalize.lemmatizer import create_word
from tnorm.normalize.limits import MAX_WORD
from tnorm.normalize.model_loader import load_bundled_model
from tnorm.normalize.pipeline import Pipeline, load_bundled_components
from tnorm.normalize.results import Edit, Explanation, Suggestion, Token, Word, WordGroup
from tnorm.normalize.tokenization.tokenizer import tokenize_chunks
from tnorm.normalize.tokenization.unicode_normalization import get_lookup_form, normalize_unicode
from tnorm.normalize.util.cache import BoundedCache
from tnorm.normalize.util.columns import create_text_column, iterate_texts, unwrap_text

Case = Literal["keep", "restore", "lower"]

# `known` rejects a word if an edit outscores it by this margin, in log odds.
_KNOWN_WORD_MARGIN = 4


class Normalizer:
    """Normalizes text. An instance is thread-safe, and its pickle contains only its options.

    >>> Normalizer(case="restore")("dun istanbulda yagmur yagdi")
    "Dün İstanbul'da yağmur yağdı"
    """

    def __init__(
        self,
        case: Case = "keep",
        numbers: bool = False,
        roots: bool = False,
        words: UserWordSource = (),
        min_confidence: float = 0.0,
    ) -> None:
        if case not in get_args(Case):
            raise ValueError(f"case must be keep, restore or lower, got {case!r}")
        if not 0 <= min_confidence <= 1:
            raise ValueError(f"min_confidence must be between 0 and 1, got {min_confidence}")
        self._case, self._numbers, self._roots = case, numbers, roots
        self._words, self._min_confidence = create_word_pairs(words), min_confidence

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._case, self._numbers, self._roots, self._words, self._min_confidence)

    def __call__(self, text: str) -> str:
        """Normalize `text`. A number or a missing value is returned as it is."""
        text = unwrap_text(text)
        if not isinstance(text, str):
            return text  # type: ignore[no-any-return]
        return "".join([chunk.render_text() for chunk in self._pipeline.normalize_text(text)])

    def many(self, texts: Iterable[Any]) -> Iterator[Any]:
        """Lazily normalize each text. Numbers and missing values pass through."""
        return (self(text) if isinstance(text, str) else text for text in iterate_texts(texts))

    def normalize_column(self, column: Iterable[Any]) -> Any:
        """Like `many`, but return a pandas, Polars or Arrow column for one of those, and otherwise a list."""
        return create_text_column(column, self.many(column))

    def iterate_chunks(self, texts: Sequence[str]) -> Iterator[tuple[int, str]]:
        """Yield (index in `texts`, normalized chunk) in order, without holding a long text's whole output."""
        for text_index, text in enumerate(texts):
            for chunk in self._pipeline.normalize_text(text):
                yield text_index, chunk.render_text()

    def explain(self, text: str) -> Explanation:
        """Return the normalized text and its edits.

        >>> Normalizer().explain("cok iyi").edits
        (Edit(start=0, end=3, before='cok', after='çok', rule='diacritics', confidence=...),)
        """
        default_rule = "root" if self._roots else "case"
        normalized_chunks, edits, chunk_start = [], [], 0
        for chunk in self._pipeline.normalize_text(text):
            offsets = list(accumulate(map(len, chunk.segments), initial=chunk_start))
            for index, output in enumerate(chunk.outputs):
                if output != chunk.segments[2 * index + 1]:
                    hypothesis, (start, end) = chunk.hypotheses[index], offsets[2 * index + 1 : 2 * index + 3]
                    confidence = round(self._pipeline.compute_edit_confidence(chunk, index), 3)
                    rule = hypothesis.rule or default_rule
                    edits.append(Edit(start, end, hypothesis.source, output, rule, confidence))
            normalized_chunks.append(chunk.render_text())
            chunk_start = offsets[-1]
        return Explanation("".join(normalized_chunks), tuple(edits))

    def words(self, text: str) -> list[Word]:
        """Return the normalized words with their analyses, and the numbers, marks and links among them.

        >>> [(word.text, word.root, word.negated) for word in Normalizer().words("hic begenmedim")]
        [('hiç', 'hiç', False), ('beğenmedim', 'beğen', True)]
        """
        return list(chain.from_iterable(self._analyze_text(text)))

    def tokens(self, text: str) -> list[Token]:
        """Like `words`, with each word's span in `text`."""
        tokens, end = [], 0
        for group in self._analyze_text(text):
            for word in group:
                # The words of a split token share its span.
                if word is group[0] or word.kind == "mark":
                    start = text.index(word.typed, end)
                    end = start + len(word.typed)
                tokens.append(Token(start, end, word))
        return tokens

    def group_words(self, texts: Sequence[str]) -> list[list[WordGroup]]:
        """Like `words` for each text, grouped by token and separator so that a caller can cache by group."""
        return list(map(self._analyze_text, texts))

    def suggest(self, word: str, limit: int = 5) -> list[Suggestion]:
        """Return up to `limit` spellings of `word`, best first. `rule` is empty for the word as typed.

        >>> [suggestion.text for suggestion in Normalizer().suggest("sisman", 1)]
        ['şişman']
        """
        best = self._pipeline.components.sentence_initial_cache[word]
        hypotheses = best.alternatives or (best,)
        scores = [hypothesis.score for hypothesis in hypotheses]
        return [
            Suggestion(
                hypothesis.output,
                hypothesis.rule,
                round(compute_softmax_probability(scores, hypothesis.score), 3),
            )
            for hypothesis in hypotheses[:limit]
        ]

    def known(self, word: str) -> bool:
        """Whether the exact spelling `word` is a standard word, a name, or one of the user's words.

        >>> Normalizer().known("güzeldi"), Normalizer().known("guzeldi")
        (True, False)
        """
        components, word = self._pipeline.components, get_lookup_form(normalize_unicode(word))
        if components.user_dictionary and word in components.user_dictionary:
            return True
        if not _is_valid_word(word):
            return False
        best, entry = components.token_cache[word], components.model.vocabulary.get_entry(word)
        is_plausible = any(
            not hypothesis.rule and hypothesis.score > best.score - _KNOWN_WORD_MARGIN
            for hypothesis in best.alternatives or [best]
        )
        return is_plausible and bool(entry.pos or entry.formal_log_ratio > 0)

    @cached_property
    def _pipeline(self) -> Pipeline:
        components = load_bundled_components(self._words)
        return Pipeline(
            components, "roots" if self._roots else self._case, self._numbers, self._min_confidence
        )

    def _analyze_text(self, text: str) -> list[WordGroup]:
        """Return a group for each token, and for each separator that is not just whitespace."""
        groups: list[WordGroup] = []
        lemmatizer = self._pipeline.components.lemmatizer
        for chunk in map(self._pipeline.decode_chunk, tokenize_chunks(text)):
            segment_groups = [_SEPARATOR_GROUPS[""]] * len(chunk.segments)
            segment_groups[0::2] = map(_SEPARATOR_GROUPS.__getitem__, chunk.segments[0::2])
            segment_groups[1::2] = lemmatizer.lemmatize_tokens(chunk.hypotheses, chunk.segments)
            groups += filter(None, segment_groups)
        return groups


def _create_separator_group(separator: str) -> WordGroup:
    return WordGroup(Word(mark, "mark", mark, mark) for mark in separator.split())


_SEPARATOR_GROUPS = BoundedCache(_create_separator_group, get_size=len)


@cache
def _get_default_normalizer() -> Normalizer:
    return Normalizer()


def normalize(text: str, **options: Any) -> str:
    """Normalize `text`. `options` are the arguments of `Normalizer`.

    >>> normalize("film cok quzel olmus, tekrar izlicem")
    'film çok güzel olmuş, tekrar izleyeceğim'
    """
    return (Normalizer(**options) if options else _get_default_normalizer())(text)


def analyze(word: str) -> Word:
    """Return the morphological analysis of the lower-case `word`, without normalizing it.

    >>> word = analyze("başarısızdı")
    >>> word.root, word.pos
    ('başarısız', 'Adj')
    """
    parses = load_bundled_model().vocabulary.get_parses(word) if _is_valid_word(word) else []
    return create_word(word, word, parses)


def log_probability(word: str) -> float | None:
    """Return the natural log of the relative frequency of `word`, or `None` if it is unattested."""
    entry = load_bundled_model().vocabulary.get_attested_entry(word) if _is_valid_word(word) else None
    return entry.logp if entry else None


def data_version() -> str:
    """Return the bundled model's format number and digest."""
    return str(load_bundled_model().metadata["version"])


def _is_valid_word(word: str) -> bool:
    return word.isalpha() and len(word) <= MAX_WORD
