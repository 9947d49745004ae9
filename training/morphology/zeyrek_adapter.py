"""Exposes zeyrek's dictionary and suffix graph as a finite graph. No other module imports zeyrek.

zeyrek's own search is not used. It shares mutable attribute sets between calls, so its results depend on
word order and on the hash seed, and it takes exponential time on repeated suffixes. This module traverses the
graph with immutable paths, and corrects four errors in the grammar:

- Adjectives undergo final voicing, as nouns do (salağım).
- Whether a suffix starts with a vowel depends on its surface form, not on its template (keyifle, sahipti).
- Vowel harmony also applies inside a suffix (olmalısın).
- A monosyllabic verb has only one aorist (gelir, not geler).
"""

from collections.abc import Iterator
from functools import cache
from types import SimpleNamespace
from typing import Any, NamedTuple
from unittest.mock import patch

from zeyrek import conditions, morphotactics
from zeyrek.attributes import (
    PhoneticAttribute,
    PrimaryPos,
    RootAttribute,
    SecondaryPos,
    calculate_phonetic_attributes,
)
from zeyrek.lexicon import DictionaryItem, RootLexicon

from tnorm.normalize.morphology.analyzer import ANALOGY_FINALS, ANALOGY_PREFIX, PROPER_NOUN_POS
from tnorm.variants.orthography import VOWELS
from tnorm.variants.resources import read_resource_rows

type PhoneticAttributes = frozenset[Any]
"""zeyrek's `PhoneticAttribute` values for the letters consumed so far."""

# zeyrek's cached function returns shared sets, which its stem table then mutates.
_calculate_attributes_uncached = calculate_phonetic_attributes.__wrapped__

_VOWEL_ATTRIBUTES = frozenset(
    [
        PhoneticAttribute.LastVowelBack,
        PhoneticAttribute.LastVowelFrontal,
        PhoneticAttribute.LastVowelRounded,
        PhoneticAttribute.LastVowelUnrounded,
    ]
)
# The attributes that transition conditions read.
_CONDITION_ATTRIBUTES = frozenset(
    [
        PhoneticAttribute.LastLetterVowel,
        PhoneticAttribute.LastLetterConsonant,
        PhoneticAttribute.ModifiedPronoun,
    ]
)
# The attributes that are part of a `GraphState`. The others affect no later suffix.
_STATE_ATTRIBUTES = frozenset(
    [
        *_VOWEL_ATTRIBUTES,
        *_CONDITION_ATTRIBUTES,
        PhoneticAttribute.ExpectsVowel,
        PhoneticAttribute.ExpectsConsonant,
        PhoneticAttribute.CannotTerminate,
        PhoneticAttribute.LastLetterVoiceless,
    ]
)
# The conditions that read the root. All others read the sequence of suffixes.
_ROOT_CONDITION_TYPES = (
    conditions.HasRootAttribute,
    conditions.HasAnyRootAttribute,
    conditions.DictionaryItemIs,
    conditions.DictionaryItemIsAny,
    conditions.SecondaryPosIs,
    conditions.RootSurfaceIs,
    conditions.RootSurfaceIsAny,
)
# A stem without attributes, which replaces the root after a derivation.
_GENERIC_STEM = SimpleNamespace(
    dict_item=DictionaryItem("", "", PrimaryPos.Noun, SecondaryPos.NONE, set(), "", 0), surface=""
)
# The only prefixes with which a Turkish word starts with ı.
_DOTLESS_I_PREFIXES = ("ığ", "ıh", "ıl", "ır", "ıs", "ış")


class Transition(NamedTuple):
    """An immutable substitute for zeyrek's surface transition, with the attributes that conditions read."""

    state: Any
    surface: str
    """Conditions test only whether it is empty, so it holds a placeholder."""

    @property
    def morpheme(self) -> Any:
        return self.state.morpheme

    @property
    def is_derivational_or_root(self) -> bool:
        return bool(self.state.derivative or self.state.pos_root)


class SearchPath(NamedTuple):
    """An immutable substitute for zeyrek's search path, with the attributes that conditions read."""

    stem_transition: Any
    transitions: tuple[Transition, ...]
    contains_suffix_with_surface: bool = False
    phonetic_attributes: PhoneticAttributes = frozenset()
    tail: str = ""

    @property
    def dict_item(self) -> Any:
        return self.stem_transition.dict_item

    @property
    def previous_state(self) -> Any:
        return self.transitions[-2].state if len(self.transitions) > 1 else None


