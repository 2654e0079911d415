"""The shapes that play hands out: options, views, events and results. For mypy alone."""

from typing import Literal, NotRequired, TypedDict

Arm = Literal["L", "R", "U", "D"]
Place = Literal["L", "R", "U", "D", "open"]
Move = tuple[int, int, int, Literal["L", "R", "U", "D", "open", "pass", "draw"]]
"""Seat, touching half, leaving half, and what was done. A pass or a draw has halves of -1.

It is a list in a view, as JSON has no tuples."""
Word = Literal["keep", "claim", "defer", "keen", "shy"]
Verb = Literal["play", "pass", "draw", "redeal", "concede"] | Word
Kind = Literal["deal", "scored", "noted", "stopped"] | Verb
FirstTile = Literal["6-6", "0-0", "highest"]
LaterTile = Literal["any", "double"]
AfterWin = Literal["either_winner", "last_player", "next_seat"]
"""Who opens next. `last_player` laid the last tile; if they lost, it is either winner."""
AfterTie = Literal["first_tile", "same_player", "other_team", "next_seat"]
Phase = Literal["keep", "choose", "play", "between", "over"]
Ending = Literal["out", "blocked"]
Bonus = Literal["key", "capicu", "chuchazo"]
BlockRule = Literal["teams", "next", "player"]
Takes = Literal["any", "double", "nothing"]
Stopper = Literal["clock", "desk"]
Note = Literal["bruk", "restart", "one_all", "play_two"]
ExtraCode = Literal["pass", "salida", "corrido", "fine", "premio", "penalty"]
TermCode = (
    Literal["hand", "ties", "losers_pips", "winners_pips", "others_pips"]
    | Literal["own_pips", "held_double", "double_out", "points"]
    | Bonus
    | ExtraCode
)
RowCode = Literal["passes", "fines"] | TermCode | Note
OptionValue = int | bool | str


class Options(TypedDict, total=False):
    """House rules, as docs/players/rules.md describes them. Each game has some of these."""

    target: int
    players: int
    key_tile: Literal["strict", "loose", "off"]
    bruk: Literal["takeover", "restart", "off"]
    one_all: bool
    partner_tie: Literal["ties", "wins"]
    tie_doubles: bool
    pass_points: int
    partner_pass: Literal["pays", "free"]
    count: Literal["all", "losers"]
    capicu_points: int
    chuchazo_points: int
    corrido_points: int
    salida_points: int
    redeal_doubles: int
    block: BlockRule
    tied_block: Literal["nobody", "blocker", "opener"]
    premios: Literal["off", "any", "out"]
    direction: Literal["clockwise", "counterclockwise"]
    boneyard: Literal["draw", "asleep"]
    held_double: Literal["hand", "tile", "off"]
    double_out: bool
    fine: int


class OfGame(TypedDict):
    """Anything that names its game, such as a view or a record's head."""

    rules: str


class Score(TypedDict):
    """Anything that says how a match stands, such as a view or a summary."""

    score: list[int]
    winner: int | None


class Start(TypedDict, total=False):
    """Where a match stood before its record begins."""

    score: list[int]
    openers: list[int]
    ties: int
    played: int


class Term(TypedDict):
    """Points gained in a hand, by its winners unless `side` says otherwise."""

    code: TermCode
    points: int
    side: NotRequired[int]


class Result(TypedDict):
    """How a hand ended. `noted` is a hand of which a score pad has only the points.

    A redeal has `doubles`, and none of the keys from `pips` on. A noted hand has no `pips`, and
    its `by` is -1. `end` is None for a hand that is not finished.
    """

    end: Literal["out", "blocked", "redeal", "noted"] | None
    winner: int | None
    score: list[int]
    bonus: Bonus | None
    openers: list[int]
    by: NotRequired[int]
    doubles: NotRequired[list[str]]
    pips: NotRequired[list[int]]
    before: NotRequired[list[int]]
    pass_points: NotRequired[list[int]]
    terms: NotRequired[list[Term]]
    note: NotRequired[Note | None]
    ties: NotRequired[int]


