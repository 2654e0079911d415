"""The shapes of an event, and of what is worked out from one. For type checking only."""

from typing import Literal, NotRequired, TypedDict

from engine.play.types import Options

Phase = Literal["swiss", "catch-up", "round-robin", "knockout", "final"]
SystemName = Literal["swiss", "round-robin", "knockout"]
NextPhase = Phase | Literal["done"]
Presence = Literal["coming", "here", "left"]
TieBreak = Literal["wins", "differential", "head_to_head", "points", "draw"]
OfficialRole = Literal["owner", "organiser", "guest"]
Registers = dict[str, object]
"""Values by their keys in a desk's log. None removes one."""


class EventMatch(TypedDict):
    """Two teams at a table, or one that sits out. Teams go by their index in the event."""

    teams: list[int]
    players: NotRequired[list[list[str]]]
    """Who played for each of `teams`, where that is not the teams' `members` as they are now."""
    phase: NotRequired[Phase]
    bye: NotRequired[bool]
    rematch: NotRequired[bool]
    stand_in: NotRequired[int]
    left_before: NotRequired[list[int]]
    score: NotRequired[list[int]]
    winner: NotRequired[int]
    """Only where the score does not say it: six love can be given with fewer hands."""
    forfeit: NotRequired[int]
    conceded: NotRequired[bool]
    stands: NotRequired[bool]
    """The forfeit counts although its winners have since been removed too."""
    table: NotRequired[int]
    token: NotRequired[str]
    other_tokens: NotRequired[list[str]]
    """The tokens that another official gave it, by pairing it at the same time."""
    started: NotRequired[int]
    clock: NotRequired[int]
    online: NotRequired[str]
    heard: NotRequired[list[list[int]]]
    """Each result that its table sent: the score, then the winning side if it does not lead."""
    disputed: NotRequired[bool]
    so_far: NotRequired[list[int]]


class Tie(TypedDict):
    """A place in a bracket. A side is None while it is not known, or if nobody is coming."""

    teams: list[int | None]
    match: EventMatch | None
    is_open: bool
    """Whether it has still to be decided."""
    winner: int | None


class Format(TypedDict, total=False):
    """How an event is run."""

    system: SystemName
    legs: int
    playoff: int
    byes: bool
    overridden: int | None
    """The index of the round whose pairings the desk changed."""


class Schedule(Format):
    """All that decides how many rounds a field plays."""

    rounds_planned: int


class Results(Schedule):
    """All that the standings and the pairings depend on."""

    teams: list[str]
    rounds: list[list[EventMatch]]
    removed: list[int]
    disqualified: list[int]
    draw: list[int]


class Person(TypedDict):
    """Someone on the list. `name` is unique in the event, and is what lists of players hold."""

    id: str
    name: str
    state: Presence
    member: NotRequired[str]
    phone: NotRequired[str]
    face: NotRequired[str]
    """Only the room is told this and the `flag`, which are their profile's."""
    flag: NotRequired[str]
    promised: NotRequired[bool]
    """They were told that they have a place, so nobody who arrives first can take it."""


class Pair(TypedDict):
    """People, by id, who asked to play together."""

    people: list[str]
    name: str


class Named(TypedDict):
    """A club, or one of its members."""

    id: str
    name: str


class About(Format, total=False):
    """An event's optional settings."""

    date: str
    time: str
    place: str
    note: str
    capacity: int
    minutes: int
    fixed_pairs: bool
    mixes_pairs: bool
    """Whether the draw parts those who were listed as pairs."""
    odd_one_waits: bool
    sign_in_open: bool
    in_app: bool
    undone: int
    """How often a round has been undone."""
    field: int
    club: Named
    regulars: list[Named]
    recent_partners: list[list[str]]
    code: str
    deleted: bool


class Event(Results, About):
    format: int
    title: str
    rules: str
    options: Options
    members: list[list[str]]
    players: list[str]
    """Those who are here and in no team: everybody before the draw, the reserves after it."""
    people: list[Person]
    pairs: list[Pair]
    team_ids: list[str]
    member_ids: dict[str, str]
    prizes: list[str]
    revision: int
    id: NotRequired[str]
    calendar_id: NotRequired[str]
    """What the room has in place of the desk's `id`."""


class Template(About, total=False):
    """What a new night starts from."""

    title: str
    rules: str
    options: Options
    rounds_planned: int
    prizes: list[str]


class Row(TypedDict):
    """A team's row in the standings."""

    team: int
    wins: int
    differential: int
    points: int
    played: int
    decided_by: TieBreak | None
    removed: bool


class Plan(TypedDict):
    teams: int
    tables: int
    rounds: int
    has_catch_up: bool
    duration: int


class Report(TypedDict):
    """What a table says of its match. `winner` and `conceded` are sides: 0 or 1."""

    token: str
    score: list[int]
    is_final: bool
    winner: NotRequired[int]
    conceded: NotRequired[int]
    retracts: NotRequired[list[int]]
    age: NotRequired[int]
    """The milliseconds since the desk took the result that it `retracts`."""


class SeatRequest(TypedDict):
    """A phone that asks the desk for a player's seat at an online table."""

    online: str
    id: str
    name: str
    table: int
    replaces: bool
    """That player already has a phone here."""


class PairedTeams(TypedDict):
    """A match as a round's register holds it, with teams by id."""

    teams: list[str]
    bye: NotRequired[bool]
    rematch: NotRequired[bool]
    stand_in: NotRequired[str]


class Pairing(TypedDict):
    phase: Phase
    tables: list[PairedTeams]
    left_before: NotRequired[list[str]]


class StoredResult(TypedDict):
    """A result as its register holds it. `winner` and `forfeit` are team ids, or empty."""

    score: list[int]
    winner: str
    forfeit: str
    is_conceded: bool


class Choice(TypedDict):
    """One value that a register could be given, with all that has to be written for it."""

    key: str
    value: object
    changes: Registers


class Clash(TypedDict):
    """Something for a person to settle, by taking one of the choices."""

    kind: Literal["values", "stray", "twin"]
    key: str
    choices: list[Choice]


class ListedOfficial(TypedDict):
    """One of a desk's officials, as the server lists them."""

    id: str
    name: str
    devices: list[str]
    """Their labels."""
    role: OfficialRole
    since: int | None
    let_in_by: str | None
    tonight: bool
    """Whether they joined over plain HTTP, and so hold the desk for this night only."""
    is_you: bool
    may_remove: bool
