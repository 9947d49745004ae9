"""Rules for particles and suffixes that are separate tokens: geldi mi, güzel di, "Vatikan"ın.

Without these rules, each would be normalized to the most frequent word with its letters.
"""

import re

from tnorm.normalize.candidates.clitics import QUESTION_PARTICLES, harmonize_clitic, move_person_suffix
from tnorm.normalize.decoding.style_features import compute_style_features
from tnorm.normalize.document.hypothesis import Hypothesis, HypothesisCache
from tnorm.normalize.language_model.vocabulary import Vocabulary
from tnorm.normalize.morphology.suffixes import agrees_with_name, parse_suffixes
from tnorm.normalize.ranking.flags import ENDING, STYLE_FEATURES
from tnorm.normalize.tokenization.unicode_normalization import APOSTROPHES, partition_at_apostrophe
from tnorm.variants.casing import copy_case, lower
from tnorm.variants.phonetic_keys import compute_phonetic_key

NEGATIVE_COPULAS = ("değil", "değil mi")

_CLOSING_PUNCTUATION_PATTERN = re.compile(rf"\.? ?(?:[{APOSTROPHES}\"”»)\]] ?)+")
_HYPHEN_PATTERN = re.compile(" ?- ?")
# The folded vowels that link the words of a Persian compound: Aşk-ı Memnu.
_IZAFET_VOWELS = ("i", "u")
# The style vector starts with a bias term.
_HAS_DOTLESS_I_INDEX = 1 + STYLE_FEATURES.index("has ı")


def verify_negative_copula(
    hypotheses: list[Hypothesis], segments: list[str], index: int, vocabulary: Vocabulary
) -> Hypothesis:
    """Return the hypothesis at `index`, one of `NEGATIVE_COPULAS`, or revert it if it may not be a negation.

    di means değil only before a question particle. Elsewhere it is the past tense suffix, and may merge with
    the previous word. demi means değil mi, but after a noun or pronoun it may be de mi.
    """
    hypothesis = hypotheses[index]
    key = compute_phonetic_key(lower(hypothesis.source))
    precedes_question = index + 1 < len(hypotheses) and hypotheses[index + 1].text in QUESTION_PARTICLES
    if key == "di" and not precedes_question:
        suffix = hypothesis.revert_edit()
        suffix.flags, suffix.is_merge_candidate, suffix.needs_context = ENDING, True, True
        return suffix
    if key == "demi" and index and segments[2 * index] == " ":
        previous_pos = vocabulary.get_entry(hypotheses[index - 1].text).pos
        if previous_pos in ("Noun", "Pron", "Prop"):
            return hypothesis.revert_edit()
    return hypothesis


def harmonize_question(
    host: Hypothesis, particle: Hypothesis, vocabulary: Vocabulary
) -> tuple[Hypothesis, Hypothesis]:
    """Make the question `particle` agree with `host`, and move a spoken person suffix onto it.

    Names and unknown words are skipped, because their spelling does not determine their pronunciation.
    """
    last_word = host.text.rpartition(" ")[2]
    if host.kind != "word" or not vocabulary.get_entry(last_word).is_regular_word:
        return host, particle
    is_spoken = host.rule in ("spoken", "contraction")
    if is_spoken and (words := move_person_suffix(host.text, particle.text, vocabulary)):
        return _replace_text(host, words[0], "spoken"), _replace_text(particle, words[1], "spoken")
    text = harmonize_clitic(QUESTION_PARTICLES[particle.text], last_word, vocabulary)
    # The particle's own root has two letters. A longer root indicates a homograph, such as müdür.
    if text == particle.text or len(vocabulary.get_entry(particle.text).root) > 2:
        return host, particle
    return host, _replace_text(particle, text, "harmony")


def respell_detached_suffix(
    hypotheses: list[Hypothesis], segments: list[str], index: int, cache: HypothesisCache
) -> Hypothesis | None:
    """Restore the diacritics of a suffix that a quote, bracket or hyphen separates from its host.

    Returns `None` if the token at `index` is not such a suffix.
    """
    host, suffix, separator = hypotheses[index - 1], hypotheses[index], segments[2 * index]
    source = suffix.source
    if not (source.isascii() and parse_suffixes(source)) or suffix.user_entry:
        return None
    is_izafet = source in _IZAFET_VOWELS and _HYPHEN_PATTERN.fullmatch(separator)
    if not (is_izafet or _CLOSING_PUNCTUATION_PATTERN.fullmatch(separator)):
        return None
    word = host.output.rpartition(" ")[2]
    if not (word.isdecimal() or (word.isalpha() and (host.shape or agrees_with_name(word, source)))):
        return None
    # If the line contains ı, the keyboard has that key and a typed i is intentional.
    if compute_style_features(hypotheses, segments)[_HAS_DOTLESS_I_INDEX]:
        text = source
    else:
        text = partition_at_apostrophe(cache[f"{word}'{source}"].output)[2]
    return Hypothesis(source, "word", suffix.shape, text, text, "diacritics" if text != source else "")


def _replace_text(hypothesis: Hypothesis, text: str, rule: str) -> Hypothesis:
    output = copy_case(hypothesis.output, text)
    return Hypothesis(hypothesis.source, "word", hypothesis.shape, text, output, rule)
