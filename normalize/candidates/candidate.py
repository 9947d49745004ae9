"""The `Candidate` type, and the state of the search for one word's candidates."""

from dataclasses import dataclass

from tnorm.normalize.language_model.vocabulary import VocabularyEntry
from tnorm.variants.alignment import EditOperation, find_edit_operations

LETTER_PRESERVING_RULES = frozenset(["diacritics", "dotless", "stretch", "clitic", "by letters"])
"""The rules that change only diacritics, elongation or spacing."""
DETERMINISTIC_RULES = LETTER_PRESERVING_RULES | {"spoken"}
"""The rules that do not guess at mistyped or missing letters."""

_DEFAULT_OPERATION_COST = 3.0


@dataclass(slots=True)
class Candidate:
    """A standard spelling that a typed word may stand for."""

    text: str
    """In lower case. It contains a space if the typed word is split."""
    entry: VocabularyEntry
    """The entry of `text`, or of its main word if it has several."""
    logp: float
    operations: list[EditOperation]
    """How `text` was turned into the typed word. Empty if they are equal."""

    def has_rule(self, rule: str) -> bool:
        return any(operation.rule == rule for operation in self.operations)

    def uses_only(self, rules: frozenset[str]) -> bool:
        return rules.issuperset([operation.rule for operation in self.operations])

    def estimate_score(self, operation_cost: float = _DEFAULT_OPERATION_COST) -> float:
        """A cheap approximation of the ranker's score, in which diacritics are free."""
        costly_operations = [operation for operation in self.operations if operation.rule != "diacritics"]
        return self.logp - operation_cost * len(costly_operations)


def create_candidates(source: str, entries: dict[str, VocabularyEntry]) -> list[Candidate]:
    """Align each word of `entries` with the typed word `source`."""
    return [
        Candidate(word, entry, entry.logp, find_edit_operations(source, word))
        for word, entry in entries.items()
    ]


@dataclass(slots=True)
class CandidateSearch:
    """A typed word, the values that several candidate sources need, and the candidates found so far."""

    source: str
    """The typed word in lower case."""
    base_form: str
    """`source` without elongation."""
    elongations: list[EditOperation]
    """The operations that turn `base_form` into `source`."""
    phonetic_key: str
    source_entry: VocabularyEntry
    is_unknown: bool
    """Whether `source` is unattested and has no analysis."""
    homophones: dict[str, VocabularyEntry]
    """The other words that differ from `source` only in diacritics, interchangeable letters or repeats."""
    use_fuzzy: bool
    """Whether the caller needs the candidates that assume a typo."""
    exact_candidates: list[Candidate]
    """The candidates that follow from the typed letters by rule. The first is `source` itself."""
    has_likely_neighbor: bool = False
    """Set by `EditDistanceSource` if it finds a likely word."""
