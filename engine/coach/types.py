"""What the coach says, as data for the client to put into words. For mypy alone.

Chances here are percentages."""

from typing import Literal, NotRequired, TypedDict

from engine.play.types import ShownHand, View

Theme = Literal["counting", "blocking", "partner", "bonus", "reading", "shape", "judgement"]
Likelihood = Literal["likely", "unlikely", "impossible"]
ReasonCode = Literal[
    "blocks",
    "avoids_block",
    "heads_for_block",
    "sets_up_bonus",
    "stops_last_tile",
    "denies_last_tile",
    "holds_off",
    "sends_partner_out",
    "holds_the_rest",
    "keeps_own_end",
    "shuts_out",
    "reads_knock",
    "spares_partner",
    "keeps_partner_in",
    "awkward",
    "partners_number",
    "stranded_double",
    "scarcer_double",
    "their_number",
    "withholds_number",
    "long_suit",
    "both_ends",
    "variety",
    "double",
    "sheds_pips",
]


class Reason(TypedDict):
    """Something true of a play and not of its rival. `a` is the play's figure, `b` the rival's."""

    code: ReasonCode
    seat: NotRequired[int]
    number: NotRequired[int]
    a: NotRequired[int]
    b: NotRequired[int]


class Comparison(TypedDict):
    """A play beside the one that it is measured against."""

    action: str
    chance: int
    rival: str
    rival_chance: int
    is_close: bool
    reasons: list[Reason]
    """The reasons, most telling first. With none, the coach has only its count of playouts."""


class Clue(TypedDict):
    """Something that a seat did, `times` over, which bears on whether it holds the number."""

    code: Literal["knocked", "brought", "spared_mine", "spared", "covered", "counted_out"]
    number: int
    times: int
    chance: int


class Reading(TypedDict):
    """What can be told about one other seat."""

    seat: int
    likely: list[int]
    unlikely: list[int]
    impossible: list[int]
    clues: list[Clue]
    possible: list[str]
    """Every tile that it could hold."""
    tiles: list[tuple[str, int]]
    """Those that it probably holds, each with its chance. Only a certainty is 100."""


class Acquaintance(TypedDict):
    """The keys that a view gains from what is known of the players."""

    earlier: list[ShownHand]
    levels: list[str]


class Turn(TypedDict):
    """A tile being laid, as its player saw the table."""

    move: int
    """How many moves came before it."""
    view: View
    action: str


class Judgement(TypedDict):
    turn: Turn
    before: int
    """The chance with the best play."""
    cost: int
    """What the play gave away, or 0 if the search cannot tell it from the best."""
    comparison: Comparison | None
    """For a mistake, the best play beside it; else it beside the next best. None if forced."""
    good: list[str]
    """Every play that would have cost nothing."""


class Mark(TypedDict):
    """One seat's play of one hand, small enough to keep for a whole history."""

    choices: int
    cost: int
    mistakes: list[Theme]


class Account(TypedDict):
    """The way from an even chance to a hand's result, in three parts that add up to it."""

    deal: int
    play: int
    luck: int
    verdict: Literal["earned", "lucky", "unlucky", "thrown", "outplayed", "tied"]


class Trend(TypedDict):
    points: list[int]
    """For each run of hands, oldest first, the percentage of choices that were as good as any."""
    run: int
    """How many hands each point covers."""
    direction: Literal["better", "worse", "level", "unknown"]
    mistakes: list[tuple[Theme, int]]
    """How many mistakes there were of each kind, commonest first."""