class GraphState(NamedTuple):
    """A position between two suffixes."""

    path_id: int
    """Identifies a class of search paths that no condition distinguishes."""
    attributes: PhoneticAttributes


class SuffixGraph:
    """zeyrek's suffix graph as a nondeterministic automaton with finitely many `GraphState`s."""

    def __init__(self) -> None:
        self._stem_transitions = _load_stem_transitions()
        leaves = {repr(leaf): leaf for leaf in _iterate_leaf_conditions(self._stem_transitions)}.values()
        self._root_conditions = [leaf for leaf in leaves if isinstance(leaf, _ROOT_CONDITION_TYPES)]
        self._history_conditions = [leaf for leaf in leaves if not isinstance(leaf, _ROOT_CONDITION_TYPES)]
        self._representative_paths: list[SearchPath] = []
        self._path_ids: dict[object, int] = {}
        self._root_signatures: dict[int, bytes] = {}
        self._get_history_signature = cache(self._compute_history_signature)
        self._get_successors = cache(self._compute_successors)

    def iterate_stems(self) -> Iterator[tuple[str, str, str, GraphState]]:
        """Yield the (surface form, root, part of speech, start state) of each stem."""
        for stem in self._stem_transitions:
            item = getattr(stem.dict_item, "reference_item", stem.dict_item)
            pos = item.secondary_pos if item.secondary_pos.value in PROPER_NOUN_POS else item.primary_pos
            path_id = self._get_path_id(SearchPath(stem, (Transition(stem.to_, "stem"),)))
            yield stem.surface, item.root, pos.value, GraphState(path_id, _STATE_ATTRIBUTES & stem.attrs)

    def is_final(self, state: GraphState) -> bool:
        if PhoneticAttribute.CannotTerminate in state.attributes:
            return False
        return self._get_successors(state.path_id, state.attributes & _CONDITION_ATTRIBUTES)[0]

    def iterate_arcs(self, state: GraphState) -> Iterator[tuple[str, str, GraphState]]:
        """Yield the (surface form, tag, next state) of each suffix that may follow `state`."""
        _, successors = self._get_successors(state.path_id, state.attributes & _CONDITION_ATTRIBUTES)
        for transition, path_id in successors:
            surface, attributes = _generate_surface(transition.surface_template, state.attributes)
            conflicting_attribute = (
                PhoneticAttribute.ExpectsConsonant
                if surface[:1] in VOWELS
                else PhoneticAttribute.ExpectsVowel
            )
            if surface and conflicting_attribute not in state.attributes:
                yield surface, transition.to_.morpheme.id_, GraphState(path_id, attributes)

    def _compute_successors(
        self, path_id: int, attributes: PhoneticAttributes
    ) -> tuple[bool, list[tuple[Any, int]]]:
        """Return whether a word can end here, and (transition, next path id) for each non-empty suffix."""
        start = self._representative_paths[path_id]._replace(phonetic_attributes=attributes)
        is_final = any(path.transitions[-1].state.terminal for path in _iterate_epsilon_closure(start))
        # A non-empty `tail` tells the conditions that more input follows.
        return is_final, [
            (transition, self._get_path_id(_extend_path(path, transition)))
            for path in _iterate_epsilon_closure(start._replace(tail="more"))
            for transition in path.transitions[-1].state.outgoing
            if transition.has_surface_form and transition.can_pass(path)
        ]

    def _get_path_id(self, path: SearchPath) -> int:
        """Paths get the same id if every condition gives the same result for them."""
        stem_id = id(path.stem_transition)
        if stem_id not in self._root_signatures:
            self._root_signatures[stem_id] = bytes(
                condition.accept(path) for condition in self._root_conditions
            )
        history_signature = self._get_history_signature(path.transitions, path.contains_suffix_with_surface)
        key = self._root_signatures[stem_id], history_signature
        if key not in self._path_ids:
            self._path_ids[key] = len(self._representative_paths)
            self._representative_paths.append(path)
        return self._path_ids[key]

    def _compute_history_signature(
        self, transitions: tuple[Transition, ...], has_suffix: bool
    ) -> tuple[Any, bytes]:
        """Evaluate the conditions now and after a derivation, because some read the previous group."""
        derived = (*transitions, Transition(morphotactics.nounZeroDeriv_S, ""))
        paths = [SearchPath(None, transitions, has_suffix), SearchPath(None, derived, has_suffix)]
        results = bytes(condition.accept(path) for path in paths for condition in self._history_conditions)
        return transitions[-1].state, results


