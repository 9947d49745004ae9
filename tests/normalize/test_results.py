"""Results as plain dicts and as HTML."""

import json
import pickle
import re

from tnorm.classify import Classifier, Entry, Lexicon
from tnorm.normalize import Normalizer

CLASSIFIER = Classifier(Lexicon({"güzel": Entry(0.1), "kötü": Entry(0.8)}))


def find_highlights(result):
    return re.findall(r"<mark [^>]*>(.*?)</mark>", result._repr_html_())


def test_results_convert_to_plain_dicts():
    normalizer = Normalizer()
    results = [normalizer.explain("cok"), *normalizer.tokens("filmi"), *normalizer.suggest("cok", 1)]
    dicts = [result.as_dict() for result in [*results, CLASSIFIER("güzel"), CLASSIFIER.explain("güzel")]]
    assert json.loads(json.dumps(dicts)) == dicts
    explanation, token, suggestion, result, explained = dicts
    assert (explanation["edits"][0]["after"], token["word"]["root"], suggestion["text"]) == (
        "çok",
        "film",
        "çok",
    )
    assert (result["label"], explained["evidence"][0]["entry"]) == ("positive", "güzel")


def test_explanation_highlights_its_edits():
    assert find_highlights(Normalizer().explain("gzl bir film, cok iyi")) == ["güzel", "çok"]


def test_classification_highlights_its_evidence():
    text = "film guzel, ses kotu"
    for result in (CLASSIFIER(text), pickle.loads(pickle.dumps(CLASSIFIER.explain(text)))):
        assert find_highlights(result) == ["guzel", "kotu"]


def test_html_escapes_the_text():
    for result in (Normalizer().explain("<b>cok</b> & 1"), CLASSIFIER("<b>güzel</b> & 1")):
        assert "&lt;/b&gt; &amp; 1</div>" in result._repr_html_()