class Row(TypedDict):
    """One line of a hand's sum: what each side gained, or lost if negative."""

    code: RowCode
    points: list[int]


class Block(TypedDict):
    """The counts that decided a blocked hand: one for each group of seats that was compared."""

    rule: BlockRule
    seats: list[list[int]]
    counts: list[int]
    lowest: list[int]
    """The seats whose count was the lowest."""
    tie_to: Literal["blocker", "opener"] | None
    """Whose side took the hand because the counts were level."""


class SeatPart(TypedDict):
    seat: int | None
    tiles: list[str]
    legal: list[str]


class ShownHand(TypedDict):
    """A finished hand, as the whole table saw it."""

    moves: list[Move]
    turned_up: list[list[str]]


class View(TypedDict):
    """What one seat may know. Lists by seat have two, three or four entries."""

    rules: str
    options: Options
    seat: int | None
    score: list[int]
    ties: int
    openers: list[int]
    phase: Phase
    awaited: list[int]
    said: list[Word | None]
    tiles: list[str]
    legal: list[str]
    counts: list[int]
    moves: list[Move]
    ends: list[int]
    hard: list[bool]
    passed_on: list[list[int]]
    result: Result | None
    turned_up: list[list[str]] | None
    winner: int | None
    conceded: int | None
    stock: NotRequired[int]
    """How many tiles are undealt, in the games that have some."""
    slept: NotRequired[list[str]]
    """Those tiles, once the hand is over."""
    takes: NotRequired[list[Takes]]
    """In a cross, what may go on each of `ends` now."""
    premio: NotRequired[int]
    """What the winners of this hand get on top, while there are premios."""
    stopped: NotRequired[Stopper]
    earlier: NotRequired[list[ShownHand]]
    """The match's latest hands, oldest first, for a bot or a coach that learns from them."""
    levels: NotRequired[list[str]]
    """For the coach: the level of each seat's bot, or nothing for a person."""


class Dealt(TypedDict):
    code: Literal["dealt"]


class Said(TypedDict):
    code: Literal["said"]
    seat: int
    word: Word


class Played(TypedDict):
    code: Literal["played"]
    seat: int
    halves: list[int]
    end: Place


class Passed(TypedDict):
    """A knock, for which `side` gains `points`. Where it is fined, `fines` has each side's."""

    code: Literal["passed"]
    seat: int
    side: int | None
    points: int
    fines: NotRequired[list[int]]


class Drew(TypedDict):
    """A draw, after which `left` tiles remain. Only `seat_events` adds `tile`, for the drawer."""

    code: Literal["drew"]
    seat: int
    left: int
    tile: NotRequired[str]


class Awarded(TypedDict):
    """A score pad's points in the middle of a hand."""

    code: Literal["awarded"]
    points: list[int]


class Ended(Result):
    code: Literal["ended"]


class Conceded(TypedDict):
    code: Literal["conceded"]
    side: int


class Won(TypedDict):
    code: Literal["won"]
    side: int


Event = Dealt | Said | Played | Passed | Drew | Awarded | Ended | Conceded | Won


class Scored(TypedDict):
    """A record's `outcome`: a hand played with real tiles, with its pips counted."""

    end: Ending
    by: int
    opener: int
    pips: list[int]
    passes: list[list[int]]
    bonus: Bonus | None
    doubles: NotRequired[list[int | None]]
    """Where doubles count twice: the pips on each seat's, or None if it holds none."""
    double_out: NotRequired[bool]


class Stop(TypedDict):
    by: Stopper
    winner: int


class Extra(TypedDict):
    side: int
    code: ExtraCode
    points: int


class Noted(TypedDict, total=False):
    """A record's `noted`: a hand played with real tiles, of which only the points are known."""

    winner: int | None
    points: list[int]
    bonus: Bonus | None
    extras: list[Extra]
    finished: bool
