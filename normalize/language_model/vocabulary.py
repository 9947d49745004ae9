"""The unigram model: each word's probability, register, parses and capitalization statistics.

A word is *attested* if the `words` table lists it. The entry of an unattested word is derived from its
morphological analysis.
"""

from dataclasses import dataclass
from functools import cached_property
from math import exp, log, log1p
from pathlib import Path

from tnorm.normalize.morphology.analyzer import (
    PROPER_NOUN_POS,
    SUFFIX_CLASSES,
    Analysis,
    MorphologicalAnalyzer,
)
from tnorm.normalize.morphology.parse_ranking import (
    Parse,
    create_parse,
    decode_stem,
    deserialize_parses,
    rank_parses,
)
from tnorm.normalize.util.cache import BoundedCache
from tnorm.normalize.util.trie_table import TrieTable, read_json
from tnorm.variants.casing import capitalize, upper
from tnorm.variants.orthography import fold

MORPHOLOGY_WEIGHT = 0.03
"""The interpolation weight of the morphological model in a word's probability."""
UNKNOWN_LOGP = -19.0
"""The log probability of a word with no entry and no analysis. It corresponds to a corpus count of 0.1."""

# `name_log_odds` of an unattested proper noun, and of any other unattested word.
_PROPER_NOUN_LOG_ODDS, _REGULAR_WORD_LOG_ODDS = 2.0, -3.5
# Corresponds to a corpus count of about 100.
_FREQUENT_NAME_LOGP = -12.0
# The log probability that a name which is not an initialism is written in upper case.
_UPPER_CASE_LOGP = -4.0
# The table has only a few hundred distinct numbers, so entries share their float objects.
_INTERNED_FLOATS = BoundedCache[str, float](float)


@dataclass(slots=True, order=True)
class VocabularyEntry:
    logp: float
    formal_log_ratio: float
    """The log of the word's rate in edited text divided by its rate in all text."""
    english_log_count: float
    """`log1p` of its count in English text."""
    name_log_odds: float
    """The log odds that it is capitalized inside a sentence of edited text."""
    informal_name_log_odds: float
    """The same in informal text."""
    root_logp: float
    word_class: int
    """Its index in the class bigram matrix."""
    negated: bool = False
    root: str = ""
    pos: str = ""
    """Empty if the word has no analysis."""
    cased_form: str = ""
    """Its spelling as a name, if that needs more than an initial capital: İzmir'de, TL, YouTube."""
    serialized_parses: str = ""
    """Empty for an unattested word."""
    attested: bool = False

    @property
    def is_regular_word(self) -> bool:
        """Whether the word has an analysis and is not a proper noun."""
        return self.pos not in ("", "Prop")


class Vocabulary:
    """Words are passed in lower case, without an apostrophe."""

    def __init__(self, model_directory: Path, analyzer: MorphologicalAnalyzer) -> None:
        self._model_directory = model_directory
        self._table = TrieTable(model_directory / "words")
        self.analyzer = analyzer
        self.word_classes: dict[str, int] = read_json(model_directory / "groups.json")
        self.unknown_entry = VocabularyEntry(UNKNOWN_LOGP, 0, 0, 0, 0, UNKNOWN_LOGP, self.word_classes["?"])
        self.get_attested_entry = BoundedCache(self._read_entry, 20_000).__getitem__
        self._unattested_entries = BoundedCache(self._create_unattested_entry)

    def is_attested(self, word: str) -> bool:
        return word in self._table

    def get_entry(self, word: str) -> VocabularyEntry:
        """Return the attested entry, or else a derived one, or else `unknown_entry`."""
        return self.get_attested_entry(word) or self._unattested_entries[word]

    def get_attested_logp(self, word: str) -> float:
        """Return the logp of an attested word, or `UNKNOWN_LOGP`, without decoding the whole entry."""
        line = self._table.get(word)
        return float(line.partition("\t")[0]) if line else UNKNOWN_LOGP

    def get_bigram_fields(self, word: str, analyze: bool) -> tuple[float, float, int, str]:
        """Return (logp, root_logp, word_class, root) without decoding the whole entry.

        With `analyze=False`, an unattested word is treated as unknown.
        """
        if line := self._table.get(word):
            logp, *_, root_logp, parses, word_class = line.split("\t")
            return float(logp), float(root_logp), int(word_class), decode_stem(word, parses.partition(";")[0])
        entry = self._unattested_entries[word] if analyze else self.unknown_entry
        return entry.logp, entry.root_logp, entry.word_class, entry.root

    def derive_entry(self, analysis: Analysis) -> VocabularyEntry:
        """Create the entry of an unattested word from its analysis."""
        parse, is_name = create_parse(analysis), analysis.stem.pos in PROPER_NOUN_POS
        name_log_odds = _PROPER_NOUN_LOG_ODDS if is_name else _REGULAR_WORD_LOG_ODDS
        return VocabularyEntry(
            logp=log(MORPHOLOGY_WEIGHT) + analysis.logp,
            formal_log_ratio=0,
            english_log_count=0,
            name_log_odds=name_log_odds,
            informal_name_log_odds=name_log_odds,
            root_logp=analysis.stem.logp,
            word_class=self.get_word_class(parse),
            negated=parse.negated,
            root=parse.root,
            pos=parse.pos,
            cased_form=format_proper_noun(analysis) if is_name else "",
        )

    def get_word_class(self, parse: Parse) -> int:
        return self.word_classes.get(parse.signature, self.unknown_entry.word_class)

    def get_parses(self, word: str) -> list[Parse]:
        """Return the viable parses of `word`, best first."""
        line = self._table.get(word)
        if line is None:
            return rank_parses(self.analyzer.analyze_word(word), self._root_weights)
        serialized_parses = line.rsplit("\t", 2)[1]
        return deserialize_parses(word, serialized_parses) if serialized_parses else []

    def parse_with_root(self, word: str, root: str) -> list[Parse]:
        """Return the best parse, if any, of `word` as a form of the out-of-dictionary noun `root`."""
        stems = self.analyzer.create_stems_by_analogy(root, 0)
        stems = [stem for stem in stems if word.startswith(stem.surface)]
        analyses = self.analyzer.analyze_with_stems(stems, fold(word))
        return [create_parse(max(analyses))] if analyses else []

    @cached_property
    def _root_weights(self) -> dict[str, float]:
        return dict(read_json(self._model_directory / "roots.json"))

    def _create_unattested_entry(self, word: str) -> VocabularyEntry:
        analyses = self.analyzer.analyze_word(word)
        return self.derive_entry(analyses[0]) if analyses else self.unknown_entry

    def _read_entry(self, word: str) -> VocabularyEntry | None:
        line = self._table.get(word)
        return None if line is None else _deserialize_entry(word, line)


