"""A match as a table keeps it: the position in its log, and a summary that is cheap to store.

The log is every action in order, deals and table talk included. The summary holds a checkpoint
at the latest deal, so resuming replays one hand however long the match has run.
"""

from __future__ import annotations

from engine.games.start import new_match
from engine.play.actions import begins_hand
from engine.play.match import live_score, step

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.match import Match
    from engine.play.types import Ended, Event
    from engine.records.types import Checkpoint, Head, Summary


class Progress:
    """Never changed once made, so a table can store the next one before adopting it."""

    __slots__ = ("match", "position", "summary")

    def __init__(self, match: Match, position: int, summary: Summary) -> None:
        self.match = match
        self.position = position
        self.summary = summary

    def advance(self, action: str, at_table: bool = True) -> tuple[Progress, list[Event]]:
        match, events = step(self.match, action, at_table)
        summary = self.summary.copy()
        # A pad's points in mid-hand belong to the hand that follows them, and are replayed with it.
        if begins_hand(action) and not self.match.standing.gains:
            summary["checkpoint"] = _checkpoint(self.match, self.position)
        for event in events:
            _count(summary, event, match)
        return Progress(match, self.position + 1, summary), events


def begin(head: Head) -> Progress:
    """The start of a match."""
    match = new_match(head["rules"], head.get("options"), head.get("start"))
    sides, seats = match.rules.side_count, match.rules.seat_count
    summary: Summary = {
        "score": list(match.standing.score),
        "winner": match.winner,
        "conceded": None,
        "hands": 0,
        "hands_won": [0] * sides,
        "bonuses": {},
        "deals": 0,
        "doubles_dealt": [0] * seats,
        "pips_dealt": [0] * seats,
        "checkpoint": _checkpoint(match, 0),
    }
    if match.rules.in_marks:
        summary["bruks"], summary["bruked"] = [0] * sides, [0] * sides
    if "career" in head:
        summary["blocks"] = [0] * sides
    return Progress(match, 0, summary)


def resume(head: Head, summary: Summary, recent: list[str]) -> Progress:
    """Pick a match up from its stored summary. `recent` is the log from the checkpoint on."""
    checkpoint = summary["checkpoint"]
    match = new_match(head["rules"], head.get("options"), checkpoint)
    for action in recent:
        match = step(match, action)[0]
    return Progress(match, checkpoint["position"] + len(recent), summary)


def _checkpoint(match: Match, position: int) -> Checkpoint:
    standing = match.standing
    checkpoint: Checkpoint = {
        "position": position,
        "score": list(standing.score),
        "openers": list(standing.openers),
        "ties": standing.ties,
    }
    if match.rules.premio(0):
        checkpoint["played"] = standing.played
    return checkpoint


def _count(summary: Summary, event: Event, match: Match) -> None:
    if event["code"] == "dealt" and match.hand:
        tiles = match.rules.tiles
        summary["deals"] += 1
        for seat, group in enumerate(match.hand.held):
            doubles = (group & tiles.doubles).bit_count()
            summary["doubles_dealt"] = _plus(summary["doubles_dealt"], seat, doubles)
            summary["pips_dealt"] = _plus(summary["pips_dealt"], seat, tiles.pips_in(group))
    elif event["code"] == "passed" or event["code"] == "awarded":
        summary["score"] = live_score(match)
    elif event["code"] == "ended" and event["end"] != "redeal":
        _count_hand(summary, event)
    elif event["code"] == "won":
        summary["winner"], summary["conceded"] = match.winner, match.conceded
        if match.stopped:
            summary["stopped"] = match.stopped


def _count_hand(summary: Summary, ended: Ended) -> None:
    winner, bonus, score = ended["winner"], ended["bonus"], ended["score"]
    summary["score"] = list(score)
    summary["hands"] += 1
    if winner is None:
        return
    summary["hands_won"] = _plus(summary["hands_won"], winner, 1)
    if ended["end"] == "blocked" and "blocks" in summary:
        summary["blocks"] = _plus(summary["blocks"], winner, 1)
    if bonus:
        so_far = summary["bonuses"].get(bonus, [0] * len(score))
        summary["bonuses"] = {**summary["bonuses"], bonus: _plus(so_far, winner, 1)}
    if ended["note"] in ("bruk", "restart") and "bruks" in summary:
        summary["bruks"] = _plus(summary["bruks"], winner, 1)
        summary["bruked"] = [
            count + (0 if side == winner else 1) for side, count in enumerate(summary["bruked"])
        ]


def _plus(counts: list[int], index: int, amount: int) -> list[int]:
    counts = list(counts)
    counts[index] += amount
    return counts
