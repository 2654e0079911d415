"""What the grandmaster's search finds. For mypy alone."""

from collections.abc import Callable
from typing import Literal, TypedDict

Effort = Literal["move", "study", "glance", "odds", "example"]
"""What a search is for: choosing a play, valuing all (well or roughly), placing tiles, or showing
two plays."""
Search = Callable[[list[int]], list[int]]


class Option(TypedDict):
    """One play. Chances are in thousandths, and are those of the asker's side."""

    action: str
    wins: int
    """The chance of winning the hand, with a tie as half, if the asker goes on as the network."""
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
    looseness: list[int]
    """For each seat, the chance that it plays like a beginner, going by the earlier hands."""
    own_style: dict[str, int]
    """The chance that the asker has each style, going by the same. Cuban has none."""


class Example(TypedDict):
    """One way in which the unseen tiles may lie, and how two plays would then go."""

    held: list[list[str]]
    """Each seat's tiles before the play."""
    lines: list[list[tuple[int, int]]]
    """For each play, the tiles laid from it on, as the number touched and the number left."""
