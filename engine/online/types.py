"""The shapes of docs/reference/protocol.md, for mypy alone. A flag is sent only when true."""

from typing import Literal, NotRequired, TypedDict

from engine.play.types import Event, Options, Phase, Played, View
from engine.records.types import Player

Slams = Literal["last", "any"]
Stopped = Literal["time", "desk"]
TablePhase = Literal["lobby"] | Phase
Doubles = Literal["ask", "keep", "redeal"]
"""What a player has said in advance about a hand with enough doubles for a new deal."""
Counted = Literal["yes", "outsider", "substitute", "cover"]
"""Whether a match counted for its club, or else why not."""


class Look(TypedDict, total=False):
    """What others know a person by, beside their name."""

    face: str
    flag: str
    person: str


class Kept(Look):
    """A guest for whom a seat is kept."""

    name: str
    seat: int


class Sitter(Player):
    """Whoever has a seat: a person has an `id`, and a bot has its level as `bot`."""

    id: NotRequired[str]
    host: NotRequired[bool]
    away: NotRequired[bool]
    gone: NotRequired[bool]
    covered: NotRequired[bool]
    left: NotRequired[bool]
    ready: NotRequired[bool]


class Waiter(Player):
    id: str
    away: NotRequired[bool]


class You(TypedDict):
    seat: int | None
    shared: bool
    waiting: NotRequired[bool]
    promised: NotRequired[bool]
    kept_seat: NotRequired[int]
    may_direct: NotRequired[bool]
    doubles: NotRequired[Doubles]
    alias: NotRequired[str]
    shows_name: NotRequired[bool]
    removed: NotRequired[bool]
    replaced: NotRequired[bool]
    may_start: NotRequired[bool]
    knock_for_me: NotRequired[bool]
    ran_out: NotRequired[bool]
    reserved_seat: NotRequired[int]
    asked: NotRequired[int]


ChatLine = TypedDict(
    "ChatLine", {"code": Literal["chat"], "from": str, "name": str, "seat": int, "text": str}
)
Reaction = TypedDict(
    "Reaction", {"code": Literal["reaction"], "from": str, "seat": int, "reaction": str}
)
Nudge = TypedDict("Nudge", {"code": Literal["nudge"], "from": str, "seat": int, "seats": list[int]})


class Slammed(Played):
    slam: bool


TableEvent = Event | Slammed | ChatLine | Reaction | Nudge


class ShownShuffle(TypedDict):
    """What a client is shown of a shuffle. During a hand that is only the commitment."""

    commitment: str
    seed: NotRequired[str]
    shares: NotRequired[list[str]]


class State(TypedDict):
    code: str
    version: int
    timer: int
    cover: bool
    slams: Slams
    tally: list[int]
    paused: bool
    players: list[Sitter | None]
    you: You
    match: str | None
    position: int
    view: View | None
    events: list[TableEvent]
    deadline: int | None
    commitment: str
    shuffle: ShownShuffle | None
    slow: NotRequired[bool]
    full: NotRequired[bool]
    waiting: NotRequired[list[Waiter]]
    guests: NotRequired[list[Kept]]
    club: NotRequired[str]
    counted: NotRequired[Counted]
    conceded_by: NotRequired[int]
    # During a hand, these five come only in a whole state.
    rules: NotRequired[str]
    options: NotRequired[Options]
    bots: NotRequired[str]
    quick: NotRequired[bool]
    reserved: NotRequired[list[str] | None]
    # At a tournament's table.
    event: NotRequired[str]
    clock: NotRequired[int | None]
    stopped: NotRequired[Stopped | None]
    # Only in a whole state.
    chat: NotRequired[list[ChatLine]]
    last_hand: NotRequired[View]


class Ack(TypedDict, total=False):
    """What a message that succeeded is answered with, beside `ok`."""

    protocol: int
    state: State
    version: int
    position: int
    repeat: bool
    share: str
    nudged: list[int]
    pushed: list[int]


class TableLine(TypedDict):
    """One table in a list of them."""

    code: str
    rules: str
    options: Options
    players: list[Sitter | None]
    guests: list[Kept]
    seat: int | None
    phase: TablePhase
    score: list[int] | None
    winner: int | None
    awaited: list[int]
    your_move: bool
    deadline: int | None
    timer: int
    slow: bool
    quick: bool
    event: str | None
    club: str | None
    changed: int


class QuickLobby(TypedDict):
    """Strangers who are waiting for a game, under their made-up names."""

    rules: str
    names: list[str]


class PushNotice(TypedDict):
    kind: str
    title: str
    body: str
    url: str
    tag: str
    badge: int
