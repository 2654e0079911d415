"""What a character remembers of earlier matches with the player."""

from __future__ import annotations

from engine.games import rules_of
from engine.play.count import given_love
from engine.records.release import can_read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.cast.facts import Details
    from engine.records.types import Head, Summary

    Past = list[tuple[Head, Summary, int]]
    """Matches, newest first, each with how many days ago it began."""


def memories_of(character: str, past: Past) -> dict[str, Details]:
    """How the last match with them ended, and the latest six love. Each has its `days`."""
    found: dict[str, Details] = {}
    is_latest = True
    for head, summary, days in past:
        seats = [n for n, each in enumerate(head["players"]) if each.get("character") == character]
        you, winner = head.get("viewpoint"), summary["winner"]
        if not seats or you is None or winner is None or head.get("practice") or not can_read(head):
            continue
        rules = rules_of(head)
        mine, yours = rules.sides[seats[0]], rules.sides[you]
        if winner in (mine, yours) and summary["conceded"] is None:
            whose = "ours" if mine == yours else "mine" if winner == mine else "yours"
            if is_latest:
                found["last_" + whose] = {"days": days}
            loved = [] if "start" in head else given_love(rules, summary)  # or marks were given
            if mine in loved or yours in loved or (loved and mine == yours):
                found["old_love_" + whose] = {"days": days}
                break
        is_latest = False
    return found
