"""The day's hands, which follow from its date alone, and the checking of an attempt at them."""

from __future__ import annotations

from engine.daily.bot import EDITION, daily_action
from engine.daily.hand_score import day_score, hand_score
from engine.errors import RuleError, quoted
from engine.fields import mapping, one_of, required, sequence, string
from engine.games.start import new_match
from engine.play.match import step
from engine.play.view import awaited, legal_actions, seat_view
from engine.records.shuffle import derived_deal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.daily.types import Day, HandScore
    from engine.play.match import Match
    from engine.records.types import Head

HANDS = 4
SEAT = 0
_deals: dict[str, str] = {}


def daily_head() -> Head:
    """The head of a daily hand. Each is a match to itself, so none depends on another."""
    return {"rules": "six-love", "options": {}}


def daily_deal(date: str, hand: int) -> str:
    seed = f"daily:{date}:{hand}"
    if seed not in _deals:
        if len(_deals) > 100:
            _deals.clear()
        _deals[seed] = derived_deal(seed, [])
    return _deals[seed]


def dealt(date: str, hand: int) -> Match:
    head = daily_head()
    return step(new_match(head["rules"], head["options"]), daily_deal(date, hand))[0]


def hand_scores(date: str, hands: list[str]) -> list[HandScore]:
    """Replays finished hands, and holds the other seats to the daily bot. Raises RuleError."""
    scores = []
    for index, actions in enumerate(hands):
        match = dealt(date, index)
        for action in actions.split(","):
            seats = awaited(match)
            legal = legal_actions(match, seats[0]) if seats else []
            if action not in legal:
                raise RuleError("not_the_daily", n=index + 1)
            is_bots_choice = seats[0] != SEAT and len(legal) > 1
            if is_bots_choice and action != daily_action(seat_view(match, seats[0])):
                raise RuleError("other_bot_move", n=index + 1, move=quoted(action))
            match = step(match, action)[0]
        if match.result is None:
            raise RuleError("not_the_daily", n=index + 1)
        scores.append(hand_score(match, SEAT))
    return scores


def finished_day(date: str, hands: list[str]) -> Day:
    score = day_score(hand_scores(date, hands))
    return {"edition": EDITION, "hands": hands, "won": score["won"], "pips": score["pips"]}


def check_day(date: str, outside: object) -> None:
    """Raises RuleError unless a claimed result is what its moves give."""
    claimed = mapping(outside, "a result")
    one_of(required(claimed, "edition"), "edition", (EDITION,))
    listed = sequence(required(claimed, "hands"), "hands", HANDS)
    true = finished_day(date, [string(each, "a hand", 1000) for each in listed])
    one_of(required(claimed, "won"), "won", (true["won"],))
    one_of(required(claimed, "pips"), "pips", (true["pips"],))
