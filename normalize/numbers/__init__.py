"""Converts numerals to Turkish words: `recognizer` finds them in text, and `verbalizer` spells them."""

lazy from tnorm.normalize.numbers.recognizer import spell_numbers
lazy from tnorm.normalize.numbers.verbalizer import cardinal

__all__ = ["cardinal", "spell_numbers"]
