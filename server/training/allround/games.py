"""What is trained, on which house rules, and for how many hands."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.bots.allround.ahead import AHEAD_MEASURES
from engine.bots.allround.counting import FACTS
from engine.bots.allround.sight import MEASURES
from engine.games import rules_for
from engine.play.rules import Rules


class Course(NamedTuple):
    houses: list[Rules]
    """The house rules to draw from, which all have the same seats and tiles."""
    sizes: list[int]
    """The network's inputs and hidden layers. The club player has only inputs."""
    hands: int
    match_worth: float = 0
    """What the match counts for, beside 1 for the hand."""
    with_club: float = 0.65
    """The share of a master's hands in which club players take alternate seats."""


def _houses(game: str, usual: Mapping[str, object], *others: Mapping[str, object]) -> list[Rules]:
    """The usual rules four times in five, and otherwise each of the others."""
    changes = [usual] * max(1, 4 * len(others)) + list(others)
    return [rules_for(game, {**usual, **change}) for change in changes]


_CUBAN = _houses(
    "cuban",
    {},
    {"block": "teams"},
    {"block": "teams", "count": "all", "capicu_points": 25},
    {"block": "next", "tied_block": "blocker"},
    {"pass_points": 10, "capicu_points": 50, "target": 150},
    {"target": 200, "count": "all"},
)
_FRENCH = _houses(
    "french",
    {},
    {"held_double": "tile"},
    {"held_double": "off", "double_out": False},
    {"fine": 0, "target": 150},
)

_THREE, _ASLEEP = {"players": 3}, {"boneyard": "asleep"}
_FARSIGHTED = MEASURES + AHEAD_MEASURES

MASTERS = {
    "cuban": Course(_CUBAN, [MEASURES, 40, 16], 1_100_000, 0.7),
    "french": Course(_FRENCH, [_FARSIGHTED, 48, 16], 3_000_000, 0.15, 0.9),
    "draw_2": Course(_houses("draw", {}, _ASLEEP), [MEASURES, 24, 16], 400_000, 0.7),
    "draw_3": Course(_houses("draw", _THREE, _ASLEEP), [_FARSIGHTED, 40, 16], 3_000_000, 0.15, 0.9),
    "cut_throat_2": Course(_houses("cut-throat", {"players": 2}), [MEASURES, 24, 16], 200_000),
    "cut_throat_3": Course(_houses("cut-throat", _THREE), [MEASURES, 32, 16], 800_000),
}
CLUBS = {
    "PARTNERS": Course([rules_for("cuban")], [FACTS], 100_000),
    "ALONE": Course([rules_for("cut-throat", _THREE)], [FACTS], 100_000),
    "BONEYARD": Course([rules_for("draw")], [FACTS], 100_000),
    "CROSS": Course([rules_for("french")], [FACTS], 100_000),
}
