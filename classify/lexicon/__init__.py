"""The lexicon: its entries, settings, file format and index."""

# Pickles that release 0.3.1 wrote refer to these four names at this import path.
lazy from tnorm.classify.lexicon.entry import Entry
lazy from tnorm.classify.lexicon.lexicon import Lexicon
lazy from tnorm.classify.lexicon.serialization import PackedEntries as _PackedEntries
lazy from tnorm.classify.lexicon.settings import Settings

__all__ = ["Entry", "Lexicon", "Settings", "_PackedEntries"]
