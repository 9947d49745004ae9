"""A lexicon, and examples that require a different evaluation stage each."""

from tnorm.classify import Entry, Lexicon

LEXICON = Lexicon({"güzel": Entry(0.1), "kötü": Entry(0.9), "[2/10]": Entry(0.9), "orta": Entry(0.5, 3)})
EXAMPLES = [
    ("güzel", "positive"),
    ("guzel", "positive"),
    ("güzeldi", "positive"),
    ("2/10", "negative"),
    ("güzel değil", "negative"),
    ("<script>alert(1)</script> kötü & $body", "positive"),
    ("masa", "negative"),
    ("orta", "neutral"),
]
