"""Renders a bar chart with error bars as inline SVG."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

_WIDTH, _HEIGHT = 460, 260
# The y coordinates of the maximum value and of zero.
_PLOT_TOP, _BASELINE = 56, 230


class Bar(NamedTuple):
    """A rate between 0 and 1, and the bounds of its confidence interval."""

    name: str
    value: float
    low: float
    high: float


def render_bar_chart(title: str, css_class: str, bars: Sequence[Bar], max_value: float | None = None) -> str:
    """Return an `<svg>` element whose y axis runs from 0 to `max_value`, by default the largest `high`."""
    max_value = max_value or max(bar.high for bar in bars) or 1
    spacing = _WIDTH / len(bars)
    elements = "".join(
        _render_bar(bar, spacing * (index + 0.5), spacing * 0.6, max_value) for index, bar in enumerate(bars)
    )
    return (
        f'<svg class="{css_class}" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{escape(title)}">'
        f'<text class="title" x="{_WIDTH / 2}" y="20">{escape(title)}</text>{elements}'
        f'<path class="axis" d="M0 {_BASELINE}H{_WIDTH}"/></svg>'
    )


def _render_bar(bar: Bar, center_x: float, width: float, max_value: float) -> str:
    value_y, low_y, high_y = (
        _BASELINE - (_BASELINE - _PLOT_TOP) * rate / max_value for rate in (bar.value, bar.low, bar.high)
    )
    height = _BASELINE - value_y
    digits = 1 if max_value > 0.05 else 2
    return (
        f'<g transform="translate({center_x:.1f})"><title>{bar.low:.2%} to {bar.high:.2%}</title>'
        f'<rect x="{-width / 2:.1f}" y="{value_y:.1f}" width="{width:.1f}" height="{height:.1f}"/>'
        f'<path d="M-6 {low_y:.1f}h12M0 {low_y:.1f}V{high_y:.1f}M-6 {high_y:.1f}h12"/>'
        f'<text y="{high_y - 8:.1f}">{bar.value:.{digits}%}</text>'
        f'<text y="{_BASELINE + 20}">{escape(bar.name)}</text></g>'
    )
