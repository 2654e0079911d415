"""The chance of winning the hand that the coach gives, for the player who is asking."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.bots.grandmaster.types import Analysis, Option
    from engine.play.types import View

EDGES = {
    ("grandmaster",): 0.061,
    ("master",): -0.012,
    ("club", "habitual", "searching"): -0.041,
    ("beginner", "wayward", "random"): -0.089,
}
"""How much each tile still to play raises the odds for these styles, in natural logarithms.

`python -m tests.bench.own_play` fits them."""
_E = 2.718281828


def exposures(view: View, analysis: Analysis) -> list[float]:
    """How many times each of `EDGES` counts: the tiles to come, by the chance of its styles."""
    chances, later = analysis["own_style"], len(view["tiles"]) - 1
    return [later * sum([chances.get(style, 0) for style in styles]) / 1000 for styles in EDGES]


def winning_chance(view: View, analysis: Analysis, option: Option) -> int:
    """In thousandths. Playouts have the asker go on as the network, and people do better or worse.

    Every play's odds change by one factor, so their order holds and a certainty stays one.
    """
    shift = sum([edge * times for edge, times in zip(EDGES.values(), exposures(view, analysis))])
    won: float = option["wins"] * _E**shift
    return round(1000 * won / (won + 1000 - option["wins"]))
