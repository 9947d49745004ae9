"""Reads one token on its own: its letters, apostrophe and capitals, and the choices for its spelling."""

import re
from collections.abc import Callable
from dataclasses import replace

from tnorm.normalize.candidates.clitics import CLITICS, QUESTION_PARTICLES
from tnorm.normalize.decoding.token_merger import is_merge_trigger
from tnorm.normalize.document.hypothesis import Hypothesis
from tnorm.normalize.language_model.vocabulary import compute_capitalization_logp
from tnorm.normalize.limits import MAX_WORD
from tnorm.normalize.model_loader import Model
from tnorm.normalize.morphology.suffixes import respell_suffixes
from tnorm.normalize.ranking import flags
from tnorm.normalize.ranking.ranker import ScoredCandidate, is_english
from tnorm.normalize.results import TokenType
from tnorm.normalize.tokenization.tokenizer import get_token_type
from tnorm.normalize.tokenization.unicode_normalization import (
    APOSTROPHES,
    TURKISH_WORD_PATTERN,
    get_lookup_form,
    normalize_unicode,
    partition_at_apostrophe,
    replace_homoglyphs,
)
from tnorm.variants.alignment import find_edit_operations
from tnorm.variants.casing import CaseShape, copy_case, get_case_shape, lower, lower_english
from tnorm.variants.orthography import fold
from tnorm.variants.phonetic_keys import compute_phonetic_key
lazy from tnorm.normalize.numbers import cardinal

RankingFunction = Callable[[str, bool], list[ScoredCandidate]]
"""As `Model.rank_candidates`."""

_SUFFIXED_NUMBER = re.compile(rf"(.*?)(\d{{1,12}})([{APOSTROPHES}])([a-z]+)")
_PLAIN = re.compile("(?![xX]D+$|[IVX]{2,}$)[a-zçğıöşüA-ZÇĞİÖŞÜ]+")
_SUFFIXED_NAME = re.compile(f"[a-zçğıöşüA-ZÇĞİÖŞÜ][a-zçğıöşü]+[{APOSTROPHES}][a-zçğıöşü]+")
_ZERO_FOR_O = re.compile("(?:[a-zçğıöşüß]+0+)+[a-zçğıöşü]+")
# The letters of other Latin alphabets that names have: Unité, Sées.
_ACCENTED = re.compile("[àáäãåèéêëñóôøúćčšž]")
_MAY_LACK_MARKS = re.compile("[a-zı]*[cgiıosu][a-zı]*")
_MORE_THAN_DIACRITICS = flags.INFORMAL | flags.GUESS | flags.CLITIC | flags.SPLIT
# The word as typed trails by this much when a repair is sure enough to show a habit of the writer's.
_SURE = 3.0
_TITLE, _MIXED = int(CaseShape.TITLE), int(CaseShape.MIXED)
# In log odds. Foreign names take suffixes by their sound, so a typed ı stays unless the line is full of them.
_AS_SEEN, _AGAINST_MARKS = 2.5, -1.0
# The errors on held-out edited text are fewest about here.
_TRUST_IN_CAPITAL = 0.6
_LETTER_ENDINGS = "aeıiuümn"
# A foreign-looking word is read as Turkish only if that gives a word at least this common.
_COMMON = -14.5


