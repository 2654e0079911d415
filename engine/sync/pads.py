"""A pad's History entry, which each device works out from the pad's log.

Such an entry is marked `is_mirror`. It is never uploaded, and it leaves no tombstone.
"""

from __future__ import annotations

from engine.edits.edit import MOST_EDITS
from engine.edits.log import Log
from engine.errors import RuleError
from engine.sync.token_sets import fresh

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.edits.types import Edit
    from engine.pad.sheet import Sheet
    from engine.sync.types import LocalStore, MatchCopy, StoredLog, StoredMatch, SyncState

PAD = "pad:"
MY_SEATS = "seats:mine"
"""The private log of one's own seat at each pad, by the pad's id. It gives the `viewpoint`."""
_latest: list[Sheet] = []
"""The sheet last worked out. A phone is slow to replay a whole pad after every hand."""


def _sheet_of(pad_id: str, edits: list[Edit]) -> Sheet:
    from engine.pad.sheet import Sheet  # not until there is a pad, so that start-up stays quick

    earlier = _latest.pop() if _latest else None
    given = {"#" + edit["id"]: edit for edit in edits}
    if earlier and all([given.get("#" + edit["id"]) == edit for edit in earlier.log.edits()]):
        earlier.log.add(edits)
        _latest.append(Sheet(pad_id, earlier.log, earlier))
    else:
        _latest.append(Sheet(pad_id, Log(edits)))
    return _latest[0]


def match_of(pad_id: str, edits: list[Edit]) -> MatchCopy | None:
    """The match that a pad's edits make. None if it has no hand, or no game that can be read."""
    from engine.records.referee import check_labels

    try:
        sheet = _sheet_of(pad_id, edits)
        match = sheet.as_match()
        if match is None:
            return None
        check_labels(match[0])
    except RuleError:
        return None
    return {"head": match[0], "log": match[1], "summary": sheet.summary}


def _sync_state(log: StoredLog) -> SyncState:
    if log["sent"] >= log["count"] and not log.get("kept_back"):
        return "synced"
    return "refused" if log["refusal"] else "waiting"


async def _see_from_my_seat(local_store: LocalStore, entry: StoredMatch) -> None:
    pad_id, head = entry["id"], entry["head"]
    rows = await local_store.edits_between(MY_SEATS, [(pad_id, pad_id)])
    seat = Log([edit for _, edit in rows]).value(pad_id)
    if isinstance(seat, int) and not isinstance(seat, bool):
        head["viewpoint"] = seat if 0 <= seat < len(head["players"]) else None


async def update_seat(local_store: LocalStore, pad_id: str) -> None:
    """Gives a pad's History entry, if it has one, the seat that was last said to be one's own."""
    entry = await local_store.entry(pad_id)
    if entry is not None and "head" in entry and entry.get("is_mirror"):
        await _see_from_my_seat(local_store, entry)
        local_store.put_entry(entry)


async def update_history(local_store: LocalStore, log: StoredLog) -> None:
    """Rewrites a pad's History entry from its log, or removes it with the log."""
    pad_id, reach = log["name"][len(PAD) :], [log["edition"], log["count"]]
    stored = await local_store.entry(pad_id)
    entry: StoredMatch | None = stored if stored is not None and "head" in stored else None
    if entry is not None and not entry.get("is_mirror"):
        return  # a pad's link may name any id, and must not overwrite a match that was played
    copy = None
    if log["holds"]["live"] and (entry is None or entry.get("reach") != reach):
        rows = await local_store.edits_from(log["name"], 0, 2 * MOST_EDITS)
        copy = match_of(pad_id, [edit for _, edit in rows])
    if copy is not None:
        local_store.put_actions_text(pad_id, "\n".join(copy["log"]))
        entry = {
            "id": pad_id,
            "head": copy["head"],
            "summary": copy["summary"],
            "position": len(copy["log"]),
            "edition": stored.get("edition", 0) + 1 if stored else 0,
            "sync": "waiting",
            "is_mirror": True,
            "reach": reach,
        }
        await _see_from_my_seat(local_store, entry)
    if entry is None:
        return
    if not log["holds"]["live"] or entry.get("reach", reach) != reach:
        local_store.put_actions_text(pad_id, "")
        local_store.drop_entry(pad_id)
        return
    entry["sync"], entry["links"] = _sync_state(log), log.get("links", fresh())
    if log["refusal"] == "old_code":  # the server has no copy for a link to show
        entry["links"] = fresh()
    entry["reason"] = {"error": log["refusal"] or ""}
    local_store.put_entry(entry)
