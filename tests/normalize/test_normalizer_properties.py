import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tnorm.normalize import Normalizer

quick_settings = settings(max_examples=150, derandomize=True, deadline=None, database=None)

NORMALIZERS = [
    Normalizer(),
    Normalizer(case="restore", numbers=True),
    Normalizer(case="lower", min_confidence=0.9),
    Normalizer(roots=True, numbers=True, words=["zıpzıp", ("a b", "c")]),
]
FRAGMENTS = [
    *"cok guzel IYI Istanbul'da hiç bir mi de bende ye lar a b o".split(),
    *"İ ı i̇ gÃ¼zel hαrikα sev_NEG mükem mel".split(),
    *"7 4'ü %50 8/10 3. :D ' ’ . , ! - _ # @ \u0307 ß ǅ ﬁ \ud800 \x00".split(),
    *[" ", " ", " ", " ", "\n", "\r\n"],
]
texts = st.text() | st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=2), max_size=25).map("".join)
PROTECTED_SPANS = [
    "https://a.com/cok?x=7",
    "cok.guzel@ornek.com",
    "@Cok_guzel",
    "#CokGuzel2",
    "AB12-cok",
    "ornek.com/cok",
]


@pytest.mark.parametrize("normalizer", NORMALIZERS)
@quick_settings
@given(texts)
def test_applying_edits_reproduces_output(normalizer, text):
    explanation, rebuilt, offset = normalizer.explain(text), "", 0
    for edit in explanation.edits:
        assert edit.start >= offset
        assert text[edit.start : edit.end] == edit.before != edit.after
        assert 0 <= edit.confidence <= 1
        rebuilt, offset = rebuilt + text[offset : edit.start] + edit.after, edit.end
    assert rebuilt + text[offset:] == explanation.text == normalizer(text)
    assert explanation.text.count("\n") == text.count("\n")


@pytest.mark.parametrize("normalizer", NORMALIZERS)
@quick_settings
@given(texts)
def test_tokens_match_words_and_input_spans(normalizer, text):
    tokens = normalizer.tokens(text)
    assert [token.word for token in tokens] == normalizer.words(text)
    assert all(text[start:end] == word.typed for start, end, word in tokens)


@pytest.mark.parametrize("normalizer", NORMALIZERS)
@quick_settings
@given(texts, st.sampled_from(PROTECTED_SPANS), texts)
def test_protected_spans_never_change(normalizer, before, span, after):
    assert span in normalizer(f"{before} {span} {after}")


@pytest.mark.parametrize("normalizer", NORMALIZERS)
@pytest.mark.parametrize("token", ["http://a.com/\ud83d", "a.com/g\udcfczel-cok", "\ud83d", "Ã\ud83d"])
@pytest.mark.parametrize("template", ["{} de", "{} demi", "{} mi", "kargo yu {}", "oldu ama {}", "{} a"])
def test_lone_surrogate_is_preserved(normalizer, token, template):
    text = template.format(token)
    assert token.removeprefix("Ã") in normalizer(text)
    assert token.removeprefix("Ã") in [word.text for word in normalizer.words(text)]


@quick_settings
@given(texts)
def test_known_and_suggest_accept_any_string(text):
    assert NORMALIZERS[3].known(text) in (True, False)
    assert all(0 <= suggestion.confidence <= 1 for suggestion in NORMALIZERS[3].suggest(text))
