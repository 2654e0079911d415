"""The unfinished match, for the home screen."""

from __future__ import annotations

from browser import window

from client.games.names import game_name
from client.platform.dates import DAY
from client.platform.page import now
from client.platform.storage.history_index import newest_on
from client.platform.storage.matches import ANY, load_match, shelf
from client.play.local import can_carry_on
from client.table.seat_names import Seating
from engine.games import rules_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import HomeCard
    from engine.records.types import Head
    from engine.sync.types import StoredMatch

_GIVEN_UP_AFTER = 14 * DAY
_MOST_LOOKED_AT = 20


async def home_cards() -> list[HomeCard]:
    """A card for the match last played or, once that is over, for one lately set aside."""
    found = await load_match(None)
    if found is not None and _is_waiting(found[0]):
        return [_card(found[0])]
    for _, entry in await newest_on(shelf(ANY, ANY, "unfinished"), None, _MOST_LOOKED_AT):
        if _is_waiting(entry) and now() - _started(entry["head"]) < _GIVEN_UP_AFTER:
            return [_card(entry)]
    return []


def _is_waiting(entry: StoredMatch) -> bool:
    head = entry["head"]
    return entry["summary"]["winner"] is None and not head.get("practice") and can_carry_on(head)


def _started(head: Head) -> int:
    return window.Date.parse(head["started"]) if head.get("started") else 0


def _card(entry: StoredMatch) -> HomeCard:
    head, score = entry["head"], entry["summary"]["score"]
    is_shared = len([player for player in head["players"] if not player.get("bot")]) > 1
    seating = Seating(rules_of(head), head["players"], None if is_shared else head.get("viewpoint"))
    scores = [f"{seating.side_name(side)} {score[side]}" for side in seating.sides()]
    return {
        "kind": "match",
        "title": game_name(head["rules"]),
        "detail": " · ".join(scores),
        "go": "play/" + head["id"],
        "when": _started(head),
    }
