"""Asking a bot about a position: a record whose last deal shows one seat's tiles only."""

from __future__ import annotations

from engine.bots import bot_named, decide
from engine.errors import RuleError
from engine.fields import mapping, required, whole
from engine.play.match import step
from engine.play.view import awaited, legal_actions, phase_of, seat_view, shown_hands
from engine.records.invented import Invention
from engine.records.referee import Referee

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.match import Match
    from engine.types import Below


def suggest(position: object, bot: str, below: Below) -> str:
    """A bot's action in a position, or `keep` or `defer` before the first tile."""
    bot_named(bot)
    given = required(mapping(position, "a position"), "seat")
    referee = Referee(position)
    seat = whole(given, "seat", 0, referee.progress.match.rules.seat_count - 1)
    earlier = shown_hands(_earlier_hands(referee))
    match = _with_hidden_seats_filled(referee, seat)
    confirming = phase_of(match) == "keep"
    if confirming:
        if decide(bot, seat_view(match, seat), below) == f"{seat} redeal":
            return f"{seat} redeal"
        for other in awaited(match):
            match = step(match, f"{other} keep")[0]
    if phase_of(match) == "choose" and seat in awaited(match):
        if decide(bot, seat_view(match, seat), below) == f"{seat} defer":
            return "defer"
        match = step(match, f"{seat} claim")[0]
    if legal_actions(match, seat):
        return decide(bot, {**seat_view(match, seat), "earlier": earlier}, below)
    if confirming:
        return "keep"
    raise RuleError("nothing_to_do", seat=seat)


def _earlier_hands(referee: Referee) -> list[Match]:
    """Follows every hand but the last, and returns the match at the end of each."""
    ended = []
    for hand in referee.hands()[:-1]:
        referee.follow_hand(hand)
        ended.append(referee.progress.match)
    return ended


def _with_hidden_seats_filled(referee: Referee, seat: int) -> Match:
    """Invent hidden hands that agree with the play, so the referee can check every action.

    The seat's view is the same whichever such hands are invented.
    """
    hands = referee.hands()
    if not hands:
        raise RuleError("nothing_to_do", seat=seat)
    try:
        invention = Invention(referee.progress.match, seat, mapping(hands[-1], "a hand"))
    except RuleError as error:
        error.hand = len(hands) - 1
        raise
    try:
        referee.follow_hand(invention.hand)
    except RuleError as error:
        is_ours = error.code in ("must_play", "need_not_draw") and error.params["seat"] != seat
        if is_ours and not invention.agrees:
            error.code = "impossible_position"
        raise
    referee.follow_ending()
    return referee.progress.match
