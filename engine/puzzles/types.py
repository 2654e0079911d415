"""The shapes of puzzles. For mypy alone."""

from typing import Literal, NotRequired, TypedDict

from engine.coach.types import Theme
from engine.play.types import Options

Shelf = Literal["counting", "blocking", "partner", "bonus", "own"]
Standing = Literal["new", "missed", "solved", "perfect"]
"""A puzzle's progress: untried, wrong so far, right in the end, or right the first time."""


class Puzzle(TypedDict):
    """A position and its right answers. The solver is always seat 0."""

    id: str
    rules: str
    options: Options
    position: str
    """The position, in the letters of `engine.puzzles.notation`."""
    answers: list[str]
    """The right plays, as `touching-leaving`. A mined puzzle has exactly one."""
    theme: Theme
    grade: int
    """The difficulty, from 1 to 3. It is 0 for a player's own mistake, which is not proved."""
    score: NotRequired[list[int]]
    is_forced: NotRequired[bool]
    """Whether the hand had to be opened with 6-6."""
