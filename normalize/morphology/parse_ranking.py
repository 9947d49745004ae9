"""Converts analyses to parses (root, derived stems, polarity), ranks them and serializes them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from sys import intern

from tnorm.normalize.morphology.analyzer import SUFFIX_CLASSES, Analysis, Stem
from tnorm.normalize.util.cache import BoundedCache
from tnorm.variants.resources import read_resource_rows

# A parse within this margin of the best, in log odds, is kept for disambiguation in context.
_MAX_SCORE_DELTA = 2.5
_MAX_PARSES = 3
_AMBIGUITY_ROWS = read_resource_rows("tnorm.normalize.morphology", "ambiguous_suffixes.tsv")
_AMBIGUOUS_SUFFIX_PAIRS = [
    (tuple(first.split()), tuple(second.split()), float(score_delta))
    for first, _, second, _, score_delta in _AMBIGUITY_ROWS
]
_PROXY_SIGNATURES = {
    " ".join(["Verb", *tags.split()][-2:]): proxy
    for first, first_proxy, second, second_proxy, _ in _AMBIGUITY_ROWS
    for tags, proxy in ((first, first_proxy), (second, second_proxy))
}
# Words with the same suffixes share one tuple, which saves memory.
_INTERNED_TAGS = BoundedCache[str, tuple[str, ...]](lambda tags: tuple(tags.split()))


@dataclass(slots=True, order=True)
class Parse:
    root: str
    pos: str
    tags: tuple[str, ...]
    stems: tuple[str, ...]
    """The derived stems and the root, longest first."""
    score_delta: float = 0.0
    """The score of the word's best parse minus the score of this one."""

    @property
    def negated(self) -> bool:
        return not SUFFIX_CLASSES["negating"].isdisjoint(self.tags)

    @property
    def signature(self) -> str:
        """The name of the parse's word class in the bigram model: the last two of `pos` and `tags`."""
        signature = " ".join((self.pos, *self.tags)[-2:])
        return _PROXY_SIGNATURES.get(signature, signature)


def create_parse(analysis: Analysis, score_delta: float = 0.0) -> Parse:
    root, prefix = analysis.stem.root, analysis.stem.surface
    pos = "Prop" if analysis.stem.pos == "Abbrv" else analysis.stem.pos
    stems = [root]
    for surface, tag in analysis.suffixes:
        prefix += surface
        if tag in SUFFIX_CLASSES["derivational"]:
            # Undo the voicing of a final k: güzelliğ(i) -> güzellik.
            stems.append(prefix[:-1] + "k" if prefix[-1] == "ğ" else prefix)
        if tag in SUFFIX_CLASSES["polar"]:
            root, pos = prefix, "Adj"
    return Parse(root, pos, _get_tags(analysis), tuple(stems[::-1]), score_delta)


def extract_root_features(analysis: Analysis) -> dict[str, float]:
    """Return the features for root selection. Their names are keys of the model's `roots.json`."""
    stem, suffixes = analysis.stem, analysis.suffixes
    first_tag = suffixes[0][1] if suffixes else ""
    features = {"logp": analysis.logp, "suffixes": len(suffixes), "length": len(stem.root)}
    return features | {f"{stem.pos} {first_tag}": 1, f"={stem.root}": 1}


def rank_parses(analyses: list[Analysis], weights: Mapping[str, float]) -> list[Parse]:
    """Return the best parse of each viable (root, polarity). `analyses` must be most probable first."""
    # `weights` score the best analysis of each stem. Its other analyses keep their logp relative to that one.
    stem_offsets: dict[Stem, float] = {}
    scored_analyses = []
    plausible_analyses = [analysis for analysis in analyses if not _is_spurious_nominal_analysis(analysis)]
    for analysis in plausible_analyses or analyses:
        if analysis.stem not in stem_offsets:
            features = extract_root_features(analysis)
            score = sum([weights.get(name, 0) * value for name, value in features.items()])
            stem_offsets[analysis.stem] = score - analysis.logp
        scored_analyses.append((stem_offsets[analysis.stem] + analysis.logp, analysis))
    if not scored_analyses:
        return []
    scored_analyses.sort(reverse=True)
    best_score, best_analysis = scored_analyses[0]
    if ambiguous_parses := _find_ambiguous_parses(best_analysis, analyses):
        return ambiguous_parses
    parses: dict[tuple[str, bool], Parse] = {}
    for score, analysis in scored_analyses:
        if best_score - score > _MAX_SCORE_DELTA:
            break
        parse = create_parse(analysis, best_score - score)
        parses.setdefault((parse.root, parse.negated), parse)
    return list(parses.values())[:_MAX_PARSES]


def _get_tags(analysis: Analysis) -> tuple[str, ...]:
    return tuple([tag for _, tag in analysis.suffixes])


def _is_spurious_nominal_analysis(analysis: Analysis) -> bool:
    """The grammar also accepts izlemeli ("must watch") and denemesin ("let them not try") as nominals."""
    if analysis.word.endswith(("masın", "mesin")) and analysis.suffixes:
        return analysis.stem.pos != "Verb" and analysis.suffixes[-1][1] == "A2sg"
    return ("Inf2", "With") in pairwise(_get_tags(analysis))


def _find_ambiguous_parses(best: Analysis, analyses: list[Analysis]) -> list[Parse]:
    """Return both parses of a row of `ambiguous_suffixes.tsv` if `best` ends in either, or else `[]`."""
    tags = _get_tags(best)
    for first, second, score_delta in _AMBIGUOUS_SUFFIX_PAIRS:
        for final_tags in (first, second):
            if tags[-len(final_tags) :] != final_tags:
                continue
            same_root = [create_parse(other) for other in analyses if other.stem.root == best.stem.root]
            parses, prefix = {parse.tags: parse for parse in same_root}, tags[: -len(final_tags)]
            if prefix + first in parses and prefix + second in parses:
                return [parses[prefix + first], replace(parses[prefix + second], score_delta=score_delta)]
    return []


def serialize_parses(word: str, parses: list[Parse]) -> str:
    """Encode as `root;pos;tags;stems;score_delta`, joined by `|`. `stems` is empty if it is just the root."""
    rows = []
    for parse in parses:
        root, tags = _encode_stem(word, parse.root), " ".join(parse.tags)
        stems = " ".join(_encode_stem(word, stem) for stem in parse.stems) if len(parse.stems) > 1 else ""
        rows.append(f"{root};{parse.pos};{tags};{stems};{parse.score_delta:.1f}")
    return "|".join(rows)


def deserialize_parses(word: str, text: str) -> list[Parse]:
    parses = []
    for row in text.split("|"):
        encoded_root, pos, tags, encoded_stems, score_delta = row.split(";")
        root = intern(decode_stem(word, encoded_root))
        stems = tuple([intern(decode_stem(word, stem)) for stem in encoded_stems.split()]) or (root,)
        parses.append(Parse(root, intern(pos), _INTERNED_TAGS[tags], stems, float(score_delta)))
    return parses


def _encode_stem(word: str, stem: str) -> str:
    """A stem that is a prefix of `word` is stored as its length, so that more words share a table value."""
    return str(len(stem)) if word.startswith(stem) else stem


def decode_stem(word: str, encoded: str) -> str:
    return word[: int(encoded)] if encoded.isdigit() else encoded
