"""Analyzes a word as a stem and suffixes, using the automaton that training compiles from zeyrek.

The automaton is traversed with ASCII-folded letters, so one traversal finds every word that a spelling
without diacritics may stand for.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from tnorm.normalize.util.cache import BoundedCache
from tnorm.normalize.util.trie_table import TrieTable, read_json
from tnorm.variants.orthography import VOWELS, fold, get_last_vowel, remove_circumflex
from tnorm.variants.resources import read_resource_lists

SUFFIX_CLASSES = {
    name: frozenset(tags)
    for name, tags in read_resource_lists("tnorm.normalize.morphology", "suffix_classes.tsv").items()
}
PROPER_NOUN_POS = ("Prop", "Abbrv")
ANALOGY_PREFIX = "qxa"
"""The prefix of the artificial nouns whose paradigms out-of-dictionary nouns use."""
ANALOGY_FINALS = ("", *"lskpçt")
"""An artificial noun is `ANALOGY_PREFIX`, a vowel, and one of these: none, voiced, voiceless, or a stop."""

# Real words have fewer analyses per suffix sequence. A long run of repeated suffixes has millions.
_MAX_SUFFIX_ANALYSES = 12
_UNSEEN_TRANSITION_LOGP = -14.0
# Adjectives derive verbs productively: güzelleş.
_VERB_FORMING_POS = ("Verb", "Adj")

type Suffixes = tuple[tuple[str, str], ...]
"""The (surface form, tag) of each suffix."""
type _Arcs = dict[str, tuple[tuple[str, str, str, int], ...]]
"""A state's arcs as (folded surface, surface, tag, next state), indexed by a lookahead of two folded letters.
A final state has the key `""`."""


class Stem(NamedTuple):
    surface: str
    """The root as it appears before suffixes: kitab for kitap."""
    root: str
    pos: str
    state: int
    """The automaton state in which its suffixes start."""
    logp: float


@dataclass(slots=True, order=True)
class Analysis:
    logp: float
    word: str
    stem: Stem
    suffixes: Suffixes


class MorphologicalAnalyzer:
    def __init__(self, model_directory: Path) -> None:
        self._stem_table = TrieTable(model_directory / "stems")
        self._state_table = TrieTable(model_directory / "states")
        self._transition_logps: dict[str, dict[str, float]] = read_json(model_directory / "suffixes.json")
        self._stems = BoundedCache(self._read_stems, 15_000)
        self._arcs = BoundedCache(self._read_arcs)
        self._match_suffixes = lru_cache(4000)(self._traverse_automaton)
        # Cached because candidate generation, decoding and lemmatization each analyze a new word.
        self.analyze_folded = lru_cache(2000)(self._analyze_folded)

    def analyze_word(self, word: str) -> list[Analysis]:
        """Return the analyses of the exact spelling `word`, most probable first. Circumflexes are ignored."""
        spelling = remove_circumflex(word)
        analyses = self.analyze_folded(fold(word))
        return sorted([analysis for analysis in analyses if analysis.word == spelling], reverse=True)

    def analyze_folded_verb(self, folded: str) -> list[Analysis]:
        """Like `analyze_folded`, restricted to stems that can form verbs."""
        stems = [stem for stem in self._find_viable_stems(folded) if stem.pos in _VERB_FORMING_POS]
        return self.analyze_with_stems(stems, folded)

    def analyze_with_stems(self, stems: Iterable[Stem], folded: str) -> list[Analysis]:
        """Return the analyses of `folded` that use `stems`, each of which must be a prefix of it."""
        analyses = []
        for stem in stems:
            surface, _, pos, state, stem_logp = stem
            remainder = folded[len(surface) :]
            if remainder[:2] in self._arcs[state]:
                for logp, letters, suffixes in self._match_suffixes(state, pos, remainder):
                    analyses.append(Analysis(stem_logp + logp, surface + letters, stem, suffixes))
        return analyses

    def find_stems(self, folded: str) -> list[Stem]:
        """Return the stems whose folded surface form is a prefix of `folded`."""
        return [stem for key in self._stem_table.find_prefixes(folded) for stem, _ in self._stems[key]]

    def create_stems_by_analogy(self, noun: str, logp: float) -> list[Stem]:
        """Return stems for an out-of-dictionary `noun`, including a voiced one if it ends in k, p, ç or t."""
        vowel, last_letter = remove_circumflex(get_last_vowel(noun)) or "e", noun[-1]
        if last_letter in VOWELS:
            finals = [""]
        elif last_letter in "kpçt":
            finals = ["s", last_letter]
        else:
            finals = ["s" if last_letter in "sşfh" else "l"]
        stems = []
        for final in finals:
            analog = f"{ANALOGY_PREFIX}{vowel}{final}"
            for key in dict.fromkeys(fold(analog[:-1] + letter) for letter in analog[-1] + "ğbcd"):
                for stem, _ in self._stems[key]:
                    if stem.root == analog:
                        surface = noun if stem.surface == analog else noun[:-1] + stem.surface[-1]
                        stems.append(Stem(surface, noun, "Noun", stem.state, logp))
        return stems

    def _analyze_folded(self, folded: str) -> list[Analysis]:
        """Return every analysis of every word that folds to `folded`."""
        return self.analyze_with_stems(self._find_viable_stems(folded), folded)

    def _find_viable_stems(self, folded: str) -> list[Stem]:
        """Like `find_stems`, without the stems that have no arc for the next two letters."""
        stems = []
        for key in self._stem_table.find_prefixes(folded):
            lookahead = folded[len(key) : len(key) + 2]
            stems += [stem for stem, arcs in self._stems[key] if lookahead in arcs]
        return stems

    def _read_stems(self, key: str) -> list[tuple[Stem, _Arcs]]:
        line = self._stem_table.get(key)
        rows = [row.split(" ") for row in line.split("\t")] if line else []
        return [
            (Stem(surface, root or surface, pos, int(state), float(logp)), self._arcs[int(state)])
            for surface, root, pos, state, logp in rows
        ]

    def _read_arcs(self, state: int) -> _Arcs:
        arcs: _Arcs = {}
        for row in filter(None, (self._state_table.get(str(state)) or "").split("\t")):
            # The row that marks a final state has the empty lookahead and no other field.
            lookaheads, *fields = row.split(" ")
            row_arcs = ((fold(fields[0]), fields[0], fields[1], int(fields[2])),) if fields else ()
            for lookahead in lookaheads.split(","):
                arcs[lookahead] = arcs.get(lookahead, ()) + row_arcs
        return arcs

    def _traverse_automaton(
        self, state: int, previous_tag: str, remainder: str
    ) -> tuple[tuple[float, str, Suffixes], ...]:
        """Return (logp, letters, suffixes) for each path from `state` that accepts the folded `remainder`.

        The results are plain tuples, which the garbage collector stops tracking while they are cached.
        """
        transition_logps = self._transition_logps[previous_tag]
        if not remainder:
            return ((transition_logps.get("", _UNSEEN_TRANSITION_LOGP), "", ()),)
        paths, arcs = [], self._arcs
        for folded, surface, tag, next_state in arcs[state][remainder[:2]]:
            if remainder.startswith(folded) and (rest := remainder[len(folded) :])[:2] in arcs[next_state]:
                arc_logp = transition_logps.get(tag, _UNSEEN_TRANSITION_LOGP)
                for logp, letters, suffixes in self._match_suffixes(next_state, tag, rest):
                    paths.append((arc_logp + logp, surface + letters, ((surface, tag), *suffixes)))
        if len(paths) > _MAX_SUFFIX_ANALYSES:
            paths = sorted(paths, reverse=True)[:_MAX_SUFFIX_ANALYSES]
        return tuple(paths)
