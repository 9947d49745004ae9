"""Fits the weights that work on a whole line: for joins, for names, and for confidence."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from tnorm.normalize.decoding.decoder import NO_ALTERNATIVES
from tnorm.normalize.decoding.merge_features import pair_starts
from tnorm.normalize.model_loader import Model
from tnorm.normalize.pipeline import Components, Pipeline
from tnorm.normalize.ranking.calibration import confidence_features
from tnorm.normalize.scoring import get_source_text
from tnorm.normalize.tokenization.tokenizer import tokenize_text
from tnorm.normalize.tokenization.unicode_normalization import get_lookup_form
from tnorm.normalize.truecasing.name_candidates import ProperNounCandidate
from tnorm.normalize.truecasing.sentence_boundaries import find_sentence_starts
from tnorm.normalize.util.trie_table import read_json
from tnorm.variants.casing import lower
from training.common.conditional_logit import RankingInstance, fit_conditional_logit
from training.common.serialization import write_json
from training.datasets.gold_alignment import (
    Message,
    TrainingSet,
    align_gold_tokens,
    compute_token_spans,
    decode_message,
)

InstanceBuilder = Callable[[Pipeline, Message, TrainingSet], Iterator[RankingInstance]]


def fit_joins(model_directory: Path, sources: Sequence[TrainingSet]) -> None:
    _replace_weights(
        model_directory,
        "join",
        fit_conditional_logit(_questions(model_directory, sources, _join_questions), {}),
    )


def fit_names(model_directory: Path, sources: Sequence[TrainingSet]) -> None:
    """They are many, and have a file of their own so that only `--case restore` waits for them."""
    write_json(
        model_directory / "names.json",
        fit_conditional_logit(_questions(model_directory, sources, _name_questions), {}),
    )


def fit_confidence(model_directory: Path, messages: Sequence[Message]) -> None:
    pipeline = Pipeline(Components(Model(model_directory)))
    edits = [
        RankingInstance(
            [{}, confidence_features(hypothesis.rule, *odds.get(at, NO_ALTERNATIVES))],
            hypothesis.text == get_lookup_form(gold),
        )
        for _, hypotheses, odds, golds in (decode_message(pipeline, message) for message in messages)
        for at, (hypothesis, gold) in enumerate(zip(hypotheses, golds, strict=True))
        if hypothesis.rule and gold
    ]
    _replace_weights(
        model_directory,
        "confidence",
        fit_conditional_logit(edits, {"confidence lead": 1.0, "confidence case": -1.0}),
    )


def _questions(
    model_directory: Path, sources: Sequence[TrainingSet], ask: InstanceBuilder
) -> Iterator[RankingInstance]:
    pipeline = Pipeline(Components(Model(model_directory)))
    for source in sources:
        for message in source.messages:
            yield from ask(pipeline, message, source)


def _replace_weights(model_directory: Path, start: str, fitted: dict[str, float]) -> None:
    weights = read_json(model_directory / "weights.json")
    write_json(
        model_directory / "weights.json",
        {n: w for n, w in weights.items() if not n.startswith(start)} | fitted,
    )


def _join_questions(pipeline: Pipeline, message: Message, source: TrainingSet) -> Iterator[RankingInstance]:
    parts, golds = tokenize_text(get_source_text(message)), align_gold_tokens(message)
    hypotheses, places, weight = (
        pipeline.components.normalize_tokens(parts),
        compute_token_spans(parts),
        source.weight,
    )
    starts = {
        start for at, r in enumerate(hypotheses) if r.is_merge_candidate for start in pair_starts(r, at)
    }
    for start in sorted(starts - {-1, len(hypotheses) - 1}):
        if options := pipeline.components.token_merger.fragments.options(hypotheses, parts, start):
            features = [{}, *(join.features for join in options)]
            whole = golds.get((places[start][0], places[start + 1][1]), " ")
            kinds = ["'" in join.text for join in options]
            if " " not in whole and ("'" in whole) in kinds:
                yield RankingInstance(features, 1 + kinds.index("'" in whole), weight)
            elif places[start] in golds or places[start + 1] in golds:
                yield RankingInstance(features, 0, weight)


def _name_questions(pipeline: Pipeline, message: Message, source: TrainingSet) -> Iterator[RankingInstance]:
    parts, hypotheses, _, golds = decode_message(pipeline, message)
    starts = find_sentence_starts(hypotheses, parts, True)
    options = pipeline.components.name_generator.generate_candidates(hypotheses, parts, starts)
    for at, (names, gold) in enumerate(zip(options, golds, strict=True)):
        if not names or not gold or (at in starts and source.capitalizes_sentences):
            continue
        # One gold set often leaves names and brands in small letters, which is not the standard.
        if (
            gold.islower()
            and source.capitalizes_sentences
            and all(n.features.get("case sure") for n in names)
        ):
            continue
        if (answer := _right_name(names, gold)) is not None:
            yield RankingInstance([{}, *(name.features for name in names)], answer, source.weight)


def _right_name(names: list[ProperNounCandidate], gold: str) -> int | None:
    """Counted from one, or zero for none of them. The letters may be wrong too, so the apostrophe decides."""
    same = [lower(name.output) == lower(gold) and "'" in gold for name in names]
    cuts = [name.output.find("'") for name in names]
    if True in same and (
        len(names) > 1 or not gold.islower() or not names[0].features.get("case apostrophe")
    ):
        return 1 + same.index(True)
    if gold.islower():
        return 0
    return 1 + cuts.index(gold.find("'")) if gold.find("'") in cuts else None
