"""What stands between words, as they see it: nothing, a comma, a number, or the end of a sentence."""

import re

from tnorm.normalize.document.hypothesis import Hypothesis
from tnorm.normalize.util.cache import BoundedCache

START, END, COMMA, NUMBER = "^", "$", ",", "0"
_STOP = re.compile(r"[^\s,;'’\"“”-]")


def _classify_separator(gap: str) -> str:
    return END if _STOP.search(gap) else COMMA if "," in gap or ";" in gap else ""


get_separator_boundary = BoundedCache(_classify_separator, get_size=len).__getitem__


def get_token_boundary(hypothesis: Hypothesis) -> str:
    return "" if hypothesis.kind == "word" else NUMBER if hypothesis.kind == "number" else END
