"""A member's rating over time."""

from __future__ import annotations

from client.clubs.parts import day_in_words
from client.platform.language import t
from client.ui.markup import Markup, h

_START, _STEP = 1000, 50
_LEFT, _RIGHT, _TOP, _BOTTOM = 38, 292, 10, 108


def rating_chart(history: list[tuple[str, int]]) -> Markup:
    """A line from the starting rating, with a point for each day of play."""
    values = [_START] + [point[1] for point in history]
    low, high = min(values) // _STEP * _STEP, max(values) // _STEP * _STEP + _STEP

    def height(value: int) -> int:
        return _BOTTOM - (value - low) * (_BOTTOM - _TOP) // (high - low)

    across = [_LEFT + at * (_RIGHT - _LEFT) // len(history) for at in range(len(values))]
    levels = [
        [
            h("path.level", d=f"M{_LEFT} {height(level)}H{_RIGHT}"),
            h("text", level, x=_LEFT - 5, y=height(level) + 4, text_anchor="end"),
        ]
        for level in (low, (low + high) // 2, high)
    ]
    return h(
        "svg.club-chart",
        levels,
        h("polyline", points=" ".join([f"{x},{height(y)}" for x, y in zip(across, values)])),
        h("circle", cx=across[-1], cy=height(values[-1]), r=4),
        len(history) > 1 and h("text", day_in_words(history[0][0]), x=_LEFT, y=_BOTTOM + 16),
        h("text", day_in_words(history[-1][0]), x=_RIGHT, y=_BOTTOM + 16, text_anchor="end"),
        viewBox="0 0 300 130",
        role="img",
        label=t("The rating has gone from {first} to {last}", first=_START, last=values[-1]),
    )
