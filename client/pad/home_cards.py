"""The pad that was left open, for the home screen."""

from __future__ import annotations

from browser import window

from client.games.names import game_name
from client.pad.labels import score_in_words, side_names_of
from client.platform.dates import DAY
from client.platform.language import t
from client.platform.page import now
from client.platform.storage.database import read_value
from client.platform.storage.history_index import newest_on
from client.platform.storage.matches import ANY, load_match, shelf
from engine.records.release import can_read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import HomeCard
    from engine.records.types import Head
    from engine.sync.types import StoredMatch

_LOOKED_AT = 5


def _started(head: Head) -> int:
    return window.Date.parse(head.get("started", "1970"))


def _is_a_recent_pad(head: Head) -> bool:
    return head.get("venue") == "pad" and _started(head) > now() - DAY


async def home_cards() -> list[HomeCard]:
    """The card for an unfinished pad, if there is one. Raises StorageError."""
    pad_id = await read_value("pad")
    found = await load_match(pad_id) if pad_id else None
    entry: StoredMatch | None = found[0] if found else None
    if entry is None or entry["summary"]["winner"] is not None:  # a linked device may have one
        recent = await newest_on(shelf(ANY, ANY, "unfinished"), None, _LOOKED_AT)
        entry = next((each for _, each in recent if _is_a_recent_pad(each["head"])), None)
    if entry is None or not can_read(entry["head"]):
        return []
    pad_id, head, summary = entry["id"], entry["head"], entry["summary"]
    return [
        {
            "kind": "pad",
            "title": t("Score pad") + " · " + game_name(head["rules"]),
            "detail": score_in_words(side_names_of(head), summary["score"]),
            "go": "pad/" + pad_id,
            "when": _started(head),
        }
    ]
