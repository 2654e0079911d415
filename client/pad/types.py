"""The shapes that the pad's screens exchange, for type checking only."""

from collections.abc import Awaitable, Callable
from typing import TypedDict

from engine.pad.types import Changes

Change = Callable[[Changes], Awaitable[None]]
"""Makes changes to the open pad, which Undo can take back."""


class PadResult(TypedDict):
    rules: str
    score: list[int]
    winner: int | None
    sides: list[str]
    players: list[str]
    seats_per_side: int
    is_six_love: bool
    date: str
