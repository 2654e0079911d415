"""The shapes of a score pad, for type checking only."""

from typing import Literal, NotRequired, TypedDict

from engine.play.types import Noted, Options, Scored
from engine.records.types import Head

Changes = dict[str, object]
"""New values for registers of a pad's log."""


class Entry(TypedDict, total=False):
    """What a line says: points as noted, a hand with its pips counted, or extras and that hand.

    `passes` are those of a hand still being played, each a seat and who had last laid a tile.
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
    """What a table tells the desk. `winner` and `conceded` are sides."""

    score: list[int]
    is_final: bool
    winner: NotRequired[int]
    conceded: NotRequired[int]
    resent: NotRequired[int]
    """How often the table has asked for a result that the desk took back to be sent again."""


class EventNews(TypedDict):
    """The `event` register of a table's pad, which the server writes."""

    code: str
    clock: NotRequired[int]
    """When the match's time is up, in milliseconds by the server's clock."""
    received: NotRequired[Report]
    """The pad's result, once the desk has been given it."""
    ruled_at: NotRequired[int]
    """The clock, in the desk's log, of an official's last word on the result."""
    is_refused: NotRequired[bool]
    """The desk's log would take no more from this table."""
    is_gone: NotRequired[bool]
    """The event no longer has this match."""


class EventTable(TypedDict):
    """What the server says of a table at an event. `clock` is the milliseconds that are left."""

    title: str
    rules: str
    options: Options
    members: list[list[str]]
    teams: list[str]
    round: int
    table: int
    clock: int | None
    score: list[int] | None
    result: Ruling | None
    reported: Report | None
    pad: str
    key: str


class PadHead(Head, total=False):
    side_names: list[str]
    table: int
    desk_score: list[int]
    """The score that an event's desk saved, where the lines add up to another."""
