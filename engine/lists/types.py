"""The shapes of a sign-up list, for type checking only."""

from typing import Literal, TypedDict

Doubt = Literal[
    "waiting",
    "maybe",
    "out",
    "crossed_out",
    "not_playing",
    "hidden",
    "no_name",
    "not_a_name",
    "outside",
    "silent",
    "dropped",
    "twice",
    "present",
]
"""Why a name is not ticked."""

Role = Literal["player", "surname", "team", "status", "ignored"]
"""What a column holds."""


class Row(TypedDict):
    """A line of a sheet. A workbook may have hidden it or crossed it out."""

    cells: list[str]
    doubt: Doubt | None


class ListEntry(TypedDict):
    """Someone on a list, and the `source` line that named them."""

    name: str
    doubt: Doubt | None
    source: str


class Group(TypedDict):
    """Those who signed up together. Most groups are one person, with no team name."""

    entries: list[ListEntry]
    team: str


class Column(TypedDict):
    heading: str
    sample: str
    role: Role


class ParsedList(TypedDict):
    """What a reader made of a list. Only a grid has `columns`."""

    groups: list[Group]
    skipped: list[str]
    columns: list[Column]


class Team(TypedDict):
    """A team on a list. `members` are indexes into the list of people that it comes with."""

    members: list[int]
    name: str


class Roster(TypedDict):
    """Everyone found, in order, with the lines that named nobody."""

    entries: list[ListEntry]
    teams: list[Team]
    skipped: list[str]
    columns: list[Column]


class ChosenList(TypedDict):
    """What the organiser accepted."""

    players: list[str]
    teams: list[Team]