class TokenNormalizer:
    def __init__(
        self,
        model: Model,
        choices: RankingFunction,
        decided: Callable[[str], list[ScoredCandidate]] = lambda _: [],
    ) -> None:
        """`decided` returns the precomputed result of `choices`, or `[]` if there is none."""
        self._model, self._choices, self._decided = model, choices, decided

    def normalize_token(self, token: str, may_be_name: bool = True) -> Hypothesis:
        """No guess is made at a name, so none is looked for while a first capital may mark one."""
        if len(token) > MAX_WORD:
            return _untouched(token, "protected")
        # Only forms in small Turkish letters are decided, so such a token needs no closer look.
        if token.isalpha() and len(token) > 1 and (choices := self._decided(token)):
            return _among(choices, token, token, 0, token)
        if _PLAIN.fullmatch(token):
            return self._word(token, token, may_be_name)
        if _SUFFIXED_NAME.fullmatch(token):
            return self._suffixed(token, token)
        kind = get_token_type(token)
        if kind == "number":
            return self._number(token)
        if _ZERO_FOR_O.fullmatch(token) and (hypothesis := self._disguised(token, token)).rule:
            return hypothesis
        if kind != "word" or "_" in token:
            return _untouched(token, kind)
        return self._odd_word(token)

    def _word(self, token: str, letters: str, may_be_name: bool = False) -> Hypothesis:
        """`letters` is the token in Turkish letters."""
        shape = 0 if letters.islower() else _TITLE if letters.istitle() else int(get_case_shape(letters))
        typed = lower(letters) if shape else letters
        guess = shape != _MIXED and not (shape == _TITLE and may_be_name)
        choices = self._choices(typed, guess) if len(typed) > 1 else _letter(typed)
        if shape and "I" in letters:
            choices = self._with_capital_i(letters, choices)
            # A capital I shows nothing of the keyboard.
            typed = typed if "ı" in letters else typed.replace("ı", "i")
        return _among(choices, token, letters, shape, typed)

    def _with_capital_i(self, letters: str, choices: list[ScoredCandidate]) -> list[ScoredCandidate]:
        """A capital I may be a ı, an İ that the keyboard lacks, or the I of an English word."""
        english = self._model.vocabulary.get_attested_entry(lower_english(letters))
        swap = flags.DOTS_I | flags.DOTS_CAPITAL
        choices = [replace(c, flags=c.flags ^ swap) if c.flags & flags.DOTS_I else c for c in choices]
        if english and (is_english(english) or english.cased_form.startswith("I")):
            as_typed = ScoredCandidate(choices[0].score + 2, lower_english(letters), "", flags.FOREIGN)
            return [as_typed, *(c for c in choices if c.rule and c.text != as_typed.text)]
        return choices

    def _odd_word(self, token: str) -> Hypothesis:
        """A word with an apostrophe, or with letters outside the Turkish alphabet."""
        letters = normalize_unicode(token)
        if not TURKISH_WORD_PATTERN.fullmatch(get_lookup_form(letters)):
            return self._disguised(token, letters)
        hypothesis = (
            self._suffixed(token, letters)
            if partition_at_apostrophe(letters)[1]
            else self._word(token, letters)
        )
        for rival in (hypothesis, *hypothesis.alternatives):
            rival.rule = rival.rule or "letters" * (rival.output != token)
        return hypothesis

    def _disguised(self, token: str, letters: str) -> Hypothesis:
        vocabulary, typed, plain = self._model.vocabulary, lower(letters), replace_homoglyphs(letters)
        is_name = letters.istitle() and _ACCENTED.search(letters)
        if _PLAIN.fullmatch(plain) and len(plain) > 2 and not (is_name or vocabulary.is_attested(typed)):
            hypothesis = self._word(token, plain)
            entry = vocabulary.get_entry(hypothesis.text)
            # café and José keep their accents: cafe is no Turkish word, and Jose is a name.
            turkish = entry.pos not in ("", "Prop") and entry.name_log_odds < 0
            likely = entry.logp > _COMMON or len(plain) > 5
            if turkish and likely and hypothesis.rule in ("", "diacritics", "stretch", "spoken"):
                return hypothesis.copy_as_edit(token, "letters")
        return Hypothesis(token, "word", get_case_shape(token), get_lookup_form(typed), token)

    def _suffixed(self, token: str, letters: str) -> Hypothesis:
        """An apostrophe marks a name, so only diacritics are mended: the name's, and then its suffixes'.

        A name's sound is uncertain, so the line's habits may keep its suffixes as they were typed.
        """
        head, mark, tail = partition_at_apostrophe(letters)
        name, typed_tail, shape = lower(head), lower(tail), get_case_shape(letters)
        names = self._choices(name, False) if len(name) > 1 else []
        names = [c for c in names if fold(c.text) == fold(name) and not c.flags & _MORE_THAN_DIACRITICS]
        names = names or [ScoredCandidate(0, name, "", 0)]
        rivals = []
        for choice in self._with_capital_i(head, names) if "I" in head else names:
            score, text, rule, marks = choice.score, choice.text, choice.rule, choice.flags
            if shape and len(names) > 1:
                score += _TRUST_IN_CAPITAL * compute_capitalization_logp(
                    self._model.vocabulary.get_entry(text), shape == CaseShape.UPPER
                )
            start, (ending, lead) = copy_case(head, text) if rule else head, self._ending(text, typed_tail)
            if ending != typed_tail:
                mended, _ = flags.describe(find_edit_operations(typed_tail, ending))
                out = start + mark + copy_case(tail, ending)
                rivals.append(
                    Hypothesis(token, "word", shape, text + ending, out, "diacritics", score, marks | mended)
                )
            if ending == typed_tail or not rule:
                score -= lead * (ending != typed_tail)
                rivals.append(
                    Hypothesis(
                        token, "word", shape, text + typed_tail, start + mark + tail, rule, score, marks
                    )
                )
        hypothesis, repair = _best(sorted(rivals, key=lambda rival: -rival.score))
        hypothesis.style_indicators = flags.find_style_indicators("", repair, False, False)
        return hypothesis

    def _number(self, token: str) -> Hypothesis:
        hypothesis = Hypothesis(token, "number", CaseShape.LOWER, token, token)
        if match := _SUFFIXED_NUMBER.fullmatch(token):
            before, digits, mark, tail = match.groups()
            ending = respell_suffixes(cardinal(int(digits)), tail)
            if ending != tail and fold(ending) == tail:
                hypothesis.text = hypothesis.output = before + digits + mark + ending
                hypothesis.rule = "diacritics"
        return hypothesis

    def _ending(self, name: str, tail: str) -> tuple[str, float]:
        """A name's suffixes with the diacritics that they are seen with, or else that its sound asks for, and
        their lead over those typed.
        """
        model, folded = self._model, fold(name + tail)
        if not _MAY_LACK_MARKS.fullmatch(tail):
            return tail, 0
        seen = [
            w
            for w in model.word_index.get_words(compute_phonetic_key(folded))
            if w.startswith(name) and fold(w) == folded
        ]
        if seen and model.vocabulary.get_entry(seen[0]).name_log_odds > 0:
            return seen[0][len(name) :], _AS_SEEN if tail.isascii() else _AGAINST_MARKS
        ending, lead = model.diacritic_restorer.restore_diacritics(fold(tail), name)
        return ending, min(lead, _AS_SEEN) if tail.isascii() else _AGAINST_MARKS


