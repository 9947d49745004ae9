import json

import pytest

from tests.classify.evaluation.helpers import EXAMPLES, LEXICON
from tnorm.classify import (
    evaluate,
)


def get_stage_values(evaluation, name):
    return [stage[name] for stage in json.loads(json.dumps(evaluation.as_dict()))["stages"]]


def test_metrics_per_stage():
    evaluation = evaluate(EXAMPLES, LEXICON)
    assert get_stage_values(evaluation, "stage") == [
        "raw",
        "+ spelling",
        "+ roots",
        "+ numbers",
        "+ negation",
    ]
    assert get_stage_values(evaluation, "unassigned_rate") == [5 / 8, 4 / 8, 3 / 8, 2 / 8, 2 / 8]
    assert get_stage_values(evaluation, "reduction") == pytest.approx([0, 0.2, 0.4, 0.6, 0.6])
    assert get_stage_values(evaluation, "newly_assigned") == [0, 1, 1, 1, 0]
    assert get_stage_values(evaluation, "newly_assigned_accuracy") == [None, 1, 1, 1, None]
    assert get_stage_values(evaluation, "accuracy") == pytest.approx([1 / 7, 2 / 7, 3 / 7, 4 / 7, 5 / 7])


def test_unassigned_texts_count_as_errors():
    last_stage = evaluate(EXAMPLES, LEXICON).stages[-1]
    assert last_stage.recall == {"positive": 3 / 4, "negative": 2 / 3}
    assert last_stage.balanced_accuracy == pytest.approx(17 / 24)
    assert last_stage.confusion["negative"] == {"negative": 2, "unassigned": 1}


def test_macro_f1_includes_neutral_class():
    last_stage = evaluate(EXAMPLES, LEXICON, neutral=True).stages[-1]
    assert last_stage.macro_f1 == pytest.approx((6 / 7 + 4 / 6 + 1) / 3)


def test_table_for_unlabelled_texts_omits_accuracy_columns():
    evaluation = evaluate([(text, None) for text, _ in EXAMPLES], LEXICON)
    assert evaluation.table()[:2] == [
        ["stage", "unassigned", "reduction", "newly assigned"],
        ["raw", "62.50%", "0.0%", "0"],
    ]
