"""Tells ben de from bende by the predicate, which agrees with the first: ben de geldim, bende kaldı."""

from tnorm.normalize.document.boundaries import END, get_separator_boundary, get_token_boundary
from tnorm.normalize.document.hypothesis import Hypothesis
from tnorm.normalize.language_model.vocabulary import Vocabulary
from tnorm.normalize.morphology.analyzer import SUFFIX_CLASSES
from tnorm.normalize.util.cache import BoundedCache

SUBJECTS = {
    f"{pronoun} de": person
    for person, pronouns in {
        "A1sg": ("ben", "kendim"),
        "A2sg": ("sen", "kendin"),
        "A1pl": ("biz", "kendimiz", "bizler"),
        "A2pl": ("siz", "kendiniz", "sizler"),
    }.items()
    for pronoun in pronouns
}
"""The readings that are a subject and a clitic, with their persons."""
_PERSONS = {text.replace(" ", space): person for text, person in SUBJECTS.items() for space in (" ", "")}
PRONOUNS = frozenset(_PERSONS)
"""Both readings of each."""
_POSSESSORS = {"P" + person[1:]: person for person in SUBJECTS.values()}
_PREDICATING = SUFFIX_CLASSES["predicating"]
# In words.
_REACH, _NEAR = 14, 3


class Agreement:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._person = BoundedCache(self._person_of, get_size=len).__getitem__

    def __call__(self, hypotheses: list[Hypothesis], parts: list[str], at: int) -> str:
        """The name of the weight that the reading as a subject gets."""
        own, persons = _PERSONS[hypotheses[at].text], []
        for after in range(at + 1, min(at + 1 + _REACH, len(hypotheses))):
            if END in (get_separator_boundary(parts[2 * after]), get_token_boundary(hypotheses[after])):
                break
            persons.append(self._person(hypotheses[after].text))
        if not (first := next(filter(None, persons), "")):
            # Speech often puts the subject last: geldim ben de.
            before = self._person(hypotheses[at - 1].text) if at and parts[2 * at] == " " else ""
            return f"predicate before: {_relation(before, own)}"
        place = "near" if persons.index(first) < _NEAR else "far"
        return f"predicate {place}: {_relation(first, own)}" + ", then agrees" * (first != own in persons)

    def _person_of(self, text: str) -> str:
        """Empty for what is no predicate. Two words count as the last, which may be a question particle."""
        parses = (
            self._vocabulary.get_parses(text.rpartition(" ")[2]) if text.replace(" ", "").isalpha() else []
        )
        for parse in parses[:1]:
            root, pos, tags = parse.root, parse.pos, parse.tags
            last = tags[-1] if tags else ""
            if last in SUBJECTS.values():
                return last
            if root in ("var", "yok") and (not last or last in _PREDICATING):
                return "existence"
            if pos == "Verb" and last in ("", "Neg"):
                return "A2sg"
            if pos == "Ques" or root == "değil" or not _PREDICATING.isdisjoint(tags[-1 - (last == "A3pl") :]):
                return "third"
            if not SUFFIX_CLASSES["participles"].isdisjoint(tags):
                # It may take the locative itself, unless its possessor is the subject: bende kalan kitap.
                return next(filter(None, map(_POSSESSORS.get, tags)), "participle")
        return ""


def is_surely_subject(evidence: str, hypotheses: list[Hypothesis], at: int) -> bool:
    """By what `Agreement` found. Not so in kendimde değilim, nor before a second de."""
    is_doubled = any(following.text == "de" for following in hypotheses[at + 1 : at + 2])
    return evidence.endswith(": agrees") and not (is_doubled or hypotheses[at].text.startswith("kendi"))


def _relation(person: str, own: str) -> str:
    return "agrees" if person == own else "other" if person in SUBJECTS.values() else person or "none"
