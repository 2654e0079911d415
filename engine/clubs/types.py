"""The shapes that a club stores and shows."""

from typing import Literal, NotRequired, TypedDict

from engine.play.types import Options

MemberId = str
Changes = dict[str, object]
"""New values for some keys of a club's log."""
Footing = Literal["organiser", "member", "left", "removed"]


class Scale(TypedDict):
    """Season points for coming to a night, for each win, for losing the final and for a title."""

    night: int
    win: int
    second: int
    title: int


class NightTeam(TypedDict):
    """A line-up, with what it earned. A team has one for each set of people who played for it."""

    members: list[MemberId]
    wins: int
    differential: int


class NightNotice(TypedDict):
    """When and where a night is. `code` is the room's, once the event has been online."""

    id: str
    title: str
    date: str
    time: str
    place: str
    note: str
    code: str


class NightFormat(TypedDict):
    """What is copied when a night is repeated."""

    rules: str
    options: Options
    rounds_planned: int
    prizes: list[str]
    capacity: int
    minutes: NotRequired[int]
    system: NotRequired[str]
    legs: NotRequired[int]
    playoff: NotRequired[int]


class Night(TypedDict):
    """What a club keeps of an event. It holds no names, so that a member can take theirs off.

    `finalists` are the champion and the runner-up, and each of `matches` is the winner and the
    loser, as indexes of `teams`. `typed` remembers whom each typed name was taken for.
    """

    notice: NightNotice
    format: NightFormat
    revision: int
    teams: list[NightTeam]
    finalists: list[int]
    matches: list[list[int]]
    typed: dict[str, MemberId]


Dated = tuple[str, Night]
"""A night, after some text that sorts it among the others."""


class Season(TypedDict):
    """A season that has closed."""

    name: str
    nights: list[str]
    champions: list[MemberId]
    scale: Scale


class SeasonRow(TypedDict):
    member: MemberId
    name: str
    place: int
    nights: int
    wins: int
    differential: int
    titles: int
    points: int


Totals = dict[MemberId, list[int]]
"""Each person's nights, wins, differential, titles and second places."""


class Past(TypedDict):
    """What a club's earlier nights add up to. It holds no names."""

    basis: list[object]
    """The merges, and the nights taken out, with which it was counted."""
    recent: list[str]
    """The nights that it leaves out."""
    played: dict[str, str]
    """The text that sorts each of its nights, by id."""
    unplayed: dict[str, str]
    in_season: list[str]
    """Those of its nights that are in the open season, which make the `totals`."""
    totals: Totals
    came: dict[MemberId, int]
    pairs: dict[str, int]


class Rivals(TypedDict):
    """Each person's record over the nights of a `Past`. Only a member's page reads it."""

    basis: list[object]
    played: dict[str, str]
    records: dict[MemberId, int]
    partners: dict[MemberId, dict[MemberId, int]]
    beat: dict[MemberId, dict[MemberId, int]]
    """How often each has beaten each other."""


class Counted(TypedDict):
    """A match that counts for a club. `loved` lists the sides that took a six love.

    A pad's result has who entered it, and the relay's has a seal.
    """

    date: str
    rules: str
    sides: list[list[MemberId]]
    score: list[int]
    winner: int
    loved: list[int]
    by: NotRequired[MemberId]
    seal: NotRequired[str]


class WonLost(TypedDict):
    """A member's matches with or against one other."""

    member: MemberId
    won: int
    lost: int


class Form(TypedDict):
    """Everything that one member's matches add up to."""

    won: int
    lost: int
    loves_given: int
    loves_taken: int
    against: list[WonLost]
    partners: list[WonLost]


class Partnership(TypedDict):
    members: list[MemberId]
    won: int
    lost: int


class Rating(TypedDict):
    """A member's rating. `history` has the date and the rating after some days of play."""

    member: MemberId
    rating: int
    margin: int
    matches: int
    history: list[tuple[str, int]]


class Regular(TypedDict):
    id: MemberId
    name: str


class Invitation(TypedDict):
    """What someone with a club's code sees before joining. `regulars` have no phone yet."""

    club: str
    name: str
    is_member: bool
    member_count: int
    organisers: list[str]
    regulars: list[Regular]
    claimed: list[MemberId]
    """The regulars that somebody already says they are."""


class DailyLine(TypedDict):
    member: MemberId
    name: str
    won: int
    pips: int


class LastNight(TypedDict):
    notice: NightNotice
    champions: list[str]


class Front(TypedDict):
    """All that a club's first page shows. Its size does not depend on the club's."""

    name: str
    me: MemberId
    my_name: str
    claimed: Regular | None
    """The regular that I say I am, until an organiser has answered."""
    declined: NotRequired[str]
    """The name of the regular that an organiser says I am not."""
    footing: Footing | None
    member_count: int
    night_count: int
    coming: list[NightNotice]
    last: LastNight | None
    season: int
    leaders: list[SeasonRow]
    claims: int
    clashes: int
    is_arriving: NotRequired[bool]
    """Some of its nights have yet to reach this device."""


class ClosedSeason(TypedDict):
    number: int
    name: str
    champions: list[str]


class PublicPage(TypedDict):
    name: str
    next: NightNotice | None
    season: int
    table: list[SeasonRow]
    closed: ClosedSeason | None
    """The latest season to have closed. It is `season` until the next one's first night."""
