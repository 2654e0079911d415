"""Counting the real tiles left in a hand."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.rules import Rules

_MOST_PIPS_LEFT = 250
"""A larger set has more pips than this, but most of them are played or asleep."""


def most_for_a_hand(rules: Rules) -> int:
    """The most points that a hand could plausibly bring, with its best bonus and premio."""
    bonus = max([0, *[rules.bonus_points(each) for each in rules.bonuses()]])
    return min(pips_among(rules.tiles.names), _MOST_PIPS_LEFT) + bonus + rules.premio(0)


def pips_among(tiles: list[str]) -> int:
    return sum([int(tile[0]) + int(tile[2]) for tile in tiles])


def doubles_among(tiles: list[str]) -> int | None:
    """The pips on the doubles, or None if there is no double: 0-0 is one, and has no pips."""
    doubles = [tile for tile in tiles if tile[0] == tile[2]]
    return pips_among(doubles) if doubles else None
