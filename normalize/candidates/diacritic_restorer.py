"""Restores the diacritics of an unknown word with a per-letter linear classifier over hashed features."""

import re
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from tnorm.normalize.language_model.character_ngram import SURPRISAL_SCALE, CharacterTrigramModel
from tnorm.normalize.util.trie_table import map_file
from tnorm.variants.orthography import DIACRITIC_TO_ASCII, VOWELS, fold, get_last_vowel, remove_circumflex

ASCII_TO_DIACRITIC = {
    base: letter for letter, base in DIACRITIC_TO_ASCII.items() if remove_circumflex(letter) == letter
}
BUCKET_COUNT = 1 << 18
WEIGHT_SCALE = 16
"""The quantization scale: stored units per unit of log odds."""

_CONTEXT_SIZE = 4
# The number of letters to the left and to the right of the target letter in each n-gram feature.
_WINDOWS = ((1, 1), (0, 2), (2, 0), (0, 4), (4, 0), (2, 2), (1, 3), (3, 1))
_WINDOW_SLICES = [slice(_CONTEXT_SIZE - left, _CONTEXT_SIZE + 1 + right) for left, right in _WINDOWS]
_FOREIGN_SPELLING_PATTERN = re.compile("[jqwx]|[cpst]h|ck|[aeiou]{2}|^[^aeiou]{2}")
# The word's mean surprisal per letter is binned at this resolution, up to this bin.
_BINS_PER_NAT, _MAX_SURPRISAL_BIN = 2.5, 9


class EncodedWord(NamedTuple):
    """The classifier's input: a word, or a name with an apostrophe and suffixes."""

    padded_letters: bytes
    surprisal_seed: int
    """A hash seed that encodes the word's surprisal bin."""
    foreign_seed: int
    """A hash seed that encodes whether the spelling looks foreign."""

    def compute_feature_buckets(self, index: int, preceding_vowel: str) -> list[int]:
        """Return the weight indices of the features of the letter at `index`."""
        context = self.padded_letters[index : index + 2 * _CONTEXT_SIZE + 1]
        bigram = context[_CONTEXT_SIZE : _CONTEXT_SIZE + 2]
        letter, vowel = bigram[:1], preceding_vowel.encode()
        hashes = [
            crc32(vowel + bigram),
            crc32(letter + vowel, self.surprisal_seed),
            crc32(bigram, self.surprisal_seed + 1 + (index == 0)),
            crc32(letter + vowel, self.foreign_seed),
            *[crc32(letter + context[window], seed) for seed, window in enumerate(_WINDOW_SLICES, 1)],
        ]
        return [feature_hash % BUCKET_COUNT for feature_hash in hashes]


def encode_word(word: str, character_model: CharacterTrigramModel) -> EncodedWord:
    folded = fold(word)
    head, apostrophe, _ = folded.partition("'")
    surprisal = sum(character_model.compute_surprisals(head))
    surprisal_bin = min(
        _MAX_SURPRISAL_BIN, int(_BINS_PER_NAT * surprisal / SURPRISAL_SCALE / (len(head) + 1))
    )
    is_foreign = bool(_FOREIGN_SPELLING_PATTERN.search(head))
    padding = " " * _CONTEXT_SIZE
    return EncodedWord(
        f"{padding}{folded}{padding}".encode("ascii", "replace"),
        crc32(f"{apostrophe}{surprisal_bin}".encode()),
        crc32(f"{apostrophe}{is_foreign}".encode()),
    )


class DiacriticRestorer:
    def __init__(self, model_directory: Path) -> None:
        self._weights = memoryview(map_file(model_directory / "diacritics.bin")).cast("b")
        self._character_model = CharacterTrigramModel(model_directory)

    def restore_diacritics(self, folded: str, name: str = "") -> tuple[str, float]:
        """Return the most likely spelling of `folded`, and its log odds against `folded` itself.

        If `name` is given, `folded` is that name's suffixes: Orton'ın, Network'ün.
        """
        prefix = f"{name}'" if name else ""
        encoded = encode_word(prefix + folded, self._character_model)
        letters, vowel, total_score = [], get_last_vowel(name), 0
        for index, letter in enumerate(folded, len(prefix)):
            if letter in ASCII_TO_DIACRITIC:
                score = sum(map(self._weights.__getitem__, encoded.compute_feature_buckets(index, vowel)))
                if score > 0:
                    letter, total_score = ASCII_TO_DIACRITIC[letter], total_score + score
            letters.append(letter)
            if letter in VOWELS:
                vowel = letter
        return "".join(letters), total_score / WEIGHT_SCALE
