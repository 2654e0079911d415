"""The pad that was left open, for the home screen."""

from __future__ import annotations

from browser import window

from client.games.names import game_name
from client.pad.labels import score_in_words, side_names_of
from client.platform.language import t
from client.platform.storage.database import read_value
from client.platform.storage.matches import load_match
from engine.records.release import can_read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Waiting


async def waiting() -> list[Waiting]:
    """Raises StorageError."""
    pad_id = await read_value("pad")
    found = await load_match(pad_id) if pad_id else None
    if found is None or found[0]["summary"]["winner"] is not None or not can_read(found[0]["head"]):
        return []
    head, summary = found[0]["head"], found[0]["summary"]
    return [
        {
            "kind": "pad",
            "title": t("Score pad") + " · " + game_name(head["rules"]),
            "detail": score_in_words(side_names_of(head), summary["score"]),
            "go": "pad/" + pad_id,
            "when": window.Date.parse(head.get("started", "")) or 0,
        }
    ]
