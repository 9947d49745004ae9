"""A character trigram model, which measures how unlike Turkish a spelling is."""

from pathlib import Path

from tnorm.normalize.util.trie_table import map_file
from tnorm.variants.orthography import fold

SURPRISAL_SCALE = 16
"""The quantization scale: stored units per nat."""
BITS_PER_LETTER = 5

_LETTER_MASK = (1 << BITS_PER_LETTER) - 1
_BIGRAM_MASK = (1 << 2 * BITS_PER_LETTER) - 1


class CharacterTrigramModel:
    def __init__(self, model_directory: Path) -> None:
        self._surprisals = map_file(model_directory / "letters.bin")

    def compute_surprisals(self, word: str) -> list[int]:
        """Return the surprisal of each letter and of the end of `word`, multiplied by `SURPRISAL_SCALE`."""
        return list(map(self._surprisals.__getitem__, encode_trigrams(word)))


def encode_trigrams(word: str) -> list[int]:
    """Encode each folded letter of `word`, and a final space, with its two predecessors as one integer."""
    code = 0
    return [
        code := (code & _BIGRAM_MASK) << BITS_PER_LETTER | byte & _LETTER_MASK
        for byte in f"{fold(word)} ".encode("ascii", "replace")
    ]
