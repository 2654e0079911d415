"""The shapes of a match written down: records, heads and summaries. For mypy alone."""

from typing import Literal, NotRequired, TypedDict

from engine.play.types import Bonus, Noted, Options, Result, Scored, Start, Stop, Stopper

Comparison = Literal["same", "ahead", "behind", "forked"]


class Player(TypedDict):
    name: str
    bot: NotRequired[str]
    character: NotRequired[str]
    face: NotRequired[str]
    flag: NotRequired[str]
    person: NotRequired[str]


class Shuffle(TypedDict):
    commitment: str
    seed: str
    shares: list[str]


class RecordedHand(TypedDict, total=False):
    """It has a `deal` with `actions`, an `outcome`, or is `noted`. Unknown keys are kept."""

    deal: list[str]
    stock: str
    actions: list[str]
    shuffle: Shuffle
    outcome: Scored
    noted: Noted


class CareerMark(TypedDict):
    """Which stage of a career a match is. In a cup, `place` is `cup` and `stage` is the round."""

    place: str
    stage: str
    week: NotRequired[str]


class Head(TypedDict):
    """A record without its play. Its `hands` hold only what else each hand has, as its shuffle.

    The engine needs only `rules`; a stored match also has `id` and `players`.
    """

    rules: str
    options: NotRequired[Options]
    start: NotRequired[Start]
    format: NotRequired[int]
    id: NotRequired[str]
    started: NotRequired[str]
    players: NotRequired[list[Player]]
    viewpoint: NotRequired[int | None]
    venue: NotRequired[str]
    table_code: NotRequired[str]
    receipt: NotRequired[str]
    tally: NotRequired[list[int]]
    forked_from: NotRequired[str]
    practice: NotRequired[bool]
    career: NotRequired[CareerMark]
    edits: NotRequired[list[object]]
    hands: NotRequired[list[RecordedHand]]


class Record(Head):
    conceded: NotRequired[int | None]
    stopped: NotRequired[Stop]


class Checkpoint(Start):
    """The standing at the latest deal, and that deal's place in the log."""

    position: int


class Summary(TypedDict):
    """A match at a glance. A stored one may lack the keys that are not required."""

    score: list[int]
    winner: int | None
    conceded: int | None
    hands: int
    hands_won: list[int]
    bonuses: dict[Bonus, list[int]]
    deals: int
    doubles_dealt: list[int]
    pips_dealt: list[int]
    checkpoint: Checkpoint
    bruks: NotRequired[list[int]]
    """In games of marks, how often each side wiped another's."""
    bruked: NotRequired[list[int]]
    """And how often its own were wiped by another."""
    blocks: NotRequired[list[int]]
    """In a career, the blocked hands that each side won."""
    stopped: NotRequired[Stopper]


class Replayed(TypedDict):
    score: list[int]
    winner: int | None
    conceded: int | None
    hands: list[Result]
