"""The shapes of the daily deal."""

from typing import Literal, TypedDict

from engine.records.types import Head


class HandScore(TypedDict):
    """How a seat did in a hand. `margin` is in pips left over in a game of marks, or in points."""

    outcome: Literal["won", "tied", "lost"]
    margin: int


class DayScore(TypedDict):
    """Hands won, and by how many pips in all the opponents were left holding more."""

    won: int
    pips: int


class Day(DayScore):
    """A finished attempt. Each of `hands` is its actions, joined by commas."""

    edition: int
    hands: list[str]


class Challenge(TypedDict):
    """One hand, as the sender played it from `seat`. `head` has the rules and the start."""

    head: Head
    seat: int
    deal: str
    actions: list[str]
