"""Matches on a device: adding, deleting, and taking in the server's copy without losing a move."""

from __future__ import annotations

from engine.errors import RuleError
from engine.play.actions import begins_hand
from engine.records.record import split_record, write_record
from engine.records.release import can_read
from engine.sync.forks import compare, compare_play, forked_off, gives_way
from engine.sync.logs import held, let_go
from engine.sync.token_sets import PAD, adds_to, end_all, fresh, is_over, unite
from engine.sync.unseen import furthest, goes_beyond

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeGuard

    from engine.sync.types import (
        Entered,
        LocalStore,
        MatchCopy,
        ServerCopy,
        StoredMatch,
        SyncState,
        TokenSet,
        Tombstone,
        Upload,
        UploadResult,
    )

_DEEPEST_FORK = 20


def is_live(entry: StoredMatch | Tombstone | None) -> TypeGuard[StoredMatch]:
    return entry is not None and "head" in entry


def put_line(
    local_store: LocalStore, line: MatchCopy, replacing: StoredMatch | Tombstone | None
) -> StoredMatch:
    """Stores its log, and returns the entry for the caller to finish and store."""
    match_id = line["head"]["id"]
    local_store.put_log_text(match_id, "\n".join(line["log"]))
    return {
        "id": match_id,
        "head": line["head"],
        "summary": line["summary"],
        "position": len(line["log"]),
        "sync": "waiting",
        "edition": replacing.get("edition", 0) + 1 if replacing else 0,
        "holds": unite(replacing.get("holds") if replacing else None, None),
        "links": unite(replacing.get("links") if replacing else None, None),
        "entered": replacing.get("entered", {}) if replacing else {},
        "writer": replacing.get("writer", "") if is_live(replacing) else "",
    }


async def line_of(local_store: LocalStore, entry: StoredMatch) -> MatchCopy:
    """As the server would spell it: with no table talk, and a side conceding by its first seat."""
    text = await local_store.log_text(entry["id"])
    log = text.split("\n") if text else []
    tidy = split_record(write_record(entry["head"], log))[1]
    if len(tidy) == len(log):
        return {"head": entry["head"], "log": tidy, "summary": entry["summary"]}
    starts = [at for at, action in enumerate(tidy) if begins_hand(action)]
    summary = entry["summary"].copy()
    summary["checkpoint"] = {**summary["checkpoint"], "position": starts[-1] if starts else 0}
    return {"head": entry["head"], "log": tidy, "summary": summary}


def _set_beside(stored: MatchCopy, other: MatchCopy) -> MatchCopy:
    """A stored line, respelt by the referee if it seems to part from one that has been through it.

    A play can be written in several ways, and an older release stored whichever it was given.
    """
    if compare_play(stored, other) != "forked":
        return stored
    from engine.records.referee import Referee

    try:
        return {**stored, "log": Referee(write_record(stored["head"], stored["log"])).follow().log}
    except RuleError:
        return stored


async def add_line(local_store: LocalStore, line: MatchCopy, holds: TokenSet) -> str | None:
    """Stores a copy from elsewhere. Returns its id, or None if it added no play.

    If it has forked from the match that has its id, one of the two moves to another.
    """
    found: list[str | None] = []
    for _ in range(_DEEPEST_FORK):
        match_id = line["head"]["id"]
        ours = await local_store.entry(match_id)
        united = unite(ours.get("holds") if ours else None, holds)
        if is_over(united):
            break
        stored = _set_beside(await line_of(local_store, ours), line) if is_live(ours) else None
        relation = "ahead" if stored is None else compare(line, stored)
        if stored is not None and relation == "forked" and gives_way(line, stored):
            line = forked_off(line, stored)
            continue
        if is_live(ours) and relation in ("same", "behind"):
            if adds_to(holds, ours.get("holds")):
                local_store.put_entry({**ours, "holds": united, "sync": "waiting"})
            found.append(None)
            break
        entry = put_line(local_store, line, ours)
        found.append(match_id)
        if stored is None or relation == "ahead":
            local_store.put_entry({**entry, "holds": united})
            break
        local_store.put_entry({**entry, "holds": united, "links": end_all(entry["links"])})
        line, holds = forked_off(stored, line), fresh(*united["live"])
        await _follow_if_current(local_store, match_id, line)
    return found[0] if found else None


