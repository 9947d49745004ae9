"""Selects the vocabulary, estimates each word's entry, and writes the word tables and indexes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from math import exp, log, log1p
from pathlib import Path
from typing import NamedTuple

from tnorm.normalize.candidates.clitics import find_trailing_clitics
from tnorm.normalize.candidates.index import build_neighbor_rows, build_word_rows
from tnorm.normalize.document.boundaries import COMMA, END, NUMBER, START
from tnorm.normalize.language_model.character_ngram import BITS_PER_LETTER, SURPRISAL_SCALE, encode_trigrams
from tnorm.normalize.language_model.vocabulary import (
    MORPHOLOGY_WEIGHT,
    UNKNOWN_LOGP,
    VocabularyEntry,
    format_proper_noun,
    serialize_entry,
)
from tnorm.normalize.morphology.analyzer import PROPER_NOUN_POS, Analysis, MorphologicalAnalyzer
from tnorm.normalize.morphology.parse_ranking import Parse, rank_parses, serialize_parses
from tnorm.normalize.tokenization.unicode_normalization import TURKISH_WORD_PATTERN
from tnorm.normalize.util.trie_table import TrieTable, read_json, replace_file
from tnorm.variants.casing import capitalize
from tnorm.variants.orthography import fold, remove_elongation
from tnorm.variants.rewrite_rules import get_source_matcher, replace_match
from training.common.serialization import write_json
from training.datasets.encoded_corpus import CasedFormCounts

# The interpolation weights of the sources. They sum to 1 with `MORPHOLOGY_WEIGHT`.
_EDITED_WEIGHT, _INFORMAL_WEIGHT, _SUBTITLES_WEIGHT, _KEYBOARD_WEIGHT = 0.43, 0.43, 0.08, 0.03
# Keyboard frequency classes per nat, estimated from the same words' counts in edited text.
_KEYBOARD_CLASS_SCALE = 12.5
# The numbers of frequent words, and of frequent parse signatures, that get a word class of their own.
_WORD_CLASS_COUNT, _SIGNATURE_CLASS_COUNT = 700, 300
# The minimum logp of a fuzzy candidate, which corresponds to a corpus count of about 3.
_MIN_NEIGHBOR_LOGP = -15.9
# The minimum logp of any candidate that has no analysis.
_MIN_UNPARSED_LOGP = -17.0
# The fraction of a word's occurrences in uncorrected text that are typed as another word with the same
# folded form.
_FOLDING_RATE = 0.05
# A form without an analysis is slang if it has this count in normalized informal text.
_MIN_SLANG_COUNT = 15
# A suffix sequence is indexed if this many words have it.
_MIN_SUFFIX_SEQUENCE_COUNT = 3


class CorpusCounts(NamedTuple):
    edited: Counter[str]
    informal: Counter[str]
    is_normalized: bool
    """Whether an earlier model has normalized the informal text."""
    subtitles: Counter[str]
    keyboard: Mapping[str, int]
    english: Counter[str]
    edited_forms: CasedFormCounts
    informal_forms: CasedFormCounts


def build_vocabulary(model_directory: Path, counts: CorpusCounts) -> dict[str, VocabularyEntry]:
    """Write the tables, and return the entries by decreasing probability."""
    analyzer, root_weights = MorphologicalAnalyzer(model_directory), read_json(model_directory / "roots.json")
    analyses = {word: analyzer.analyze_word(word) for word in _collect_forms(counts)}
    words = [word for word in analyses if _is_word(word, analyses[word], counts, analyzer)]
    probabilities, edited_probabilities = _estimate_probabilities(words, analyses, counts)
    words.sort(key=lambda word: (-probabilities[word], word))
    name_log_odds = {word: _estimate_name_log_odds(word, analyses[word], counts) for word in words}
    analyses = {word: _filter_by_capitalization(analyses[word], name_log_odds[word][0]) for word in words}
    parses = {word: rank_parses(analyses[word], root_weights) for word in words}
    word_classes = _assign_word_classes(words, parses, probabilities)
    root_probabilities: dict[str, float] = defaultdict(float)
    for word in words:
        root_probabilities[parses[word][0].root if parses[word] else word] += probabilities[word]

    entries = {}
    for word in words:
        parse = parses[word][0] if parses[word] else Parse("", "", (), ())
        edited_log_odds, informal_log_odds = name_log_odds[word]
        signature = _get_signature(parses[word]) or ("name" if edited_log_odds > 0 else "?")
        entries[word] = VocabularyEntry(
            logp=log(probabilities[word]),
            formal_log_ratio=log(edited_probabilities[word] / probabilities[word]),
            english_log_count=log1p(counts.english[word]),
            name_log_odds=edited_log_odds,
            informal_name_log_odds=informal_log_odds,
            root_logp=log(root_probabilities[parse.root or word]),
            word_class=word_classes.get(f"={word}", word_classes.get(signature, word_classes["?"])),
            negated=parse.negated,
            root=parse.root,
            pos=parse.pos,
            cased_form=_select_cased_form(word, analyses[word], counts),
            serialized_parses=serialize_parses(word, parses[word]),
            attested=True,
        )
    write_json(model_directory / "groups.json", word_classes)
    _write_word_tables(model_directory, entries)
    _write_suffix_index(model_directory, [analyses[word][0] for word in words if analyses[word]])
    return entries


def compute_capitalized_fractions(form_counts: CasedFormCounts) -> dict[str, float]:
    """Return the smoothed fraction of each word's occurrences that are capitalized."""
    return {
        word: (_count_capitalized(forms) + 0.1) / (forms.total() + 1) for word, forms in form_counts.items()
    }


