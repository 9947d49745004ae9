"""The `Lexicon` class: entries and settings, loaded from a file or from the package."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Self

from tnorm.classify.lexicon.entry import Entry
from tnorm.classify.lexicon.serialization import PackedEntries, read_lexicon, write_lexicon
from tnorm.classify.lexicon.settings import Settings
from tnorm.normalize.files import FilePath

BUNDLED_LEXICON = files("tnorm.classify") / "data" / "lexicon.tsv.gz"


@dataclass(frozen=True)
class Lexicon:
    """Entries keyed by name, and the settings that combine their weights.

    Names must be in the form that `entry_syntax.canonicalize_entry` returns.
    """

    entries: Mapping[str, Entry] = field(repr=False)
    settings: Settings = field(default_factory=Settings)
    is_shipped: bool = field(default=False, repr=False, compare=False)

    @classmethod
    def read(cls, path: FilePath, encoding: str | None = None) -> Self:
        """Read a lexicon file. A malformed row raises `InputError` with its line number."""
        return cls(*read_lexicon(path, encoding))

    @staticmethod
    @cache
    def shipped() -> Lexicon:
        """Return the lexicon that is bundled with tnorm."""
        entries = PackedEntries(BUNDLED_LEXICON.read_bytes())
        return Lexicon(entries, entries.parse_settings(), is_shipped=True)

    def write(self, path: FilePath) -> None:
        """Write the lexicon atomically as TSV, or in Turkish Excel's CSV dialect if `path` ends in `.csv`."""
        write_lexicon(path, self.entries, self.settings)

    def get_columns(self) -> tuple[Sequence[float], Sequence[float]]:
        """Return the `p_negative` values and the `neutrality` values, in the order of `entries`."""
        if isinstance(self.entries, PackedEntries):
            return self.entries.p_negatives, self.entries.neutralities
        entries = self.entries.values()
        return [entry.p_negative for entry in entries], [entry.neutrality for entry in entries]

    def __len__(self) -> int:
        return len(self.entries)


LexiconSource = Lexicon | FilePath | None


def load_lexicon(source: LexiconSource) -> Lexicon:
    """Return `source` if it is a `Lexicon`, the file's lexicon for a path, and the bundled one for None."""
    if source is None:
        return Lexicon.shipped()
    return source if isinstance(source, Lexicon) else Lexicon.read(source)
