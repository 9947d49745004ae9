"""Seeds: the words of known polarity from which induction starts."""

from collections.abc import Iterable

from tnorm.classify.labelled import LABELS, Label, read_labelled
from tnorm.classify.lexicon.entry_syntax import canonicalize_entry, is_word
from tnorm.classify.lexicon.lexicon import Lexicon
from tnorm.normalize.errors import InputError
from tnorm.normalize.files import FilePath, read_rows
from tnorm.normalize.files.text import create_line_error

# Bounds on the absolute log-odds of a default seed in the bundled lexicon.
_MIN_POLAR_WEIGHT = 2.0
_MAX_NEUTRAL_WEIGHT = 0.5


def read_seeds(path: FilePath, encoding: str | None = None) -> dict[str, Label]:
    """Read seeds from a table with the columns `word` and `label`."""
    seeds: dict[str, Label] = {}
    for word, label in read_labelled(path, column="word", encoding=encoding, require_labels=True):
        try:
            if label is None:
                raise InputError(f"the seed {word!r} has no label")
            add_seed(seeds, word, label)
        except InputError as error:
            line_numbers = (row.number for row in read_rows(path, encoding) if word.strip() in row.cells)
            raise create_line_error(path, max(line_numbers, default=1), str(error)) from None
    return seeds


def add_seed(seeds: dict[str, Label], word: str, label: Label) -> None:
    """Add the canonical form of `word` to `seeds`. An invalid or conflicting label raises `InputError`."""
    if label not in LABELS:
        raise InputError(f"the seed {word!r} has the label {label!r}; expected positive, negative or neutral")
    if (previous_label := seeds.setdefault(canonicalize_word(word), label)) != label:
        raise InputError(f"the seed {word!r} is labelled both {previous_label} and {label}")


def canonicalize_word(word: str) -> str:
    """Like `canonicalize_entry`, but raise `InputError` unless every term is a word.

    >>> canonicalize_word(" Can  SIKICI")
    'can sıkıcı'
    """
    try:
        name = canonicalize_entry(word)
    except ValueError:
        name = ""
    if not all(map(is_word, name.split(" "))):
        raise InputError(f"{word!r} is not a word or a short phrase")
    return name


def select_default_seeds(words: Iterable[str]) -> tuple[dict[str, Label], list[str]]:
    """Return the strongly polar `words` and the neutral ones, by the bundled lexicon. Skip phrases."""
    lexicon = Lexicon.shipped()
    known_words = (word for word in words if " " not in word and word in lexicon.entries)
    weights = {word: lexicon.entries[word].weight * lexicon.settings.scale for word in known_words}
    polar_seeds: dict[str, Label] = {
        word: "positive" if weight > 0 else "negative"
        for word, weight in weights.items()
        if abs(weight) >= _MIN_POLAR_WEIGHT
    }
    return polar_seeds, [word for word, weight in weights.items() if abs(weight) <= _MAX_NEUTRAL_WEIGHT]
