"""The candidate sources that do not assume a typo. `generator.py` lists their order."""

from collections.abc import Iterator

from tnorm.normalize.candidates.candidate import Candidate, CandidateSearch, create_candidates
from tnorm.normalize.candidates.clitics import (
    Clitic,
    find_trailing_clitics,
    harmonize_clitic,
    move_person_suffix,
)
from tnorm.normalize.candidates.diacritic_restorer import DiacriticRestorer
from tnorm.normalize.candidates.lookup import DictionaryLookup
from tnorm.normalize.language_model.bigram import BigramModel
from tnorm.normalize.tokenization.unicode_normalization import CONSONANT_RUN_PATTERN
from tnorm.variants.alignment import EditOperation, find_edit_operations
from tnorm.variants.orthography import fold
from tnorm.variants.phonetic_keys import compute_phonetic_key, expand_foreign_letters
from tnorm.variants.rewrite_rules import RewriteRule, RewrittenForm, rewrite_to_standard

# A fuzzy candidate rarely beats an exact one above this score, indexed by (source is attested, source is
# long). A long word rarely has an analysis by accident. Attested words are searched in training, which can
# afford stricter thresholds.
_LIKELY_THRESHOLDS = {(True, False): -11.5, (True, True): -14.5, (False, False): -18.0, (False, True): -24.0}
_LIKELY_OPERATION_COST = 4.0
_MIN_LONG_WORD_LENGTH = 8
# Above this logp, a long word that matches the typed letters is not treated as a spoken form of another.
_STANDARD_FORM_LOGP = -22.0
_MAX_HOSTS = 2


def has_likely_candidate(search: CandidateSearch) -> bool:
    """Whether an exact candidate is a regular word that a fuzzy candidate would rarely beat."""
    is_long = len(search.base_form) >= _MIN_LONG_WORD_LENGTH
    threshold = _LIKELY_THRESHOLDS[search.source_entry.attested, is_long]
    return any(
        candidate.entry.is_regular_word and candidate.estimate_score(_LIKELY_OPERATION_COST) > threshold
        for candidate in search.exact_candidates
    )


def find_homophone_candidates(search: CandidateSearch) -> list[Candidate]:
    """Restore diacritics, interchangeable letters and repeats: qusell -> güzel."""
    return create_candidates(search.source, search.homophones)


class RewriteSource:
    """Reverses the rewrite rules: geliyo -> geliyor, bişey -> bir şey."""

    def __init__(self, lookup: DictionaryLookup, bigram_model: BigramModel) -> None:
        self._lookup, self._bigram_model = lookup, bigram_model

    def __call__(self, search: CandidateSearch) -> list[Candidate]:
        candidates = self.rewrite_word(search.source, [], require_word_rule=_is_long_standard_form(search))
        if search.elongations:
            candidates += self.rewrite_word(search.base_form, search.elongations)
        return candidates

    def rewrite_word(
        self, source: str, extra_operations: list[EditOperation], require_word_rule: bool = False
    ) -> list[Candidate]:
        """`extra_operations` are appended to the operations of each candidate."""
        return [
            candidate
            for form in rewrite_to_standard(fold(source), require_word_rule)
            for candidate in self._create_candidates(source, form, extra_operations)
        ]

    def _create_candidates(
        self, source: str, form: RewrittenForm, extra_operations: list[EditOperation]
    ) -> Iterator[Candidate]:
        first_rule, analyzer = form.rules[0], self._lookup.analyzer
        is_word_rule = first_rule.name != "spoken"
        if is_word_rule and not _has_compatible_diacritics(source, first_rule):
            return
        analyze = analyzer.analyze_folded_verb if form.rules[-1].requires_verb else analyzer.analyze_folded
        if not (analyses := analyze(form.text.rpartition(" ")[2])):
            return
        # A word rule fixes the leading words, and the start of the last word with its diacritics.
        *leading_words, prefix = (first_rule.target.strip("^$") if is_word_rule else "").split(" ")
        if len(form.rules) > 1:
            # A suffix rule may have changed the last letter.
            prefix = prefix[:-1]
        for word, entry in self._lookup.get_entries(analyses).items():
            is_accidental_name = entry.pos == "Prop" and not (entry.attested or is_word_rule)
            if is_accidental_name or not word.startswith(prefix):
                continue
            operations = [rule.operation for rule in form.rules]
            if not is_word_rule:
                length = form.unchanged_length
                operations += find_edit_operations(source[:length], word[:length])
            words = [*leading_words, word]
            logp = self._bigram_model.compute_phrase_logp(words) if leading_words else entry.logp
            yield Candidate(" ".join(words), entry, logp, operations + extra_operations)


