"""The unfinished match, for the home screen."""

from __future__ import annotations

from browser import window

from client.games.names import game_name
from client.platform.storage.matches import load_match
from client.table.seating import Seating
from engine.games import rules_of
from engine.records.release import can_read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Waiting


async def waiting() -> list[Waiting]:
    found = await load_match(None)
    if found is None:
        return []
    head, summary = found[0]["head"], found[0]["summary"]
    if summary["winner"] is not None or head.get("practice") or not can_read(head):
        return []
    is_shared = len([player for player in head["players"] if not player.get("bot")]) > 1
    seating = Seating(rules_of(head), head["players"], None if is_shared else head.get("viewpoint"))
    scores = [f"{seating.side_name(side)} {summary['score'][side]}" for side in seating.sides()]
    started = window.Date.parse(head["started"]) if head.get("started") else 0
    return [
        {
            "kind": "match",
            "title": game_name(head["rules"]),
            "detail": " · ".join(scores),
            "go": "play/" + head["id"],
            "when": started,
        }
    ]
