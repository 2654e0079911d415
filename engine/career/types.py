"""The shapes of a career. For mypy alone."""

from typing import Literal, TypedDict

Goal = Literal["win", "block", "key", "comeback", "sweep", "title"]


class Attempt(TypedDict):
    """All that a career needs of one of its matches. Pairs of numbers are ours, then theirs."""

    id: str
    root: str
    """The id that every version of the match once had."""
    started: str
    game: str
    place: str
    stage: str
    week: str
    cast: list[str]
    """The partner, then the two rivals."""
    levels: list[str]
    """The levels at which they played, which a game may cap."""
    hands: list[int]
    score: list[int]
    ending: str
    """`won`, `lost`, `left` if it was conceded or deleted before its end, or else `open`."""
    is_cleared: bool


class Run(TypedDict):
    """The player's part in one week's cup. Its first match fixes the game and the partner."""

    game: str
    partner: str
    ties: dict[str, list[int]]
    """By round: our score, theirs, and 1 if we won."""