async def _follow_if_current(local_store: LocalStore, match_id: str, moved: MatchCopy) -> None:
    if await local_store.current() == match_id:
        local_store.put_current(moved["head"]["id"])


async def put_mirror(local_store: LocalStore, line: MatchCopy) -> None:
    match_id = line["head"]["id"]
    holding = await held(local_store, PAD + match_id)
    marked: MatchCopy = {**line, "head": {**line["head"], "is_mirror": True}}
    entry = put_line(local_store, marked, await local_store.entry(match_id))
    holds = unite(entry["holds"], holding["holds"] if holding else None)
    local_store.put_entry({**entry, "holds": holds, "is_mirror": True})


async def delete_match(local_store: LocalStore, match_id: str) -> None:
    """With its pad's log, if it has one."""
    ours = await local_store.entry(match_id)
    holds = ours.get("holds") if ours else None
    pad = await let_go(local_store, PAD + match_id, holds)
    if is_live(ours):
        holds, links = end_all(pad["holds"] if pad else holds), end_all(ours.get("links"))
        seen = furthest(ours.get("entered"), pad.get("entered") if pad else None)
        await _bury(local_store, ours, match_id, holds, links, seen, "waiting")


async def _bury(
    local_store: LocalStore,
    ours: StoredMatch | Tombstone | None,
    match_id: str,
    holds: TokenSet,
    links: TokenSet,
    seen: Entered,
    sync: SyncState,
) -> None:
    if is_live(ours) and await local_store.current() == match_id:
        local_store.put_current(None)
    local_store.put_log_text(match_id, "")
    local_store.put_entry(
        {
            "id": match_id,
            "deleted": True,
            "position": -1,
            "sync": sync,
            "edition": ours.get("edition", 0) + 1 if ours else 0,
            "holds": holds,
            "links": links,
            "entered": seen,
        }
    )


def start_over(local_store: LocalStore, entry: StoredMatch | Tombstone, token: str | None) -> None:
    """A token is the fresh hold of a device that was removed: its deletions were its own affair."""
    entry["sync"] = "waiting"
    if is_live(entry):
        entry["change"] = None
    if token is not None:
        entry["holds"], entry["links"] = fresh(token), fresh()
    if token is None or is_live(entry):
        local_store.put_entry(entry)
    else:
        local_store.drop_entry(entry["id"])


async def upload_of(local_store: LocalStore, entry: StoredMatch | Tombstone) -> Upload:
    upload: Upload = {"holds": entry.get("holds", fresh()), "links": entry.get("links", fresh())}
    if "entered" in entry:
        upload["entered"] = entry["entered"]
    if not is_live(entry):
        return {**upload, "id": entry["id"], "deleted": True}
    if entry.get("is_mirror") and await held(local_store, PAD + entry["id"]):
        return {**upload, "id": entry["id"], "is_mirror": True}
    return {**upload, "head": entry["head"], "log": await local_store.log_text(entry["id"])}


async def take_result(
    local_store: LocalStore, sent: StoredMatch | Tombstone, result: UploadResult
) -> None:
    ours = await local_store.entry(sent["id"])
    if ours is None or ours["sync"] != "waiting":
        return
    if any([ours.get(key) != sent.get(key) for key in ("position", "edition", "holds", "links")]):
        return  # it goes up again
    pad = await held(local_store, PAD + sent["id"]) if ours.get("is_mirror") else None
    if pad is not None and pad["sent"] < pad["count"]:
        if pad["refusal"] is None:
            return
        result = {"status": "refused", "reason": {"error": pad["refusal"]}}
    if result["status"] == "differs":
        await take_copy(local_store, result["theirs"], True)
        return
    if result["status"] == "stored":
        ours["holds"] = unite(ours.get("holds"), result["holds"])
        ours["links"] = unite(ours.get("links"), result["links"])
    ours["sync"] = "synced" if result["status"] == "stored" else "refused"
    if is_live(ours) and result["status"] == "refused":
        ours["reason"] = result["reason"]
    elif is_live(ours):
        ours["change"] = result["change"]
    local_store.put_entry(ours)


