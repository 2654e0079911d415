"""Counting the real tiles left in a hand."""

from __future__ import annotations


def pips_among(tiles: list[str]) -> int:
    return sum([int(tile[0]) + int(tile[2]) for tile in tiles])


def doubles_among(tiles: list[str]) -> int | None:
    """The pips on the doubles, or None if there is no double: 0-0 is one, and has no pips."""
    doubles = [tile for tile in tiles if tile[0] == tile[2]]
    return pips_among(doubles) if doubles else None
