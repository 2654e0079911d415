"""A match as a table keeps it: the position in its log, and a summary that is cheap to store.

The log is every action in order, deals and table talk included. The summary holds a checkpoint
at the latest deal, so resuming replays one hand however long the match has run.
"""

from __future__ import annotations

from engine.play.match import live_score, new_match, step
from engine.play.tiles import DOUBLES, pips_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.match import Match
    from engine.types import Json


class Progress:
    """Never changed once made, so a table can store the next one before adopting it."""

    __slots__ = ("match", "position", "summary")

    def __init__(self, match: Match, position: int, summary: Json) -> None:
        self.match = match
        self.position = position
        self.summary = summary

    def advance(self, action: str, at_table: bool = True) -> tuple[Progress, list[Json]]:
        match, events = step(self.match, action, at_table)
        summary = dict(self.summary)
        if not action[0].isdigit():
            summary["checkpoint"] = _checkpoint(self.match, self.position)
        for event in events:
            _count(summary, event, match)
        return Progress(match, self.position + 1, summary), events


def begin(head: Json) -> Progress:
    """The start of a match. `head` is its record without the hands."""
    match = new_match(head["rules"], head.get("options"), head.get("start"))
    sides = match.rules.side_count
    summary = {
        "score": list(match.standing.score),
        "winner": match.winner,
        "conceded": None,
        "hands": 0,
        "hands_won": [0] * sides,
        "bonuses": {},
        "deals": 0,
        "doubles_dealt": [0] * 4,
        "pips_dealt": [0] * 4,
        "checkpoint": _checkpoint(match, 0),
    }
    return Progress(match, 0, summary)


def resume(head: Json, summary: Json, recent: list[str]) -> Progress:
    """Pick a match up from its stored summary. `recent` is the log from the checkpoint on."""
    checkpoint = summary["checkpoint"]
    match = new_match(head["rules"], head.get("options"), checkpoint)
    for action in recent:
        match = step(match, action)[0]
    return Progress(match, checkpoint["position"] + len(recent), summary)


def _checkpoint(match: Match, position: int) -> Json:
    standing = match.standing
    return {
        "position": position,
        "score": list(standing.score),
        "openers": list(standing.openers),
        "ties": standing.ties,
    }


def _count(summary: Json, event: Json, match: Match) -> None:
    code = event["code"]
    if code == "dealt" and match.hand:
        summary["deals"] += 1
        for seat, group in enumerate(match.hand.held):
            doubles = (group & DOUBLES).bit_count()
            summary["doubles_dealt"] = _plus(summary["doubles_dealt"], seat, doubles)
            summary["pips_dealt"] = _plus(summary["pips_dealt"], seat, pips_in(group))
    elif code == "passed" and event["points"]:
        summary["score"] = live_score(match)
    elif code == "ended" and event["end"] != "redeal":
        summary["score"] = list(event["score"])
        summary["hands"] += 1
        winner, bonus = event["winner"], event["bonus"]
        if winner is not None:
            summary["hands_won"] = _plus(summary["hands_won"], winner, 1)
        if bonus:
            so_far = summary["bonuses"].get(bonus, [0] * match.rules.side_count)
            summary["bonuses"] = {**summary["bonuses"], bonus: _plus(so_far, winner, 1)}
    elif code == "won":
        summary["winner"], summary["conceded"] = match.winner, match.conceded


def _plus(counts: list[int], index: int, amount: int) -> list[int]:
    counts = list(counts)
    counts[index] += amount
    return counts
