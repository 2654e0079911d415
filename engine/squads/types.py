"""The shapes of club matches and leagues. For type checking only."""

from typing import Literal, NotRequired, TypedDict

from engine.play.types import Bonus, Options
from engine.tournament.types import Results

Changes = dict[str, object]
"""Values by their keys in a log. None removes one."""


class Terms(TypedDict):
    """How a club match is played."""

    format: Literal["race", "tables"]
    tables: int
    target: int
    """Of a race."""
    rules: str
    options: Options
    """With `rules`, the game at each table when the format is `tables`."""


class Phone(TypedDict):
    name: str
    roles: list[str]


class Tap(TypedDict):
    """A hand as a phone wrote it."""

    won: int | None
    """The side, or None for a derby."""
    at: int
    stamp: int
    """The log's clock when it was first tapped. A correction keeps it."""
    seen: list[int]
    """For each table, the highest stamp that the phone had then."""
    points: NotRequired[list[int]]
    bonus: NotRequired[Bonus]
    decider: NotRequired[bool]


class Result(TypedDict):
    """How a club match ended, with the home side first."""

    score: list[int]
    winner: int
    forfeit: NotRequired[bool]


class Share(TypedDict):
    names: list[str]
    tables: list[int]
    played: int
    won: int
    points: int


class TableLine(TypedDict):
    pairs: list[list[str]]
    score: list[int]
    hands: int
    worth: int
    """Of its next hand."""
    winner: int | None


class Board(TypedDict):
    """All that a club match shows to anyone."""

    kind: Literal["squads"]
    terms: Terms
    started: int
    squads: list[str]
    score: list[int]
    phase: Literal["playing", "half-time", "decider", "unsettled", "over"]
    result: Result | None
    has_questions: bool
    half_time: list[int] | None
    differential: int
    tables: list[TableLine]
    shares: list[list[Share]]


class When(TypedDict):
    date: str
    time: str
    place: str


class Season(TypedDict):
    """A league's `about`."""

    name: str
    legs: int
    first: str
    every: int
    """Days between rounds."""
    time: str


class Claim(TypedDict):
    """What one party says that a fixture's result was."""

    party: str
    """`home`, `away` or `desk`."""
    result: Result
    is_live: bool
    objects: bool
    note: str


class Fixture(TypedDict):
    id: str
    round: int
    squads: list[int]
    when: When
    moved_from: str
    result: Result | None
    """What the table counts."""
    is_ruled: bool
    is_disputed: bool
    claims: list[Claim]
    code: str
    """The public code of its live match."""


class LeagueView(TypedDict):
    """All that a league shows to anyone, once `public` has taken out the captains' notes."""

    kind: Literal["league"]
    about: Season
    terms: Terms
    squads: list[str]
    fixtures: list[Fixture]
    event: Results
    """The fixtures that count, as a round robin."""
    is_over: bool