def _load_stem_transitions() -> list[Any]:
    lexicon = RootLexicon.default_text_dictionaries()
    extra_words = [line for [line] in read_resource_rows("training", "dictionary.tsv")]
    # One artificial noun for each paradigm, for `MorphologicalAnalyzer.create_stems_by_analogy`.
    analogs = [f"{ANALOGY_PREFIX}{vowel}{final}" for vowel in "aeıioöuü" for final in ANALOGY_FINALS]
    for item in RootLexicon.from_lines([*extra_words, *analogs]).id_dict.values():
        lexicon.add(item)
    lexicon.item_set = list(lexicon.id_dict.values())
    for item in lexicon.item_set:
        _patch_root_attributes(item)
    with patch.object(morphotactics, "calculate_phonetic_attributes", _calculate_attributes_uncached):
        table = morphotactics.TurkishMorphotactics(lexicon).stem_transitions
        stems = [stem for item in lexicon.item_set for stem in table.generate_transitions(item)]
    return [stem for stem in stems if stem.surface.isalpha()]


def _patch_root_attributes(item: Any) -> None:
    # zeyrek converts the I of foreign names such as Intel and Indiana to ı.
    if item.lemma.startswith("I") and not item.root.startswith(_DOTLESS_I_PREFIXES):
        item.root = "i" + item.root[1:]
    attributes = set(item.attributes)
    if RootAttribute.Aorist_I in attributes:
        attributes.discard(RootAttribute.Aorist_A)
    can_voice = item.root.endswith(tuple("çkpt")) and sum(letter in VOWELS for letter in item.root) > 1
    blocks_voicing = attributes & {RootAttribute.NoVoicing, RootAttribute.InverseHarmony}
    if item.primary_pos is PrimaryPos.Adjective and can_voice and not blocks_voicing:
        attributes.add(RootAttribute.Voicing)
    # An ordered set, because voicing must be applied before doubling: ret -> red -> redd.
    item.attributes = dict.fromkeys(sorted(attributes, key=lambda attribute: attribute.value)).keys()


def _iterate_leaf_conditions(stem_transitions: list[Any]) -> Iterator[Any]:
    """Yield the non-composite conditions of all reachable transitions."""
    # Both loops append to the list that they iterate over.
    states = list(dict.fromkeys(stem.to_ for stem in stem_transitions))
    queue = []
    for state in states:
        for transition in state.outgoing:
            queue.append(transition.condition)
            if transition.to_ not in states:
                states.append(transition.to_)
    for condition in queue:
        if isinstance(condition, conditions.CombinedCondition):
            queue += condition.conditions
        elif isinstance(condition, conditions.NotCondition):
            queue.append(condition.condition)
        elif condition is not None:
            yield condition


def _iterate_epsilon_closure(path: SearchPath) -> Iterator[SearchPath]:
    """Yield `path` and its extensions by suffixes that have no surface form."""
    yield path
    for transition in path.transitions[-1].state.outgoing:
        if not transition.has_surface_form and transition.can_pass(path):
            transitions = (*path.transitions, Transition(transition.to_, ""))
            yield from _iterate_epsilon_closure(path._replace(transitions=transitions))


def _extend_path(path: SearchPath, transition: Any) -> SearchPath:
    """Append a non-empty suffix. A derivation discards the history, which limits the number of states."""
    appended = Transition(transition.to_, "suffix")
    if appended.state.derivative:
        return SearchPath(_GENERIC_STEM, (Transition(morphotactics.root_S, "stem"), appended), True)
    return SearchPath(path.stem_transition, (*path.transitions, appended), True)


@cache
def _generate_surface(template: str, attributes: PhoneticAttributes) -> tuple[str, PhoneticAttributes]:
    """Return the surface form of `template` and the attributes after it, updating them after each letter."""
    surface = ""
    for token in morphotactics.SuffixTemplateTokenizer(template):
        if letter := morphotactics.generate_surface(SimpleNamespace(token_list=[token]), attributes):
            surface += letter
            vowel_source = _calculate_attributes_uncached(letter) if letter in VOWELS else attributes
            letter_attributes = _calculate_attributes_uncached("a" + letter) - _VOWEL_ATTRIBUTES
            attributes = _STATE_ATTRIBUTES & (letter_attributes | (vowel_source & _VOWEL_ATTRIBUTES))
        if token.type_ == "LAST_VOICED":
            attributes |= {PhoneticAttribute.ExpectsConsonant}
        elif token.type_ == "LAST_NOT_VOICED":
            attributes |= {PhoneticAttribute.ExpectsVowel, PhoneticAttribute.CannotTerminate}
    return surface, attributes
