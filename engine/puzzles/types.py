"""The shapes of puzzles. For mypy alone."""

from typing import Literal, NotRequired, TypedDict

from engine.coach.types import Theme
from engine.play.types import Options

Shelf = Literal["counting", "blocking", "partner", "bonus", "own"]
Standing = Literal["new", "missed", "solved", "perfect"]
"""Untried; got wrong so far; got right in the end; got right the first time."""


class Puzzle(TypedDict):
    """The solver is always seat 0."""

    id: str
    rules: str
    options: Options
    position: str
    """In the letters of `engine.puzzles.notation`."""
    answers: list[str]
    """As `touching-leaving`. A mined puzzle has exactly one."""
    theme: Theme
    grade: int
    """From 1 to 3; or 0 for a mistake of the player's own, which is judged and not proved."""
    score: NotRequired[list[int]]
    is_forced: NotRequired[bool]
    """The hand had to be opened with 6-6."""