def is_listed_misspelling(word: str, analyzer: MorphologicalAnalyzer) -> bool:
    """Whether an unambiguous word rule corrects `word`. zeyrek accepts some of these: herşey, yanlız."""
    return any(
        analyzer.analyze_word(replace_match(word, offset, rule.source, rule.target).rpartition(" ")[2])
        for offset, rule in get_source_matcher().find_matches(fold(word))
        if rule.name != "spoken" and not rule.is_ambiguous and f"^{word}$".startswith(rule.source)
    )


def _collect_forms(counts: CorpusCounts) -> list[str]:
    repeated = [
        word for source in (counts.informal, counts.english) for word, count in source.items() if count > 1
    ]
    return [word for word in dict.fromkeys([*counts.edited, *counts.keyboard, *repeated]) if word.isalpha()]


def _is_word(
    word: str, analyses: list[Analysis], counts: CorpusCounts, analyzer: MorphologicalAnalyzer
) -> bool:
    forms = counts.edited_forms.get(word, Counter())
    is_name = _count_capitalized(forms) > max(2, 0.9 * forms.total())
    if not is_name and (is_listed_misspelling(word, analyzer) or _is_elongated(word, counts)):
        return False
    if analyses or counts.edited[word] > 1 or word in counts.keyboard or counts.english[word] > 2:
        return True
    return counts.is_normalized and counts.informal[word] >= _MIN_SLANG_COUNT


def _is_elongated(word: str, counts: CorpusCounts) -> bool:
    """A form that is frequent in edited text relative to its base form is not elongated: camii, müdafaa."""
    base_form = remove_elongation(word)
    if (
        base_form == word
        or counts.english[word]
        or counts.edited[word] > max(1, counts.edited[base_form] / 10)
    ):
        return False
    return counts.informal[base_form] + counts.edited[base_form] > 0


