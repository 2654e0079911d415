"""What the grandmaster's search finds. For mypy alone."""

from collections.abc import Callable
from typing import Literal, TypedDict

Effort = Literal["move", "study", "glance", "odds"]
"""What a search is for: choosing a play, valuing all (well or roughly), or placing tiles."""
Search = Callable[[list[int]], list[int]]


class Option(TypedDict):
    """One play. Chances are in thousandths, and are those of the asker's side."""

    action: str
    wins: int
    """The chance of winning the hand, with a tie as half."""
    worth: int
    """What the search tries to raise: the hand and its key, or in the Café games the match."""
    behind: int
    """How much less it is worth than the best play."""
    doubt: int
    """The standard error of `behind`."""
    next_knocks: int
    partner_knocks: int
    partner_outs: int
    previous_outs: int
    blocks: int
    bonuses: int


class Analysis(TypedDict):
    options: list[Option]
    """The plays, best first."""
    holds_tile: list[list[int]]
    """For each seat and tile, the chance of holding it."""
    holds_number: list[list[int]]
    """By seat and number: the chance of holding at least one."""
