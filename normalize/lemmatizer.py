"""Adds a morphological analysis to each normalized token.

If a word has several parses (alın: al or alın), the word classes of its neighbors select one.
"""

from collections.abc import Callable
from operator import itemgetter

from tnorm.normalize.document.hypothesis import Hypothesis, ParseOption
from tnorm.normalize.language_model.bigram import BigramModel, BigramTerm
from tnorm.normalize.language_model.vocabulary import Vocabulary
from tnorm.normalize.morphology.parse_ranking import Parse
from tnorm.normalize.results import Word, WordGroup
from tnorm.normalize.tokenization.tokenizer import NEGATION_SUFFIX
from tnorm.normalize.tokenization.unicode_normalization import partition_at_apostrophe
from tnorm.variants.casing import lower
from tnorm.variants.orthography import fold

type NeighborLookup = Callable[[list[Hypothesis], list[str], int], tuple[BigramTerm, BigramTerm]]
"""Maps (hypotheses, segments, token index) to the terms on the left and right of the token."""


class Lemmatizer:
    def __init__(
        self, vocabulary: Vocabulary, bigram_model: BigramModel, get_neighbor_terms: NeighborLookup
    ) -> None:
        self._vocabulary, self._bigram_model = vocabulary, bigram_model
        self._get_neighbor_terms = get_neighbor_terms

    def lemmatize_tokens(self, hypotheses: list[Hypothesis], segments: list[str]) -> list[WordGroup]:
        """Return the words of each token: one, unless the token was split."""
        groups = [hypothesis.words or self._analyze_hypothesis(hypothesis) for hypothesis in hypotheses]
        for index, hypothesis in enumerate(hypotheses):
            if hypothesis.parse_options:
                left, right = self._get_neighbor_terms(hypotheses, segments, index)
                groups[index] = self._select_parse(hypothesis.parse_options, left, right)
        return groups

    def _select_parse(
        self, options: tuple[ParseOption, ...], left: BigramTerm, right: BigramTerm
    ) -> WordGroup:
        get_pmi = self._bigram_model.get_class_pmi
        scores = [
            get_pmi(left.word_class, word_class) + get_pmi(word_class, right.word_class) - score_delta
            for score_delta, word_class, _ in options
        ]
        return options[scores.index(max(scores))].words

    def _analyze_hypothesis(self, hypothesis: Hypothesis) -> WordGroup:
        """Return the best words without context. They are cached on `hypothesis`, with any alternatives."""
        text, source = hypothesis.text, hypothesis.source
        if hypothesis.kind != "word":
            text = source if hypothesis.kind == "protected" else text
            words = [Word(text, hypothesis.kind, source, text)]
        elif text.endswith(NEGATION_SUFFIX):
            root = lower(text.removesuffix(NEGATION_SUFFIX))
            words = [Word(root, "word", source, root, (root,), negated=True, pos="Verb", tags=("Neg",))]
        elif " " in text:
            words = [create_word(word, source, self._vocabulary.get_parses(word)) for word in text.split(" ")]
        elif len(parses := self._get_parses(hypothesis)) > 1:
            words = [self._store_parse_options(hypothesis, parses)]
        else:
            words = [create_word(text, source, parses)]
        hypothesis.words = WordGroup(words)
        return hypothesis.words

    def _store_parse_options(self, hypothesis: Hypothesis, parses: list[Parse]) -> Word:
        """Store the best parse of each word class on `hypothesis`, and return the best word overall."""
        worst_first = sorted(
            (-parse.score_delta, create_word(hypothesis.text, hypothesis.source, [parse]), parse)
            for parse in parses
        )
        best_by_class = {
            self._vocabulary.get_word_class(parse): (word, parse.score_delta)
            for _, word, parse in worst_first
        }
        if len(best_by_class) > 1:
            # The sort order only breaks ties.
            hypothesis.parse_options = tuple(
                ParseOption(score_delta, word_class, WordGroup([word]))
                for word_class, (word, score_delta) in sorted(
                    best_by_class.items(), key=itemgetter(1), reverse=True
                )
            )
        return worst_first[-1][1]

    def _get_parses(self, hypothesis: Hypothesis) -> list[Parse]:
        if hypothesis.user_root:
            return self._vocabulary.parse_with_root(hypothesis.text, hypothesis.user_root)
        parses = self._vocabulary.get_parses(hypothesis.text)
        head, apostrophe, _ = partition_at_apostrophe(hypothesis.output)
        if not apostrophe:
            return parses
        # An apostrophe marks the end of the root.
        name = hypothesis.text[: len(head)]
        return [parse for parse in parses if parse.root == name][:1] or [Parse(name, "Prop", (), (name,))]


def create_word(text: str, source: str, parses: list[Parse]) -> Word:
    """Create a `Word` from the first of `parses`. If there is none, `text` is its own root."""
    if not parses:
        return Word(text, "word", source, text, (text,))
    parse = parses[0]
    root = parse.root
    # Dictionary roots have no circumflex, so take it from `text`: kâr, not kar.
    if not text.startswith(root) and fold(text).startswith(fold(root)):
        root = text[: len(root)]
    return Word(text, "word", source, root, parse.stems, parse.negated, parse.pos, parse.tags)


def format_roots(words: tuple[Word, ...]) -> str:
    """Join the roots of `words` with spaces, appending `NEGATION_SUFFIX` to each negated one."""
    return " ".join([word.root + NEGATION_SUFFIX if word.negated else word.root for word in words])