def _estimate_probabilities(
    words: list[str], analyses: Mapping[str, list[Analysis]], counts: CorpusCounts
) -> tuple[dict[str, float], dict[str, float]]:
    """Return each word's probability in all text, and in edited text."""
    edited_rates = _compute_rates(counts.edited)
    subtitle_rates = _compute_rates(_subtract_folded_counts(counts.subtitles))
    informal_rates = _compute_rates(
        counts.informal if counts.is_normalized else _subtract_folded_counts(counts.informal)
    )
    keyboard_rates = _compute_rates(
        {
            word: exp(frequency_class / _KEYBOARD_CLASS_SCALE)
            for word, frequency_class in counts.keyboard.items()
        }
    )
    probabilities, edited_probabilities = {}, {}
    for word in words:
        edited, keyboard = edited_rates.get(word, 0), keyboard_rates.get(word, 0)
        informal, subtitles = informal_rates.get(word, 0), subtitle_rates.get(word, 0)
        prior = MORPHOLOGY_WEIGHT * _sum_probabilities(analyses[word]) + exp(UNKNOWN_LOGP - 2)
        # The rate in correctly spelled sources caps the rates in sources that have misspellings.
        reliable = edited + keyboard / 10
        if not analyses[word] and not counts.is_normalized:
            informal, subtitles = min(informal, 3 * reliable), min(subtitles, 3 * reliable)
        elif any(find_trailing_clitics(fold(word))):
            # Most occurrences of bende in informal text mean ben de.
            informal = min(informal, 2 * reliable + prior)
        corpus_rate = sum(
            (_EDITED_WEIGHT * edited, _INFORMAL_WEIGHT * informal, _SUBTITLES_WEIGHT * subtitles)
        )
        probabilities[word] = prior + corpus_rate + _KEYBOARD_WEIGHT * keyboard
        edited_probabilities[word] = reliable + prior + exp(UNKNOWN_LOGP + 1)
    return probabilities, edited_probabilities


def _sum_probabilities(analyses: Iterable[Analysis]) -> float:
    return sum(exp(analysis.logp) for analysis in analyses)


def _compute_rates(counts: Mapping[str, float]) -> dict[str, float]:
    """Return relative frequencies with an absolute discount of 0.5."""
    total = sum(counts.values())
    return {word: (count - 0.5) / total for word, count in counts.items() if count >= 1}


def _subtract_folded_counts(counts: Counter[str]) -> dict[str, float]:
    """Discount words that share a folded form with a more frequent one: most kotu tokens mean kötü."""
    max_counts: Counter[str] = Counter()
    for word, count in counts.items():
        max_counts[fold(word)] = max(max_counts[fold(word)], count)
    return {
        word: count - _FOLDING_RATE * max_counts[fold(word)] * (count < max_counts[fold(word)])
        for word, count in counts.items()
    }


def _count_capitalized(forms: Counter[str]) -> int:
    return sum(count for form, count in forms.items() if not form.islower())


def _is_proper_noun(analysis: Analysis) -> bool:
    return analysis.stem.pos in PROPER_NOUN_POS


def _estimate_name_log_odds(word: str, analyses: list[Analysis], counts: CorpusCounts) -> tuple[float, float]:
    """Return the log odds of capitalization in edited text and in informal text.

    The first is smoothed toward the probability of a proper noun analysis, and the second toward the first.
    """
    total = _sum_probabilities(analyses)
    prior = _sum_probabilities(filter(_is_proper_noun, analyses)) / total if total else 0.4
    probability, log_odds = min(max(prior, 0.03), 0.97), []
    for form_counts in (counts.edited_forms, counts.informal_forms):
        forms = form_counts.get(word, Counter())
        probability = (_count_capitalized(forms) + 2 * probability) / (forms.total() + 2)
        log_odds.append(min(max(log(probability / (1.000001 - probability)), -6), 6))
    return log_odds[0], log_odds[1]


def _filter_by_capitalization(analyses: list[Analysis], name_log_odds: float) -> list[Analysis]:
    """Keep only proper noun analyses if the word is nearly always capitalized, and none if it rarely is."""
    if -1.5 < name_log_odds < 2.5:
        return analyses
    return [analysis for analysis in analyses if _is_proper_noun(analysis) == (name_log_odds > 0)] or analyses


def _select_cased_form(word: str, analyses: list[Analysis], counts: CorpusCounts) -> str:
    """Prefer the most frequent capitalized form in edited text, then in informal text, then the analysis."""
    edited_forms = counts.edited_forms.get(word, {}).items()
    forms = Counter({form: count for form, count in edited_forms if not form.islower()})
    if forms.total() < 2:
        informal_forms = {
            form: count for form, count in counts.informal_forms.get(word, {}).items() if not form.islower()
        }
        forms.update(
            {
                form: count
                for form, count in informal_forms.items()
                if count > 1 and "'" in form and not form.isupper()
            }
        )
        if all(map(_is_proper_noun, analyses)):
            forms.update({form: count for form, count in informal_forms.items() if count > 2})
    is_name = bool(analyses) and _is_proper_noun(analyses[0])
    default_form = format_proper_noun(analyses[0]) if is_name else ""
    cased_form = forms.most_common(1)[0][0] if forms else default_form
    is_emphasis = cased_form.isupper() and analyses and not is_name
    return "" if cased_form == capitalize(word) or is_emphasis else cased_form


