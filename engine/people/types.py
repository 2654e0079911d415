"""The shapes of docs/reference/people.md, for mypy alone."""

from typing import Literal, NotRequired, TypedDict

from engine.play.types import Options


class Person(TypedDict):
    """All that one player is told of another."""

    person: str
    name: str
    face: NotRequired[str]
    flag: NotRequired[str]


class SharedClub(TypedDict):
    id: str
    name: str
    member: str
    """The other person's id in it."""


class Acquaintance(Person):
    club: NotRequired[SharedClub]
    last: str
    """When our latest online match started. It is empty for a club mate with none."""
    together: list[int]
    """Matches that we won, and lost."""
    against: list[int]
    """Matches that I won, and that they won."""


class Candidate(Person):
    """Someone who could be invited to a lobby."""

    state: Literal["", "invited", "seated"]


class Candidates(TypedDict):
    people: list[Candidate]
    free: int
    """How many seats are neither taken nor kept."""


class Company(TypedDict):
    """Some people and their game. My own seat is None, as is one that is kept for nobody."""

    rules: str
    options: Options
    seat: int
    seats: list[Person | None]


class LastTable(Company):
    timer: int
    club: str | None
    table: str | None
    """The code of a lobby that already waits for the same people."""


class StandingTable(Company):
    id: str
    is_mine: bool
    owner: Person
    weekday: int
    """From 0 for Monday, in the table's own `zone`, as `time` is."""
    time: str
    zone: str
    call: str
    next: int
    table: str | None
    """The code of this week's table, while it is open."""


class Circle(TypedDict):
    people: list[Acquaintance]
    blocked: list[Person]
    again: LastTable | None
    standing: list[StandingTable]


class Invitation(TypedDict):
    code: str
    sender: Person
    rules: str
    slow: bool
    there: list[str]
    """The names of those who have sat down."""
    sent: int
    """For a standing table, when it starts."""
    until: int
    standing: NotRequired[str]
    call: NotRequired[str]


CodeKind = Literal["table", "event", "desk", "squads", "club", "device", "takeover"]
