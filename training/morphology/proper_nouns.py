"""Adds to the grammar the proper nouns that occur in the corpora and are missing from zeyrek.

Foreign names and abbreviations take suffixes by pronunciation, not by spelling: Harry'yi, Jackson'ın, TL'ye.
The suffixes observed after a name's apostrophe determine its paradigm.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable

from tnorm.normalize.morphology.analyzer import PROPER_NOUN_POS, MorphologicalAnalyzer, Stem
from tnorm.normalize.tokenization.unicode_normalization import TURKISH_WORD_PATTERN
from tnorm.variants.casing import lower
from tnorm.variants.orthography import fold
from training.datasets.encoded_corpus import CasedFormCounts
from training.morphology.automaton import Grammar, GrammarStem

# One ending for each harmony class and each type of final sound: vowel, voiced and voiceless.
_PARADIGM_ENDINGS = [vowel + consonant for vowel in "aeoö" for consonant in ("", "l", "s")]
_MIN_SUFFIXED_COUNT = 2
# The limits for a name that never occurs with an apostrophe.
_MIN_UNSUFFIXED_COUNT, _MIN_UNSUFFIXED_LENGTH = 4, 4


def add_proper_nouns(
    grammar: Grammar,
    analyzer: MorphologicalAnalyzer,
    edited_forms: CasedFormCounts,
    informal_forms: CasedFormCounts,
) -> Grammar:
    """Return `grammar` with the new stems, which replace any proper noun with the same surface form."""
    suffix_counts, initialisms = _count_name_suffixes([edited_forms, informal_forms])
    new_stems = {
        name: stem for name, counts in suffix_counts.items() if (stem := _infer_stem(analyzer, name, counts))
    }
    for name, forms in edited_forms.items():
        is_always_capitalized = forms[name] == 0 and all(map(str.isalpha, forms))
        if (
            is_always_capitalized
            and forms.total() >= _MIN_UNSUFFIXED_COUNT
            and len(name) >= _MIN_UNSUFFIXED_LENGTH
            and TURKISH_WORD_PATTERN.fullmatch(name)
            and not analyzer.analyze_word(name)
        ):
            new_stems.setdefault(name, analyzer.create_stems_by_analogy(name, 0)[0])
    stems = [
        stem for stem in grammar.stems if stem.surface not in new_stems or stem.pos not in PROPER_NOUN_POS
    ]
    stems += [
        GrammarStem(name, name, "Abbrv" if name in initialisms else "Prop", stem.state)
        for name, stem in new_stems.items()
    ]
    return grammar._replace(stems=sorted(stems))


def _count_name_suffixes(sources: Iterable[CasedFormCounts]) -> tuple[dict[str, Counter[str]], set[str]]:
    """Return the counts of the suffixes after each name's apostrophe, and the mostly upper-case names."""
    suffix_counts: dict[str, Counter[str]] = defaultdict(Counter)
    upper_case_margins: Counter[str] = Counter()
    for form_counts in sources:
        for word, forms in form_counts.items():
            for form, count in forms.items():
                head, _, tail = form.partition("'")
                name = word[: len(head)]
                if (
                    tail.islower()
                    and not head.islower()
                    and len(name) > 1
                    and TURKISH_WORD_PATTERN.fullmatch(word)
                ):
                    suffix_counts[name][lower(tail)] += count
                    upper_case_margins[name] += count if head.isupper() else -count
    return suffix_counts, {name for name, margin in upper_case_margins.items() if margin > 0}


def _infer_stem(analyzer: MorphologicalAnalyzer, name: str, suffix_counts: Counter[str]) -> Stem | None:
    """Return the stem that accepts the most suffixes, if that is over twice the grammar's count."""
    stems = [analyzer.create_stems_by_analogy(name, 0)[0]]
    stems += [
        analyzer.create_stems_by_analogy(ending, 0)[0]._replace(surface=name) for ending in _PARADIGM_ENDINGS
    ]
    accepted_counts = [
        sum(count for suffixes, count in suffix_counts.items() if _accepts_suffixes(analyzer, stem, suffixes))
        for stem in stems
    ]
    baseline_count = sum(
        count for suffixes, count in suffix_counts.items() if analyzer.analyze_word(name + suffixes)
    )
    best_count = max(accepted_counts)
    if best_count < _MIN_SUFFIXED_COUNT or best_count <= 2 * baseline_count:
        return None
    return stems[accepted_counts.index(best_count)]


def _accepts_suffixes(analyzer: MorphologicalAnalyzer, stem: Stem, suffixes: str) -> bool:
    word = stem.surface + suffixes
    return any(analysis.word == word for analysis in analyzer.analyze_with_stems([stem], fold(word)))