def _get_signature(parses: list[Parse]) -> str:
    """Words with two parses of one root, such as gelmem, get their own class so that they bias neither."""
    if len(parses) > 1 and parses[0].root == parses[1].root:
        return f"{parses[0].signature} or {parses[1].signature}"
    return parses[0].signature if parses else ""


def _assign_word_classes(
    words: list[str], parses: Mapping[str, list[Parse]], probabilities: Mapping[str, float]
) -> dict[str, int]:
    """Map class names to indices. `?` is the fallback class, and `=word` is the class of one word."""
    signature_probabilities: dict[str, float] = defaultdict(float)
    for word in words[_WORD_CLASS_COUNT:]:
        if parses[word]:
            signature_probabilities[_get_signature(parses[word])] += probabilities[word]
    signatures = sorted(signature_probabilities, key=lambda signature: -signature_probabilities[signature])
    names = ["?", "name", START, END, COMMA, NUMBER, *signatures[:_SIGNATURE_CLASS_COUNT]]
    names += [f"={word}" for word in words[:_WORD_CLASS_COUNT]]
    return {name: index for index, name in enumerate(names)}


def _write_word_tables(model_directory: Path, entries: Mapping[str, VocabularyEntry]) -> None:
    TrieTable.write(
        model_directory / "words", {word: serialize_entry(entry) for word, entry in entries.items()}
    )
    targets = {
        word: entry
        for word, entry in entries.items()
        if TURKISH_WORD_PATTERN.fullmatch(word)
        and (entry.pos or entry.logp > _MIN_UNPARSED_LOGP)
        and not _is_lowercased_english_i(word, entries)
    }
    TrieTable.write(model_directory / "sounds", build_word_rows(targets))
    fuzzy_targets = (word for word, entry in targets.items() if entry.pos and entry.logp > _MIN_NEIGHBOR_LOGP)
    TrieTable.write(model_directory / "near", build_neighbor_rows(fuzzy_targets))
    regular_words = (word for word, entry in targets.items() if entry.is_regular_word)
    replace_file(model_directory / "letters.bin", _estimate_trigram_surprisals(regular_words))


def _is_lowercased_english_i(word: str, entries: Mapping[str, VocabularyEntry]) -> bool:
    """Whether `word` is a foreign name converted by Turkish case rules: Instagram -> ınstagram."""
    if word[0] != "ı" or len(word) <= 2 or entries[word].is_regular_word:
        return False
    dotted_entry = entries.get("i" + word[1:])
    return dotted_entry is not None and dotted_entry.cased_form.startswith("I")


def _write_suffix_index(model_directory: Path, analyses: list[Analysis]) -> None:
    counts = Counter(
        fold(analysis.word[len(analysis.stem.surface) :]) for analysis in analyses if analysis.suffixes
    )
    sequences = [sequence for sequence, count in counts.most_common() if count >= _MIN_SUFFIX_SEQUENCE_COUNT]
    TrieTable.write(model_directory / "endings", build_word_rows(sequences))
    TrieTable.write(model_directory / "near_endings", build_neighbor_rows(sequences))


def _estimate_trigram_surprisals(words: Iterable[str]) -> bytes:
    """Return one quantized, additively smoothed surprisal for each trigram code."""
    trigram_counts = Counter(code for word in words for code in encode_trigrams(word))
    context_counts: Counter[int] = Counter()
    for code, count in trigram_counts.items():
        context_counts[code >> BITS_PER_LETTER] += count
    surprisals = (
        -log((trigram_counts[code] + 0.1) / (context_counts[code >> BITS_PER_LETTER] + 10))
        for code in range(1 << 3 * BITS_PER_LETTER)
    )
    return bytes(min(255, round(surprisal * SURPRISAL_SCALE)) for surprisal in surprisals)
