"""Attaches suffixes to numbers, initialisms and names with an apostrophe.

50 ye -> 50'ye, 2003ten -> 2003'ten, 95'de -> 95'te, gsya -> GS'ye, Türkiye 'nin -> Türkiye'nin.
"""

import re

from tnorm.normalize.candidates.clitics import CLITICS
from tnorm.normalize.document.hypothesis import Hypothesis, HypothesisCache
from tnorm.normalize.language_model.vocabulary import Vocabulary
from tnorm.normalize.morphology.analyzer import SUFFIX_CLASSES
from tnorm.normalize.morphology.suffixes import agrees_with_host, is_detached_suffix, respell_suffixes
from tnorm.normalize.numbers import cardinal
from tnorm.normalize.ranking import flags
from tnorm.normalize.tokenization.unicode_normalization import APOSTROPHES
from tnorm.variants.casing import CaseShape, lower, upper
from tnorm.variants.orthography import fold

_SUFFIX_SEPARATORS = (" ", " '", "' ", " ' ")
# Both patterns capture (head, optional apostrophe, suffixes).
_NUMBER_PATTERN = re.compile(rf"(\d{{1,12}})([{APOSTROPHES}]?)([a-zçğıöşü]*)")
# An initialism without vowels is read by letter names, which end in e. A final K is excluded, because it is
# read as either ke or ka.
_INITIALISM_PATTERN = re.compile(
    rf"(?i:([b-dfghj-np-tv-zçğş]{{1,4}}[b-dfghjlmnp-tv-zçğş]))([{APOSTROPHES}]?)([a-zçğıöşü]{{2,}})"
)
_MAX_HOST_DIGITS = 9
_MIN_NAME_LOG_ODDS = 1


class ApostropheRestorer:
    def __init__(self, vocabulary: Vocabulary, cache: HypothesisCache) -> None:
        self._vocabulary, self._cache = vocabulary, cache

    def attach_suffixes(self, hypotheses: list[Hypothesis], segments: list[str]) -> None:
        """Edit both lists in place. Merging two tokens shortens them."""
        for index in reversed(range(len(hypotheses))):
            hypothesis = hypotheses[index]
            if index and self._is_suffix_of(hypotheses[index - 1], segments[2 * index], hypothesis):
                source = "".join(segments[2 * index - 1 : 2 * index + 2])
                merged = self._cache[f"{hypotheses[index - 1].output}'{lower(hypothesis.source)}"]
                hypotheses[index - 1 : index + 1] = [self._respell_token(merged).copy_as_edit(source, "join")]
                segments[2 * index - 1 : 2 * index + 2] = [source]
            elif hypothesis.rule not in ("join", "user", "number") and not hypothesis.user_entry:
                hypotheses[index] = self._respell_token(hypothesis)

    def _respell_token(self, hypothesis: Hypothesis) -> Hypothesis:
        """Give a number or initialism an apostrophe, and the suffixes that its pronunciation requires."""
        source = hypothesis.source
        if hypothesis.kind != "word" and (match := _NUMBER_PATTERN.fullmatch(source)):
            head, apostrophe, tail = match.groups()
            pronunciation = cardinal(int(head))
            # Without an apostrophe, a single letter may be a unit or a label: 5m, 3a.
            if not apostrophe and not (len(tail) > 1 and agrees_with_host(pronunciation, tail)):
                return hypothesis
        elif (match := _INITIALISM_PATTERN.fullmatch(source)) and self._is_initialism(match[1], hypothesis):
            head, apostrophe, tail, pronunciation = upper(match[1]), match[2], match[3], "e"
        else:
            return hypothesis
        suffixes = respell_suffixes(pronunciation, tail)
        output = head + (apostrophe or "'") + suffixes
        if not suffixes or len(suffixes) > len(tail) + 1 or output == hypothesis.output:
            return hypothesis
        return self._cache[output].copy_as_edit(source, "case")

    def _is_initialism(self, head: str, hypothesis: Hypothesis) -> bool:
        """Whether `head` is a known initialism, and the whole token is not some other word."""
        entry = self._vocabulary.get_entry(hypothesis.text)
        is_other_word = entry.pos and not entry.cased_form.startswith(upper(head))
        is_known = self._vocabulary.get_entry(lower(head)).cased_form == upper(head)
        return is_known and not is_other_word and hypothesis.rule != "clitic"

    def _is_suffix_of(self, host: Hypothesis, separator: str, suffix: Hypothesis) -> bool:
        if separator not in _SUFFIX_SEPARATORS or not suffix.source.isalpha():
            return False
        if suffix.shape == CaseShape.TITLE or suffix.user_entry:
            return False
        letters, has_apostrophe = lower(suffix.source), separator != " "
        if host.source.isdecimal():
            return (
                len(host.source) <= _MAX_HOST_DIGITS
                and (has_apostrophe or is_detached_suffix(letters) or _is_unambiguous_suffix(suffix))
                and agrees_with_host(cardinal(int(host.source)), letters)
            )
        if host.kind == "protected":
            # A code's pronunciation is unknown, so harmony is not checked: 4g den.
            return host.source.isalnum() and _is_unambiguous_suffix(suffix) and is_detached_suffix(letters)
        is_word = len(host.source) > 1 and host.source.isalpha()
        return has_apostrophe and is_word and self._is_inflected_name(host.text, letters)

    def _is_inflected_name(self, name: str, letters: str) -> bool:
        """Whether `name` is an uninflected name that takes the suffixes `letters` after an apostrophe."""
        entry = self._vocabulary.get_entry(name)
        if entry.name_log_odds <= _MIN_NAME_LOG_ODDS or "'" in entry.cased_form:
            return False
        if inflected_entry := self._vocabulary.get_attested_entry(name + letters):
            return inflected_entry.name_log_odds > 0 and inflected_entry.cased_form.find("'") == len(name)
        return any(
            analysis.stem.surface == name and analysis.suffixes[0][1] in SUFFIX_CLASSES["cases"]
            for analysis in self._vocabulary.analyzer.analyze_folded(fold(name + letters))
        )


def _is_unambiguous_suffix(hypothesis: Hypothesis) -> bool:
    """Whether it is a suffix sequence that is rarely a word of its own."""
    return (
        bool(hypothesis.flags & flags.ENDING) and len(hypothesis.text) > 1 and hypothesis.text not in CLITICS
    )
