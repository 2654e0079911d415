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

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    from engine.tournament.types import Event, EventMatch, Report, Results

_MOST_HEARD = 5
_MOST_HANDS = 50
_BIGGEST_HAND = 350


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


def doubt_about(event: Event, match: EventMatch) -> Literal["high", "low"] | None:
    """Whether a score looks like a slip of the finger. It stands: the desk may know better."""
    if "score" not in match:
        return None
    rules, top = rules_for(event["rules"], event["options"]), max(match["score"])
    if top > (_MOST_HANDS if rules.in_marks else rules.target + _BIGGEST_HAND):
        return "high"
    ended_early = (
        "clock" in match or "forfeit" in match or _own_result(match) in match.get("heard", [])
    )
    return "low" if top < rules.target and not (ended_early or rules.in_marks) else None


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
        _hear_retraction(event, match, report["retracts"])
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


def _hear_retraction(event: Results, match: EventMatch, score: list[int]) -> None:
    """Takes back what a table sent with that score. After the next pairing, the desk settles it."""
    taken_back = [each for each in match.get("heard", []) if each[:2] == score]
    if not taken_back:
        return
    heard = match["heard"] = [each for each in match["heard"] if each not in taken_back]
    is_in_use = match.get("score") == score and (
        "forfeit" in match or _own_result(match) in taken_back
    )
    is_the_tables = "forfeit" not in match or match.get("conceded")
    if is_in_use and is_the_tables and match in event["rounds"][-1]:
        set_score(match, None)
        is_in_use = False
    if heard != [_own_result(match)] and (heard or is_in_use):
        match["disputed"] = True
    else:
        match.pop("disputed", None)
