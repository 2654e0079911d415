"""The shapes that the pad's screens exchange, for type checking only."""

from collections.abc import Awaitable, Callable
from typing import NotRequired, TypedDict

from engine.pad.types import Changes, Report, Ruling
from engine.play.types import Options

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


class EventTable(TypedDict):
    """What the server says of a table at an event."""

    rules: str
    options: Options
    members: list[list[str]]
    teams: NotRequired[list[str]]
    table: int
    clock: int | None
    result: NotRequired[Ruling | None]
    reported: NotRequired[Report | None]
