import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from sklearn import config_context
from sklearn.base import clone, is_classifier
from sklearn.compose import make_column_transformer
from sklearn.ensemble import StackingClassifier, VotingClassifier
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline

from tnorm.classify import Classifier, Entry, Lexicon
from tnorm.classify.estimators import SentimentClassifier, TextNormalizer, tokenize, tokenize_roots
from tnorm.normalize import Normalizer
from tnorm.normalize.errors import InputError

REVIEWS = pd.read_csv(Path(__file__).parents[2] / "examples" / "reviews.tsv", sep="\t")
LEXICON = Lexicon({"güzel": Entry(0.1), "kötü": Entry(0.9)})
TEXTS = ["cok guzel", "cok kotu", "kotu film"]
TERNARY_LEXICON = Lexicon({**LEXICON.entries, "orta": Entry(0.5, neutrality=3)})
CLASS_NAMES = [
    ["olumlu", "olumsuz"],
    ["positive", "negative"],
    ["olumlu", "olumsuz", "nötr"],
    ["positive", "negative", "neutral"],
    [1, -1, 0],
]


@pytest.mark.parametrize(
    "column",
    [
        ["cok guzel", None],
        (text for text in ["cok guzel", float("nan")]),
        pd.Series(["cok guzel", None], index=[7, 3]),
        pd.Series(["cok guzel", pd.NA], dtype="string"),
        pd.Series(["cok guzel", None], dtype="category"),
        pd.DataFrame({"review": ["cok guzel", np.nan]}),
        pl.Series(["cok guzel", None]),
        pa.chunked_array([["cok guzel"], [None]]),
    ],
)
def test_transformer_accepts_column_types_and_missing_values(column):
    assert TextNormalizer().fit_transform(column).tolist() == ["çok güzel", ""]


def test_transformer_converts_numeric_cells_to_text():
    assert TextNormalizer(numbers=True).transform(pd.Series(["nan", 10])).tolist() == ["nan", "on"]


@pytest.mark.parametrize("column", ["cok guzel", [b"cok guzel"], [["cok", "guzel"], ["kotu"]]])
def test_transformer_rejects_input_that_is_not_a_text_column(column):
    with pytest.raises(InputError, match="expected"):
        TextNormalizer().transform(column)


@pytest.mark.parametrize("dtype", [object, "str", "string"])
def test_many_accepts_pandas_column_with_missing_values(dtype):
    frame = pd.DataFrame({"text": pd.Series(["cok guzel", None, "cok kotu"], dtype=dtype)})
    frame["normalized"] = list(Normalizer().many(frame.text))
    assert frame.normalized.fillna("-").tolist() == ["çok güzel", "-", "çok kötü"]
    assert [result.label for result in Classifier().many(frame.text)] == [
        "positive",
        "unassigned",
        "negative",
    ]


def test_clone_preserves_parameters():
    cloned = clone(TextNormalizer(words={"krg": "kargo"}, case="lower")).set_params(numbers=True)
    assert cloned.transform(["KRG 2 gunde geldi"]).tolist() == ["kargo iki günde geldi"]


def test_transformer_works_in_column_transformer():
    pipeline = make_pipeline(TextNormalizer(case="lower"), TfidfVectorizer())
    transformer = make_column_transformer((pipeline, "review"), verbose_feature_names_out=False)
    assert transformer.fit_transform(pd.DataFrame({"review": ["COK GUZEL", None, "çok gzl"]})).shape == (3, 2)
    assert transformer.get_feature_names_out().tolist() == ["güzel", "çok"]
    with config_context(transform_output="pandas"):
        assert pipeline.fit_transform(TEXTS).shape == (3, 4)


def test_transformer_works_in_grid_search():
    pipeline = make_pipeline(TextNormalizer(), TfidfVectorizer(), LogisticRegression())
    search = GridSearchCV(pipeline, {"textnormalizer__roots": [False, True]}, cv=3, error_score="raise")
    assert search.fit(REVIEWS.text, REVIEWS.label).score(REVIEWS.text, REVIEWS.label) > 0.9


@pytest.mark.parametrize(
    ("tokenizer", "features"), [(tokenize, ["güzeldi", "sıkıcı"]), (tokenize_roots, ["güzel", "sıkıcı"])]
)
def test_tokenizer_merges_spelling_variants_and_is_picklable(tokenizer, features):
    vectorizer = TfidfVectorizer(tokenizer=tokenizer, lowercase=False, token_pattern=None)
    vectorizer = pickle.loads(pickle.dumps(vectorizer)).fit(["SIKICI!", "(sıkıcı), guzeldi...", "Güzeldiii"])
    assert vectorizer.get_feature_names_out().tolist() == features


@pytest.mark.parametrize(
    "y",
    [
        ["positive", "negative", "negative"],
        ["Olumlu", "Olumsuz", "Olumsuz"],
        [1, 0, 0],
        [1.0, -1.0, -1.0],
        [True, False, False],
    ],
)
def test_classifier_predicts_training_class_values(y):
    model = SentimentClassifier(method="keep", lexicon=LEXICON).fit(TEXTS, pd.Series(y))
    texts = ["gzl", "kotu", None]
    assert model.predict(texts).tolist() == y
    positive = model.predict_proba(texts)[:, model.classes_.tolist().index(y[0])]
    assert positive == pytest.approx([0.9, 0.1, 1 / 3])


