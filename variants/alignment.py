"""Aligns a typed form with its standard spelling and labels each difference with a noise rule."""

from typing import NamedTuple

lazy from rapidfuzz.distance.Indel import editops

from tnorm.variants.character_rules import ADJACENT_KEYS, CHARACTER_RULES, WILDCARD_COSTS
from tnorm.variants.orthography import VOWELS
from tnorm.variants.phonetic_keys import merge_sound_classes

_RULES_BY_LETTERS = {(rule.source, rule.target): rule for rule in CHARACTER_RULES}
# An omission and an insertion at most this many letters apart may be one substitution or transposition.
_MAX_PAIRING_DISTANCE = 2


class EditOperation(NamedTuple):
    """One application of a noise rule: the standard letters `target` were typed as `source`.

    A rule that applies to a whole word, such as `clitic`, has no letters and may hold a subtype in `target`.
    """

    rule: str
    source: str = ""
    target: str = ""

    @property
    def model_key(self) -> str:
        """The key of this operation in the model's `costs.json` and `weights.json`."""
        return f"{self.rule}|{self.target}|{self.source}"


def find_edit_operations(source: str, target: str) -> list[EditOperation]:
    """Return the operations that explain the typed form `source` as a misspelling of `target`.

    >>> [tuple(operation) for operation in find_edit_operations("qzell", "güzel")]
    [('vowels', '', 'ü'), ('stretch', 'l', ''), ('sound', 'q', 'g')]
    >>> find_edit_operations("güzrl", "güzel")
    [EditOperation(rule='near key', source='r', target='e')]
    """
    source_sounds, target_sounds = merge_sound_classes(source), merge_sound_classes(target)
    operations: list[EditOperation] = []
    if source_sounds != target_sounds:
        operations, source, target = _align_sounds(source, target, source_sounds, target_sounds)
    if source != target:
        operations += [_classify_substitution(a, b) for a, b in zip(source, target, strict=True) if a != b]
    return operations


def get_default_cost(operation: EditOperation) -> float:
    """Return the cost of `operation` in `data/letters.tsv`, or 0 if its rule is not listed."""
    rule = _RULES_BY_LETTERS.get((operation.source, operation.target))
    return rule.cost if rule and rule.name == operation.rule else WILDCARD_COSTS.get(operation.rule, 0.0)


def _align_sounds(
    source: str, target: str, source_sounds: str, target_sounds: str
) -> tuple[list[EditOperation], str, str]:
    """Return the operations on unaligned letters, and `source` and `target` reduced to the aligned ones."""
    # Both lists hold (target_index, source_index).
    omissions: list[tuple[int, int]] = []
    insertions: list[tuple[int, int]] = []
    aligned_source, aligned_target = list(source), list(target)
    for tag, target_index, source_index, *_ in editops(target_sounds, source_sounds).as_list():
        if tag == "delete":
            aligned_target[target_index] = ""
            omissions.append((target_index, source_index))
        else:
            aligned_source[source_index] = ""
            insertions.append((target_index, source_index))
    repeats = [indices for indices in insertions if _is_repeat(source_sounds, aligned_source, indices[1])]
    insertions = [indices for indices in insertions if indices not in repeats]

    operations: list[EditOperation] = []
    for target_index, source_index in omissions:
        insertion = _find_adjacent_insertion(insertions, target_index, source_index)
        if insertion is None:
            operations.append(_classify_omission(target, target_index))
            continue
        insertions.remove(insertion)
        insertion_point, inserted_index = insertion
        if target_sounds[target_index] == source_sounds[inserted_index]:
            letters = target[min(target_index, insertion_point) :][:2]
            operations.append(EditOperation("swap", letters[::-1], letters))
        elif insertion_point - target_index in (0, 1):
            operations.append(_classify_substitution(source[inserted_index], target[target_index]))
        else:
            operations.append(_classify_omission(target, target_index))
            operations.append(_classify_insertion(source, inserted_index))
    # A repeated letter counts once, however long its run is.
    operations += dict.fromkeys([_classify_repeat(source, index) for _, index in repeats])
    operations += [_classify_insertion(source, index) for _, index in insertions]
    return operations, "".join(aligned_source), "".join(aligned_target)


def _find_adjacent_insertion(
    insertions: list[tuple[int, int]], target_index: int, source_index: int
) -> tuple[int, int] | None:
    for insertion in insertions:
        if max(abs(insertion[0] - target_index), abs(insertion[1] - source_index)) <= _MAX_PAIRING_DISTANCE:
            return insertion
    return None


def _is_repeat(sounds: str, aligned_letters: list[str], index: int) -> bool:
    """Whether the letter inserted at `index` equals its predecessor or starts a run with an aligned one."""
    if sounds[index] == sounds[index - 1 : index]:
        return True
    run_end = len(sounds) - len(sounds[index:].lstrip(sounds[index]))
    return any(aligned_letters[index:run_end])


def _classify_repeat(source: str, index: int) -> EditOperation:
    """A word-internal double letter has its own rule, because it may be a name's spelling or a key bounce."""
    letter = source[index]
    is_elongation = letter * 3 in source or source.endswith(letter * 2)
    return EditOperation("stretch" if is_elongation else "doubled", letter, "")


def _classify_omission(target: str, index: int) -> EditOperation:
    letter = target[index]
    if letter in (target[index - 1 : index], target[index + 1 : index + 2]):
        return EditOperation("single", "", letter)
    if letter in VOWELS:
        return EditOperation("vowels", "", letter)
    return EditOperation("accent" if ("", letter) in _RULES_BY_LETTERS else "missing", "", letter)


def _classify_insertion(source: str, index: int) -> EditOperation:
    adjacent_keys = ADJACENT_KEYS.get(source[index], "")
    neighbors = source[index - 1 : index] + source[index + 1 : index + 2]
    is_adjacent = any(letter in adjacent_keys for letter in neighbors)
    return EditOperation("extra near key" if is_adjacent else "extra key", source[index], "")


def _classify_substitution(source: str, target: str) -> EditOperation:
    if rule := _RULES_BY_LETTERS.get((source, target)):
        return EditOperation(rule.name, source, target)
    if source in ADJACENT_KEYS.get(target, ""):
        return EditOperation("near key", source, target)
    are_vowels = source in VOWELS and target in VOWELS
    return EditOperation("other vowel" if are_vowels else "other key", source, target)
