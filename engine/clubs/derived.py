"""A club's copy of a night or of a counted pad, worked out from the desk's or the pad's own log.

The server writes these whenever that log changes. A device does so only when it has no server.
"""

from __future__ import annotations

from engine.clubs.nights import record_night
from engine.clubs.rivalry import recounted
from engine.tournament.event import all_matches

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.clubs.club import Club
    from engine.clubs.types import Changes, Counted, Night
    from engine.edits.log import Log
    from engine.records.types import Head, Summary
    from engine.tournament.types import Event


def date_of(event: Event, day_of: Callable[[int], str]) -> str:
    """An event's date, or failing that the day on which its first match began."""
    began = [match["started"] for match in all_matches(event) if match.get("started")]
    return event.get("date") or (day_of(min(began)) if began else "")


def night_changes(club: Club, night_id: str, event: Event, day_of: Callable[[int], str]) -> Changes:
    """Brings a night into line with its desk. Deleting the desk calls off only an unplayed one."""
    before = club.night(night_id)
    if event.get("deleted") and not (before and before["teams"] and event["rounds"]):
        return {"night/" + night_id: None} if before and not before["teams"] else {}
    dated = event.copy()
    dated["id"] = night_id
    if not event.get("date"):
        dated["date"] = (before["notice"]["date"] if before else "") or date_of(event, day_of)
    changes = record_night(club, dated)
    night: Night | None = changes.get("night/" + night_id)  # type: ignore[assignment]
    if before and night and not night["teams"]:
        # A desk reaches an empty server in pages, so its rounds may be yet to come.
        night["typed"] = before["typed"]
        if {**night, "revision": 0} == {**before, "revision": 0}:
            return {}
    return changes


def only_adds_results(club: Club, night_id: str, changes: Changes) -> bool:
    """Whether those changes give a night more matches, and leave its notice as it was."""
    before = club.night(night_id)
    night: Night | None = changes.get("night/" + night_id)  # type: ignore[assignment]
    if not before or not night or night["notice"] != before["notice"]:
        return False
    return len(night["matches"]) > len(before["matches"])


def last_entry(log: Log, pad_id: str) -> Counted | None:
    """Who sat where at a counted pad, even while a correction has left it unfinished."""
    entries = [edit["value"] for edit in log.history("pad/" + pad_id) if edit["value"]]
    return entries[-1] if entries else None  # type: ignore[return-value]


def pad_changes(log: Log, pad_id: str, head: Head, summary: Summary) -> Changes:
    """Brings a counted result into line with its pad."""
    key, entry = "pad/" + pad_id, last_entry(log, pad_id)
    match = entry and recounted(entry, head, summary)
    return {key: match} if entry and match != log.value(key) else {}