class ForeignLetterSource:
    """Replaces q and w, which the analyzer and the rewrite rules do not accept: qeliyom -> geliyorum."""

    def __init__(self, lookup: DictionaryLookup, rewrites: RewriteSource) -> None:
        self._lookup, self._rewrites = lookup, rewrites

    def __call__(self, search: CandidateSearch) -> list[Candidate]:
        if search.source_entry.attested:
            return []
        source, elongations, candidates = search.base_form, search.elongations, []
        for spelling in expand_foreign_letters(source):
            analyses = self._lookup.analyzer.analyze_folded(fold(spelling))
            candidates += [
                Candidate(word, entry, entry.logp, find_edit_operations(source, word) + elongations)
                for word, entry in self._lookup.get_entries(analyses).items()
                if word not in search.homophones and entry.pos != "Prop"
            ]
            operations = find_edit_operations(source, spelling) + elongations
            candidates += self._rewrites.rewrite_word(spelling, operations)
        return candidates


class CliticSource:
    """Separates a clitic from its host: guzelmi -> güzel mi."""

    def __init__(self, lookup: DictionaryLookup, bigram_model: BigramModel, rewrites: RewriteSource) -> None:
        self._lookup, self._bigram_model, self._rewrites = lookup, bigram_model, rewrites

    def __call__(self, search: CandidateSearch) -> list[Candidate]:
        return self._split_clitics(search.base_form, search.elongations)

    def attach_clitic(
        self, hosts: list[Candidate], clitic: Clitic, typed_clitic: str, extra_operations: list[EditOperation]
    ) -> Iterator[Candidate]:
        """Yield a candidate for each of the best analyzable `hosts`, followed by `clitic`."""
        vocabulary = self._lookup.vocabulary
        hosts = sorted([host for host in hosts if host.entry.pos], key=Candidate.estimate_score)
        for host in hosts[-_MAX_HOSTS:]:
            last_word = host.text.rpartition(" ")[2]
            form = harmonize_clitic(clitic, last_word, vocabulary)
            logp = host.logp + self._bigram_model.compute_conditional_logp(last_word, form)
            # The clitic de is never spelled with t, so te and ta are more likely the locative suffix.
            subtype = f"{clitic.kind} as a suffix" if typed_clitic[0] == "t" else clitic.kind
            operations = [*host.operations, EditOperation("clitic", target=subtype)]
            if fold(form) == fold(typed_clitic):
                operations += find_edit_operations(typed_clitic, form)
            if fold(form[1]) != fold(typed_clitic[1]):
                operations.append(EditOperation("disharmony"))
            moved_words = host.has_rule("spoken") and move_person_suffix(host.text, form, vocabulary)
            text = " ".join(moved_words or (host.text, form))
            yield Candidate(text, host.entry, logp, operations + extra_operations)

    def _split_clitics(self, source: str, extra_operations: list[EditOperation]) -> list[Candidate]:
        candidates: list[Candidate] = []
        for offset, clitic in find_trailing_clitics(fold(source)):
            hosts = self._find_hosts(source[:offset], clitic)
            candidates += self.attach_clitic(hosts, clitic, source[offset:], extra_operations)
        return candidates

    def _find_hosts(self, source: str, clitic: Clitic) -> list[Candidate]:
        folded = fold(source)
        hosts = create_candidates(source, self._lookup.find_homophones(compute_phonetic_key(source), folded))
        hosts += self._rewrites.rewrite_word(source, [])
        # A question particle can follow another clitic: sendemi -> sen de mi.
        if clitic.kind == "question" and folded.endswith(("da", "de")):
            hosts += self._split_clitics(source, [])
        return hosts


class DiacriticSource:
    """Restores the diacritics of an unknown ASCII word from its letters alone.

    The candidate's `logp` is its log odds against the word as typed.
    """

    def __init__(self, restorer: DiacriticRestorer) -> None:
        self._restorer = restorer

    def __call__(self, search: CandidateSearch) -> list[Candidate]:
        source = search.source
        # An initial ı may come from the capital I of a keyboard that has no İ.
        if not search.is_unknown or search.homophones or not source.removeprefix("ı").isascii():
            return []
        word, log_odds = self._restorer.restore_diacritics(fold(source))
        if word == source or CONSONANT_RUN_PATTERN.search(source):
            return []
        operations = [EditOperation("by letters"), *find_edit_operations(source, word)]
        return [Candidate(word, search.source_entry, log_odds, operations)]


def _is_long_standard_form(search: CandidateSearch) -> bool:
    """Whether a long unattested word is, apart from diacritics, a likely standard spelling."""
    if len(search.base_form) < _MIN_LONG_WORD_LENGTH or search.source_entry.attested:
        return False
    folded = fold(search.source)
    return has_likely_candidate(search) and any(
        candidate.entry.pos and candidate.logp > _STANDARD_FORM_LOGP and fold(candidate.text) == folded
        for candidate in search.exact_candidates
    )


def _has_compatible_diacritics(source: str, rule: RewriteRule) -> bool:
    """Whether `source` has no diacritic that `rule.source` lacks: ole matches öle, but şöle not söle."""
    letter_pairs = zip(source, rule.source.strip("^$"), strict=False)
    return all(typed in (listed, fold(listed), "ı") for typed, listed in letter_pairs)
