"""Tests that each optimized or serialized code path matches its reference implementation."""

import random

import pytest

from tnorm.normalize import Normalizer
from tnorm.normalize.decoding.token_normalizer import TokenNormalizer
from tnorm.normalize.model_loader import load_bundled_model
from tnorm.normalize.ranking.features import FormStatistics
from tnorm.normalize.ranking.precomputed import PrecomputedCandidates, as_rows, write_decided
from tnorm.normalize.ranking.ranker import ScoredCandidate
from tnorm.normalize.tokenization import tokenizer
from tnorm.variants import variants
from tnorm.variants.casing import capitalize
from training.components.ranker import FeatureTracingModel

WORDS = ["güzel", "geleceğim", "kitaplarımızda", "şaşırtmadı", "İzmir'de", "bende", "düşünmüyorsunuz"]
VARIANTS = [form for word in WORDS for form in variants(word, 60)]


def get_fields(hypothesis):
    names = ("output", "rule", "score", "flags", "style_indicators", "needs_context")
    return [getattr(hypothesis, name) for name in names], list(map(get_fields, hypothesis.alternatives))


def test_precomputed_candidates_round_trip(tmp_path):
    rng = random.Random(0)

    def generate_text(alphabet, min_length):
        return "".join(rng.choices(alphabet, k=rng.randint(min_length, 6)))

    expected = {
        source: [
            ScoredCandidate(0, source, "", 7),
            ScoredCandidate(-1.25, generate_text("acçıiuüâ ", 0) + "a", "typo", rng.randrange(1 << 20)),
        ]
        for source in (generate_text("acçıiuü", 1) for _ in range(2000))
    }
    write_decided(tmp_path, {source: as_rows(source, candidates) for source, candidates in expected.items()})
    table = PrecomputedCandidates(tmp_path)
    assert {source: table.get_candidates(source) for source in expected} == expected
    assert table.get_candidates("zzz") == []


def test_token_normalizer_fast_path_matches_general_path():
    model = load_bundled_model()
    fast = TokenNormalizer(model, model.rank_candidates, model.precomputed.get_candidates)
    general = TokenNormalizer(model, model.rank_candidates)
    for token in [*VARIANTS, *map(capitalize, VARIANTS), *WORDS, "http://a.com/\ud800", "7", "a"]:
        assert get_fields(fast.normalize_token(token)) == get_fields(general.normalize_token(token))


def test_training_features_match_ranker_score():
    statistics = dict.fromkeys(VARIANTS[::2], FormStatistics(3, "güzel"))
    model = FeatureTracingModel(load_bundled_model().directory, statistics)
    for source in filter(str.isalpha, VARIANTS):
        candidates = model.rank_candidates(source)
        scores = [model.ranker.score(model.features[source, candidate.text]) for candidate in candidates]
        assert len(candidates) == 1 or scores == pytest.approx([candidate.score for candidate in candidates])


def test_tokenizer_fast_path_matches_regex():
    rng = random.Random(0)
    fragments = "ab cok İyi xD D p s 12 com tr www.a @a #a ( ) . . , ! : ; / - ' ’ ` … “ \" $".split()
    fragments += ["\n", "\r", " ", " "]
    for _ in range(30_000):
        text = "".join(rng.choices(fragments, k=rng.randint(0, 6)))
        assert tokenizer.tokenize_text(text) == tokenizer._TOKEN_PATTERN.split(text)


def test_word_groups_are_independent_of_cache_state():
    rng = random.Random(0)
    tokens = [*VARIANTS, *map(capitalize, VARIANTS[::5]), *"de ki mi nin yu hiç bir 7 alın , .".split() * 20]
    texts = [" ".join(rng.choices(tokens, k=rng.randint(0, 8))) for _ in range(300)]
    # Different word lists give the two normalizers separate caches.
    forward, backward = Normalizer(words=["zzzb"]), Normalizer(words=["zzzc"])
    assert forward.group_words(texts) == backward.group_words(texts[::-1])[::-1]
