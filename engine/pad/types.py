"""The shapes of a score pad, for type checking only."""

from typing import Literal, NotRequired, TypedDict

from engine.play.types import Noted, Options, Scored
from engine.records.types import Head

Changes = dict[str, object]
"""New values for registers of a pad's log."""


class Entry(TypedDict, total=False):
    """What a line says: points as noted, a hand with its pips counted, or extras and that hand.

    `passes` is how the first release kept the passes of the hand being played.
    """

    noted: Noted
    outcome: Scored
    passes: list[list[int]]


class Written(TypedDict):
    """The value of a line's register."""

    entry: Entry
    after: list[str]
    """The lines that ended the sheet as its writer saw it."""
    before: NotRequired[str]
    """For a line that was missed at the time: the line that it goes above."""
    struck: NotRequired[bool]
    settled: NotRequired[bool]
    """Someone has compared it with what another phone wrote at the same time."""


class Ending(TypedDict):
    """How the table ended the match early. `side` conceded."""

    by: Literal["clock", "concession"]
    side: NotRequired[int]


class Ruling(TypedDict):
    """The result that an event's desk has saved."""

    score: list[int]
    winner: int | None
    forfeit: bool


class Report(TypedDict):
    """What a table tells the desk."""

    score: list[int]
    is_final: bool
    conceded: NotRequired[int]


class EventTable(TypedDict):
    """What the server says of a table at an event. `clock` is the milliseconds that are left."""

    title: str
    rules: str
    options: Options
    members: list[list[str]]
    teams: NotRequired[list[str]]
    round: int
    table: int
    clock: int | None
    score: list[int] | None
    result: NotRequired[Ruling | None]
    reported: NotRequired[Report | None]


class PadHead(Head, total=False):
    side_names: list[str]
    event: str
    table: int
    passes: list[list[int]]
    called: bool
    is_mirror: bool
    """This match is only the mirror of a log."""