async def take_copy(
    local_store: LocalStore, theirs: ServerCopy, has_seen_ours: bool = False
) -> bool:
    """Returns whether anything changed. What waits to go up is left for the server to judge."""
    ours = await local_store.entry(theirs["id"])
    if ours is not None and ours["sync"] == "waiting" and not has_seen_ours:
        return False
    entered, seen = ours.get("entered", {}) if ours else {}, theirs.get("entered", {})
    is_refused = ours is not None and ours["sync"] == "refused"
    if is_refused and theirs.get("deleted") and goes_beyond(entered, seen):
        return False  # its deleter never saw the play that the server had no room for
    entered = furthest(entered, seen)
    holds = unite(ours.get("holds") if ours else None, theirs["holds"])
    links = unite(ours.get("links") if ours else None, theirs["links"])
    is_news = adds_to(holds, theirs["holds"]) or adds_to(links, theirs["links"])
    sync: SyncState = "waiting" if is_news and not has_seen_ours else "synced"
    # A deleted pad can be held again, by scanning its code, with nothing left in it to mirror.
    has_play = is_live(ours) and not (has_seen_ours and ours.get("is_mirror"))
    if not holds["live"] or (theirs.get("deleted") and not has_play):
        await _bury(local_store, ours, theirs["id"], holds, links, entered, sync)
        return is_live(ours)
    if is_live(ours):
        stays = await _why_ours_stays(local_store, ours, theirs, has_seen_ours)
        if stays is not None:
            sync = sync if stays == "synced" else stays
            kept: StoredMatch = {**ours, "holds": holds, "links": links, "sync": sync}
            if stays == "synced" and entered:
                kept["entered"] = entered
            if kept != ours:
                local_store.put_entry(kept)
            return kept != ours
    entry = put_line(local_store, _line_in(theirs), ours)
    entry["entered"] = entered
    is_mirror = bool(theirs["head"].get("is_mirror"))
    local_store.put_entry(
        {**entry, "holds": holds, "links": links, "sync": sync, "is_mirror": is_mirror}
    )
    return True


def _line_in(theirs: ServerCopy) -> MatchCopy:
    log = theirs["log"].split("\n") if theirs["log"] else []
    return {"head": theirs["head"], "log": log, "summary": theirs["summary"]}


async def _why_ours_stays(
    local_store: LocalStore, ours: StoredMatch, theirs: ServerCopy, has_seen_ours: bool
) -> SyncState | None:
    """Its sync state if it stays. If not, play that it alone has is first moved aside."""
    unsent: SyncState = "refused" if ours["sync"] == "refused" else "waiting"
    if theirs.get("deleted"):  # and yet something holds it
        return "synced" if has_seen_ours else unsent
    if ours.get("is_mirror") and theirs["head"].get("is_mirror"):
        return "refused" if ours["sync"] == "refused" else None
    is_echo = ours.get("change") == theirs["change"] and ours["sync"] == "synced"
    if is_echo and ours["head"]["rules"] == theirs["head"]["rules"]:
        return "synced"
    other = _line_in(theirs)
    if ours["head"] == other["head"] and await local_store.log_text(ours["id"]) == theirs["log"]:
        return "synced"
    if not can_read(ours["head"]):
        return None
    line = _set_beside(await line_of(local_store, ours), other)
    relation = compare(line, other)
    if relation == "same":
        return "synced"
    if relation != "behind" and not has_seen_ours and (relation, unsent) != ("forked", "waiting"):
        return unsent
    is_pad = "revision" in other["head"]  # the server keeps a pad's other copies
    if not is_pad and compare_play(line, other) == "ahead":
        relation = "forked"
    if relation == "forked" and not theirs["head"].get("is_mirror"):
        moved = forked_off(line, other)
        await add_line(local_store, moved, fresh(*ours.get("holds", fresh())["live"]))
        await _follow_if_current(local_store, ours["id"], moved)
    return None
