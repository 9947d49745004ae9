"""The parameters of the scoring rule that a lexicon stores with its entries."""

from typing import NamedTuple


class Settings(NamedTuple):
    """How the weights of matched entries are combined. The field names are the `# set` keys of the file.

    The defaults suit a hand-written word list. Training writes its own values.
    """

    overlap: float = 0.0
    """1 if the words inside a matched phrase also count, 0 if only the phrase counts."""
    flipped: float = 1.0
    """An entry that matches a negated term contributes `-flipped * weight`."""
    conceded: float = 0.5
    """The weight factor for an entry in the clause before a contrastive conjunction such as `ama`."""
    stressed: float = 1.0
    """The weight factor for an entry that is elongated (`süperrr`) or follows an intensifier (`çok`)."""
    scale: float = 1.0
    """The log-odds of positive are `scale * sum(weights) / match_count ** damping`."""
    damping: float = 0.0
    """The exponent of length normalization; see `scale`."""
    neutral_bias: float = 0.5
    """The log-odds of neutral are
    `neutral_bias + sum(neutralities) / match_count ** damping - neutral_slope * abs(log_odds)`."""
    neutral_slope: float = 1.0
    """The penalty on neutral per unit of absolute polarity log-odds; see `neutral_bias`."""
