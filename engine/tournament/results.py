"""A match's result, as the desk enters it or its table reports it."""

from __future__ import annotations

from engine.errors import RuleError
from engine.games import rules_for
from engine.tournament.event import all_matches, is_pending, read_score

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


def set_score(match: EventMatch, score: list[int] | None) -> None:
    """None takes the result back. A forfeit stands when only its score is corrected."""
    if score is None:
        match.pop("score", None)
        match.pop("forfeit", None)
        match.pop("conceded", None)
        match.pop("stands", None)
    elif score[0] == score[1] and "forfeit" not in match:
        raise RuleError("level_score", n=score[0])
    else:
        match["score"] = read_score(score)
    match.pop("disputed", None)


def doubt_about(event: Event, match: EventMatch) -> Literal["high", "low"] | None:
    """Whether a score looks like a slip of the finger. The desk may know better, so it stands."""
    if "score" not in match:
        return None
    rules, top = rules_for(event["rules"], event["options"]), max(match["score"])
    if top > (_MOST_HANDS if rules.in_marks else rules.target + _BIGGEST_HAND):
        return "high"
    ended_early = "clock" in match or "forfeit" in match or match["score"] in match.get("heard", [])
    return "low" if top < rules.target and not (ended_early or rules.in_marks) else None


def hear(event: Results, match: EventMatch, report: Report) -> None:
    """From a table. The first result stands; any that differs is left for the desk to settle."""
    if "retracts" in report:
        _hear_retraction(event, match, report["retracts"])
    score, heard = report["score"], match.get("heard", [])
    is_decisive = score[0] != score[1] or "conceded" in report
    if not report["is_final"] or not is_decisive or score in heard:
        return
    match["heard"] = [*heard[1 - _MOST_HEARD :], score]
    if is_pending(match) and not heard:
        match["score"] = score
        if "conceded" in report:
            match.update({"forfeit": match["teams"][report["conceded"]], "conceded": True})
    elif score != match.get("score"):
        match["disputed"] = True


def _hear_retraction(event: Results, match: EventMatch, score: list[int]) -> None:
    """A table takes back what it sent. Once the next round is paired, the desk settles it."""
    if score not in match.get("heard", []):
        return
    heard = match["heard"] = [each for each in match["heard"] if each != score]
    is_the_tables = "forfeit" not in match or match.get("conceded")
    if match.get("score") == score and is_the_tables and match in event["rounds"][-1]:
        set_score(match, None)
    if heard != [match.get("score")] and (heard or match.get("score") == score):
        match["disputed"] = True
    else:
        match.pop("disputed", None)