def test_classifier_supports_three_classes_with_label_mapping():
    labels = {0: "negative", 1: "positive", 2: "neutral"}
    lexicon = Lexicon({**LEXICON.entries, "orta": Entry(0.5, neutrality=3)})
    model = SentimentClassifier(method="keep", lexicon=lexicon, labels=labels).fit(TEXTS, [1, 0, 2])
    assert model.predict(["orta", "guzel", "kotu"]).tolist() == [2, 1, 0]
    probabilities = model.predict_proba(["orta", "guzel", "kotu", None])
    assert probabilities.argmax(axis=1).tolist()[:3] == [2, 1, 0]
    assert probabilities.sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize(
    "y",
    [
        [1, 2, 3],
        [1, 1, 1],
        ["positive", "negative", None],
        [1, 0, np.nan],
        ["olumlu", "positive", "negative"],
    ],
)
def test_ambiguous_labels_raise_input_error(y):
    with pytest.raises(InputError, match=r"unknown label|one positive"):
        SentimentClassifier().fit(TEXTS, y)


def test_lexicon_with_training_method_raises_input_error():
    with pytest.raises(InputError, match="requires method 'adapt' or 'keep'"):
        SentimentClassifier(method="counts", lexicon=LEXICON).fit(TEXTS, [1, 0, 0])


def test_predict_before_fit_raises_not_fitted_error():
    with pytest.raises(NotFittedError):
        SentimentClassifier().predict(TEXTS)


def test_adaptation_learns_new_words_and_survives_pickling():
    texts, y = ["film mavi", "ürün mavi", "film sarı", "ürün sarı"] * 5, [1, 1, 0, 0] * 5
    model = SentimentClassifier(lexicon=LEXICON).fit(texts, y)
    unpickled = pickle.loads(pickle.dumps(model))
    assert unpickled.predict(["mavi", "sarı", "guzel", "kotu"]).tolist() == [1, 0, 1, 0]


def test_classifier_works_with_grid_search_and_roc_auc():
    pipeline = make_pipeline(TextNormalizer(), SentimentClassifier())
    assert is_classifier(pipeline)
    grid = {"sentimentclassifier__method": ["keep", "counts", "fitted"]}
    search = GridSearchCV(pipeline, grid, cv=2, error_score="raise").fit(REVIEWS.text, REVIEWS.label)
    assert search.best_score_ > 0.8
    auc_scores = cross_val_score(
        SentimentClassifier(method="keep"), REVIEWS.text, REVIEWS.label, scoring="roc_auc"
    )
    assert auc_scores.mean() > 0.9


def create_dataset(class_names):
    """Return texts and classes. `class_names` are the positive, negative and, if any, neutral class."""
    return ["cok guzel", "cok kotu", "orta"][: len(class_names)] * 10, class_names * 10


@pytest.mark.parametrize("class_names", CLASS_NAMES, ids=str)
@pytest.mark.parametrize(
    "wrap",
    [
        lambda model: VotingClassifier([("tnorm", model)]),
        lambda model: VotingClassifier([("tnorm", model)], voting="soft"),
        lambda model: StackingClassifier([("tnorm", model)], cv=2),
    ],
    ids=["hard voting", "soft voting", "stacking"],
)
def test_meta_estimator_predicts_original_classes(class_names, wrap):
    texts, y = create_dataset(class_names)
    model = wrap(SentimentClassifier(method="keep", lexicon=TERNARY_LEXICON))
    assert model.fit(texts, y).predict(texts).tolist() == y


@pytest.mark.parametrize("class_names", CLASS_NAMES, ids=str)
def test_cross_val_predict_orders_probabilities_by_class(class_names):
    texts, y = create_dataset(class_names)
    model = SentimentClassifier(method="keep", lexicon=TERNARY_LEXICON)
    probabilities = cross_val_predict(model, texts, y, cv=2, method="predict_proba")
    assert np.unique(y)[probabilities.argmax(axis=1)].tolist() == y


@pytest.mark.parametrize("labels", [None, {"iyi": "positive", "kötü": "negative"}])
def test_adapted_lexicon_keeps_its_direction_inside_meta_estimator(labels):
    y = REVIEWS.label.map({"positive": "iyi", "negative": "kötü"})
    model = VotingClassifier([("tnorm", SentimentClassifier(labels=labels))]).fit(REVIEWS.text, y)
    assert model.predict(["muhteşem", "rezalet"]).tolist() == ["iyi", "kötü"]
    assert model.estimators_[0].classifier_("muhteşem").label == "positive"


@pytest.mark.parametrize("columns", [["title"], ["title", "body"]])
@pytest.mark.parametrize("output", ["default", "pandas", "polars"])
def test_transformer_is_a_step_of_column_transformer(columns, output):
    frame = pd.DataFrame(
        {"title": ["cok iyi", None], "body": ["kotu", "guzel"], "stars": [5, 1]}, index=[7, 3]
    )
    transformer = make_column_transformer((TextNormalizer(), columns), ("passthrough", ["stars"]))
    result = transformer.set_output(transform=output).fit_transform(frame)
    expected = [[*["çok iyi", "kötü"][: len(columns)], 5], [*["", "güzel"][: len(columns)], 1]]
    assert (result if output == "default" else result.to_numpy()).tolist() == expected
    assert transformer.get_feature_names_out()[0] == "textnormalizer__title"


def test_set_output_keeps_name_and_index_after_clone():
    transformer = clone(TextNormalizer().set_output(transform="pandas"))
    result = transformer.fit_transform(pd.Series(["cok iyi"], index=[7], name="yorum"))
    assert result.to_dict() == {"yorum": {7: "çok iyi"}}


def test_one_column_table_feeds_a_vectorizer():
    pipeline = make_pipeline(TextNormalizer(), TfidfVectorizer())
    assert pipeline.fit_transform(pd.DataFrame({"review": TEXTS})).shape == (3, 4)
