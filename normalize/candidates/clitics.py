"""The clitics de, ki and mi. They are separate words, but writers often attach them to their host."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tnorm.normalize.language_model.vocabulary import Vocabulary
from tnorm.variants.orthography import apply_vowel_harmony, expand_vowel_harmony, fold, get_last_vowel
from tnorm.variants.resources import read_resource_rows


class Clitic(NamedTuple):
    kind: str
    template: str


_TYPED_TEMPLATES = {
    Clitic(kind, template): typed_templates.split()
    for kind, template, typed_templates in read_resource_rows("tnorm.normalize", "clitics.tsv")
}
CLITICS = {form: clitic for clitic in _TYPED_TEMPLATES for form in expand_vowel_harmony(clitic.template)}
"""The clitics by standard form."""
QUESTION_PARTICLES = {form: clitic for form, clitic in CLITICS.items() if clitic.kind == "question"}

_CLITICS_BY_TYPED_FORM = {
    fold(form): clitic
    for clitic, templates in _TYPED_TEMPLATES.items()
    for template in templates
    for form in expand_vowel_harmony(template)
}
_LENGTHS_BY_LAST_BIGRAM = {
    bigram: sorted({len(form) for form in _CLITICS_BY_TYPED_FORM if form.endswith(bigram)})
    for bigram in {form[-2:] for form in _CLITICS_BY_TYPED_FORM}
}
_PERSON_SUFFIX_PATTERN = re.compile(
    "(?P<stem>.+)(?P<tense>yor|c[ae][kğ]|m[ıiuü]ş)(?P<person>[ıiuü][mz]|s[ıiuü]n(?:[ıiuü]z)?)"
)
_HIGH_VOWELS_TO_TEMPLATE = str.maketrans("ıiuü", "IIII")
# Loanwords with inverse harmony end in one of these back vowels and one of these consonants.
_FRONT_COUNTERPARTS = dict(zip("aouâû", "eöüeü", strict=True))
_INVERSE_HARMONY_FINALS = "ltfbk"


def find_trailing_clitics(folded: str) -> Iterator[tuple[int, Clitic]]:
    """Yield (offset, clitic) for each clitic that `folded` may end in."""
    for length in _LENGTHS_BY_LAST_BIGRAM.get(folded[-2:], ()):
        if len(folded) > length and (clitic := _CLITICS_BY_TYPED_FORM.get(folded[-length:])):
            yield len(folded) - length, clitic


def harmonize_clitic(clitic: Clitic, host: str, vocabulary: Vocabulary) -> str:
    """Return the form of `clitic` after `host`.

    Some loanwords take front vowels after a back vowel (saat mi, alkol de). Their plural identifies them.
    """
    vowel = get_last_vowel(host) or "e"
    if vowel in _FRONT_COUNTERPARTS and host[-1] in _INVERSE_HARMONY_FINALS:
        front_plural, back_plural = vocabulary.get_entry(host + "ler"), vocabulary.get_entry(host + "lar")
        if front_plural.pos and (not back_plural.pos or front_plural.logp > back_plural.logp):
            vowel = _FRONT_COUNTERPARTS[vowel]
    return apply_vowel_harmony(clitic.template, vowel)


def move_person_suffix(verb: str, particle: str, vocabulary: Vocabulary) -> tuple[str, str] | None:
    """Move the person suffix from `verb` to the question `particle`, or return `None` if there is none.

    Speech leaves it on the verb (biliyorsun mu), and the standard puts it on the particle (biliyor musun).
    """
    match = _PERSON_SUFFIX_PATTERN.fullmatch(verb)
    if not (match and particle in QUESTION_PARTICLES and QUESTION_PARTICLES[particle].template == "mI"):
        return None
    host = match["stem"] + match["tense"].replace("ğ", "k")
    person = match["person"].translate(_HIGH_VOWELS_TO_TEMPLATE)
    buffer_letter = "y" if person[0] == "I" else ""
    return host, harmonize_clitic(Clitic("question", f"mI{buffer_letter}{person}"), host, vocabulary)