def serialize_entry(entry: VocabularyEntry) -> str:
    """Encode `entry` as a line of the `words` table.

    To improve compression, `logp` is rounded to 0.1, the other numbers to 0.5, and correlated fields are
    adjacent.
    """
    fields = [
        f"{entry.logp:.1f}",
        _format_rounded(entry.formal_log_ratio),
        _format_rounded(entry.english_log_count),
        _format_rounded(entry.name_log_odds),
        _format_rounded(entry.informal_name_log_odds),
        "-" if entry.negated else "",
        entry.cased_form,
        _format_rounded(entry.root_logp),
        entry.serialized_parses,
        str(entry.word_class),
    ]
    return "\t".join(fields)


def _format_rounded(number: float) -> str:
    return f"{round(2 * number) / 2:g}"


def _deserialize_entry(word: str, line: str) -> VocabularyEntry:
    logp, formal, english, name, informal_name, negated, cased_form, root_logp, parses, word_class = (
        line.split("\t")
    )
    encoded_root, pos, _ = parses.split(";", 2) if parses else ("", "", "")
    return VocabularyEntry(
        _INTERNED_FLOATS[logp],
        _INTERNED_FLOATS[formal],
        _INTERNED_FLOATS[english],
        _INTERNED_FLOATS[name],
        _INTERNED_FLOATS[informal_name],
        _INTERNED_FLOATS[root_logp],
        int(word_class),
        bool(negated),
        decode_stem(word, encoded_root),
        pos,
        cased_form,
        parses,
        True,
    )


def compute_capitalization_logp(entry: VocabularyEntry, is_upper_case: bool) -> float:
    """Return the log probability that the word is in title case, or in upper case, inside a sentence."""
    is_unexpected_upper_case = is_upper_case and not entry.cased_form[:2].isupper()
    return _UPPER_CASE_LOGP * is_unexpected_upper_case - log1p(exp(-entry.name_log_odds))


def format_proper_noun(analysis: Analysis) -> str:
    """Return the `cased_form` of a proper noun. An apostrophe precedes inflection but not derivation."""
    stem, suffixes = analysis.stem, analysis.suffixes
    if not suffixes:
        return upper(stem.surface) if stem.pos == "Abbrv" else ""
    ending, first_tag = analysis.word[len(stem.surface) :], suffixes[0][1]
    # An unknown name often parses by accident as a rare name plus a short suffix: Golda, Jimin.
    if stem.logp < _FREQUENT_NAME_LOGP and (len(ending) < 2 or first_tag not in SUFFIX_CLASSES["cases"]):
        return ""
    if stem.pos == "Abbrv":
        return f"{upper(stem.surface)}'{ending}"
    return "" if first_tag in SUFFIX_CLASSES["no apostrophe"] else f"{capitalize(stem.surface)}'{ending}"
