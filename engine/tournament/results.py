"""A match's result, as the desk enters it or its table reports it."""

from __future__ import annotations

from engine.errors import RuleError
from engine.games import rules_for
from engine.tournament.event import (
    all_matches,
    is_pending,
    leading_side,
    read_score,
    winner_of,
    winning_side,
)
from engine.tournament.ledger import is_over

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    from engine.tournament.types import Event, EventMatch, Report, Results

_MOST_HEARD = 5
_MOST_HANDS = 50
_BIGGEST_HAND = 200
_TO_MEND_THE_LAST = 5 * 60_000
_TO_MEND_ANY_OTHER = 6 * 60 * 60_000
"""How long a table may take back its result, in milliseconds, if nothing is paired meanwhile."""


def find_match(event: Results, token: str) -> EventMatch | None:
    for match in all_matches(event):
        if match.get("token") == token or token in match.get("other_tokens", ()):
            return match
    return None


def set_score(match: EventMatch, score: list[int] | None, winner: int | None = None) -> None:
    """Enters a result, or takes it back if `score` is None. A forfeit outlasts a correction.

    `winner` is a side, as `winning_side` gives it. By default the leaders win.
    """
    if score is None:
        match.pop("score", None)
        match.pop("forfeit", None)
        match.pop("conceded", None)
        match.pop("stands", None)
    elif score[0] == score[1] and winner is None and "forfeit" not in match:
        raise RuleError("level_score", n=score[0])
    elif winner is not None and not score[winner] and "forfeit" not in match:
        raise RuleError("winner_without_hands")
    else:
        match["score"] = read_score(score)
    match.pop("winner", None)
    match.pop("disputed", None)
    if score and winner is not None and winner != leading_side(score) and "forfeit" not in match:
        match["winner"] = match["teams"][winner]


def _as_heard(score: list[int], side: int) -> list[int]:
    return list(score) if side == leading_side(score) else [*score, side]


def _own_result(match: EventMatch) -> list[int] | None:
    """The match's result in the form that `heard` has, or None if it has no score."""
    winner = winner_of(match)
    if winner is None or "score" not in match:
        return None
    return _as_heard(match["score"], match["teams"].index(winner))


def is_too_high(event: Event, score: list[int]) -> bool:
    """Whether a score is further past the target than a last hand is likely to take it."""
    rules = rules_for(event["rules"], event["options"])
    return max(score) > (_MOST_HANDS if rules.in_marks else rules.target + _BIGGEST_HAND)


def doubt_about(event: Event, match: EventMatch) -> Literal["high", "low", "impossible"] | None:
    """Whether a score looks like a slip of the finger. It stands: the desk may know better."""
    if "score" not in match:
        return None
    rules, top = rules_for(event["rules"], event["options"]), max(match["score"])
    if is_too_high(event, match["score"]):
        return "high"
    if rules.in_marks:
        return "impossible" if _lacks_six_love(event, match) else None
    ended_early = (
        "clock" in match or "forfeit" in match or _own_result(match) in match.get("heard", [])
    )
    return "low" if top < rules.target and not ended_early else None


def _lacks_six_love(event: Event, match: EventMatch) -> bool:
    """Whether a win that the clock cannot explain has hands that could not have given six love."""
    result, rules = _own_result(match), rules_for(event["rules"], event["options"])
    if result is None or "forfeit" in match or result in match.get("heard", []):
        return False
    if "winner" not in match and match.get("phase") != "final":
        return False
    side, options = match["teams"].index(winner_of(match) or 0), rules.options
    if options.get("bruk") == "off" and result[1 - side] >= rules.target:
        return True
    best_hand = 1 if options.get("key_tile") == "off" else 2
    return not options.get("tie_doubles") and result[side] * best_hand < rules.target


def hear(event: Event, match: EventMatch, report: Report) -> None:
    """Takes a table's report. The first result stands, and the desk settles any that differs.

    Raises RuleError if the game does not allow its `winner` with that score.
    """
    score, side = report["score"], report.get("winner")
    if "conceded" in report:
        side = 1 - report["conceded"]
    elif report["is_final"] and (side is not None or score[0] != score[1]):
        side = winning_side(event["rules"], score, side)
    if "retracts" in report:
        _hear_retraction(event, match, report["retracts"], report.get("age", 0))
    heard = match.get("heard", [])
    if not report["is_final"] or side is None or _as_heard(score, side) in heard:
        return
    match["heard"] = [*heard[1 - _MOST_HEARD :], _as_heard(score, side)]
    if is_pending(match) and not heard:
        if "conceded" in report:
            match.update({"forfeit": match["teams"][1 - side], "conceded": True})
        set_score(match, score, side)
    elif _as_heard(score, side) != _own_result(match):
        match["disputed"] = True


def _hear_retraction(event: Results, match: EventMatch, score: list[int], age: int) -> None:
    """Takes back what a table sent with that score. If it is too late, the desk settles it."""
    taken_back = [each for each in match.get("heard", []) if each[:2] == score]
    if not taken_back:
        return
    heard = match["heard"] = [each for each in match["heard"] if each not in taken_back]
    is_in_use = match.get("score") == score and (
        "forfeit" in match or _own_result(match) in taken_back
    )
    is_the_tables = "forfeit" not in match or match.get("conceded")
    is_prompt = age <= (_TO_MEND_THE_LAST if is_over(event) else _TO_MEND_ANY_OTHER)
    if is_in_use and is_the_tables and is_prompt and match in event["rounds"][-1]:
        set_score(match, None)
        is_in_use = False
    if heard != [_own_result(match)] and (heard or is_in_use):
        match["disputed"] = True
    else:
        match.pop("disputed", None)