def _among(choices: list[ScoredCandidate], token: str, letters: str, shape: int, typed: str) -> Hypothesis:
    """The best reading, with what it shows of its writer and whether its neighbours have a say."""
    if len(choices) == 1 and not (best := choices[0]).rule:
        hypothesis = Hypothesis(
            token, "word", shape, best.text, letters, "", best.score, repair := best.flags
        )
    else:
        rivals = []
        for c in choices:
            if not shape and c.flags & flags.IF_CAPITAL:
                break
            out = (copy_case(letters, c.text) if shape else c.text) if c.rule else letters
            rivals.append(Hypothesis(token, "word", shape, c.text, out, c.rule, c.score, c.flags))
        hypothesis, repair = _best(rivals)
    text, marks = hypothesis.text, hypothesis.flags
    hypothesis.style_indicators = flags.find_style_indicators(typed, repair, shape > 0, text in CLITICS)
    if text in QUESTION_PARTICLES:
        hypothesis.needs_context = True
    elif (marks & flags.LOOSE and shape != _TITLE) or is_merge_trigger(text):
        hypothesis.is_merge_candidate = hypothesis.needs_context = True
    elif shape and marks & flags.UNKNOWN:
        hypothesis.needs_context = True
    return hypothesis


def _untouched(token: str, kind: TokenType) -> Hypothesis:
    """Neighbours look its text up, so that must not hold half of an emoji, as a link that was cut off may."""
    return Hypothesis(token, kind, CaseShape.LOWER, token.encode(errors="replace").decode(), token)


def _letter(typed: str) -> list[ScoredCandidate]:
    return [
        ScoredCandidate(
            0, typed, "", flags.ENDING if typed in _LETTER_ENDINGS else flags.FRAGMENT * (typed != "o")
        )
    ]


def _best(rivals: list[Hypothesis]) -> tuple[Hypothesis, int]:
    """The first, which lists them all if there are several, and its traits if it is sure."""
    first = rivals[0]
    if len(rivals) == 1:
        return first, first.flags
    # A copy, so that no reading refers to itself and what a cache drops is freed at once.
    best = Hypothesis(
        first.source, "word", first.shape, first.text, first.output, first.rule, first.score, first.flags
    )
    best.alternatives, best.needs_context = tuple(rivals), True
    for rival in rivals if best.rule else ():
        if not rival.rule and rival.score > best.score - _SURE:
            return best, 0
    return best, best.flags
