"""Matches on a device: adding, deleting, and taking in the server's copy without losing a move."""

from __future__ import annotations

from engine.errors import RuleError
from engine.play.actions import begins_hand
from engine.records.record import split_record, write_record
from engine.records.release import can_read
from engine.sync.forks import DEEPEST_FORK, compare, compare_play, forked_off, takes_new_id
from engine.sync.logs import let_go
from engine.sync.pads import PAD
from engine.sync.token_sets import adds_to, end_all, fresh, is_over, unite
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


def is_live(entry: StoredMatch | Tombstone | None) -> TypeGuard[StoredMatch]:
    """Whether an entry is a match, and not a tombstone."""
    return entry is not None and "head" in entry


def put_copy(
    local_store: LocalStore, copy: MatchCopy, replacing: StoredMatch | Tombstone | None
) -> StoredMatch:
    """Stores a copy's actions, and returns the entry for the caller to finish and store."""
    match_id = copy["head"]["id"]
    local_store.put_actions_text(match_id, "\n".join(copy["log"]))
    return {
        "id": match_id,
        "head": copy["head"],
        "summary": copy["summary"],
        "position": len(copy["log"]),
        "sync": "waiting",
        "edition": replacing.get("edition", 0) + 1 if replacing else 0,
        "holds": unite(replacing.get("holds") if replacing else None, None),
        "links": unite(replacing.get("links") if replacing else None, None),
        "entered": replacing.get("entered", {}) if replacing else {},
        "writer": replacing.get("writer", "") if is_live(replacing) else "",
    }


async def copy_of(local_store: LocalStore, entry: StoredMatch) -> MatchCopy:
    """A match as the server would spell it: no table talk, and the first seat conceding."""
    text = await local_store.actions_text(entry["id"])
    log = text.split("\n") if text else []
    tidy = split_record(write_record(entry["head"], log))[1]
    if len(tidy) == len(log):
        return {"head": entry["head"], "log": tidy, "summary": entry["summary"]}
    starts = [at for at, action in enumerate(tidy) if begins_hand(action)]
    summary = entry["summary"].copy()
    summary["checkpoint"] = {**summary["checkpoint"], "position": starts[-1] if starts else 0}
    return {"head": entry["head"], "log": tidy, "summary": summary}


def _respelt(stored: MatchCopy, other: MatchCopy) -> MatchCopy:
    """A stored copy, respelt by the referee if it seems to part from one that has been through it.

    A play can be written in several ways, and a stored match may have any of them.
    """
    if compare_play(stored, other) != "forked":
        return stored
    from engine.records.referee import Referee

    try:
        return {**stored, "log": Referee(write_record(stored["head"], stored["log"])).follow().log}
    except RuleError:
        return stored


async def add_copy(local_store: LocalStore, copy: MatchCopy, holds: TokenSet) -> str | None:
    """Stores a copy from elsewhere. Returns its id, or None if it added no play.

    If it has forked from the match that has its id, one of the two moves to another.
    """
    found: list[str | None] = []
    for _ in range(DEEPEST_FORK):
        match_id = copy["head"]["id"]
        ours = await _own_entry(local_store, match_id)
        united = unite(ours.get("holds") if ours else None, holds)
        if is_over(united):
            break
        stored = _respelt(await copy_of(local_store, ours), copy) if is_live(ours) else None
        relation = "ahead" if stored is None else compare(copy, stored)
        if stored is not None and relation == "forked" and takes_new_id(copy, stored):
            copy = forked_off(copy, stored)
            continue
        if is_live(ours) and relation in ("same", "behind"):
            if adds_to(holds, ours.get("holds")):
                local_store.put_entry({**ours, "holds": united, "sync": "waiting"})
            found.append(None)
            break
        entry = put_copy(local_store, copy, ours)
        found.append(match_id)
        if stored is None or relation == "ahead":
            local_store.put_entry({**entry, "holds": united})
            break
        local_store.put_entry({**entry, "holds": united, "links": end_all(entry["links"])})
        copy, holds = forked_off(stored, copy), fresh(*united["live"])
        await _follow_if_current(local_store, match_id, copy)
    return found[0] if found else None


async def _follow_if_current(local_store: LocalStore, match_id: str, moved: MatchCopy) -> None:
    if await local_store.current() == match_id:
        local_store.put_current(moved["head"]["id"])


async def _own_entry(local_store: LocalStore, match_id: str) -> StoredMatch | Tombstone | None:
    """What is stored under an id, unless it is a pad's History entry."""
    entry = await local_store.entry(match_id)
    return None if entry is not None and entry.get("is_mirror") else entry


async def delete_match(local_store: LocalStore, match_id: str) -> None:
    """Deletes a match, or the pad that has this id."""
    await let_go(local_store, PAD + match_id)
    ours = await local_store.entry(match_id)
    if is_live(ours):
        holds, links = end_all(ours.get("holds")), end_all(ours.get("links"))
        await _leave_tombstone(
            local_store, ours, match_id, holds, links, ours.get("entered", {}), "waiting"
        )


async def _leave_tombstone(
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
    local_store.put_actions_text(match_id, "")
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
    """Queues a match to go up again.

    A removed device's match gets `token` as its only hold, and its deletions are forgotten.
    """
    if entry.get("is_mirror"):
        return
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
    return {**upload, "head": entry["head"], "log": await local_store.actions_text(entry["id"])}


async def take_result(
    local_store: LocalStore, sent: StoredMatch | Tombstone, result: UploadResult
) -> None:
    """Stores the server's verdict on an upload, unless the match has changed since."""
    ours = await _own_entry(local_store, sent["id"])
    if ours is None or ours["sync"] != "waiting":
        return
    if any([ours.get(key) != sent.get(key) for key in ("position", "edition", "holds", "links")]):
        return  # it goes up again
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
    """Stores the server's copy of a match, and returns whether anything changed.

    A match that waits to go up is left alone, for the server to judge. `has_seen_ours` says that
    this copy is that judgement.
    """
    ours = await local_store.entry(theirs["id"])
    if ours is not None and ours.get("is_mirror"):
        if theirs.get("deleted"):
            return False
        ours = None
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
    if not holds["live"] or (theirs.get("deleted") and not is_live(ours)):
        await _leave_tombstone(local_store, ours, theirs["id"], holds, links, entered, sync)
        return is_live(ours)
    if is_live(ours):
        stays = await _keep_or_fork(local_store, ours, theirs, has_seen_ours)
        if stays is not None:
            sync = sync if stays == "synced" else stays
            kept: StoredMatch = {**ours, "holds": holds, "links": links, "sync": sync}
            if stays == "synced" and entered:
                kept["entered"] = entered
            if kept != ours:
                local_store.put_entry(kept)
            return kept != ours
    entry = put_copy(local_store, _copy_in(theirs), ours)
    entry["entered"] = entered
    local_store.put_entry({**entry, "holds": holds, "links": links, "sync": sync})
    return True


def _copy_in(theirs: ServerCopy) -> MatchCopy:
    log = theirs["log"].split("\n") if theirs["log"] else []
    return {"head": theirs["head"], "log": log, "summary": theirs["summary"]}


async def _keep_or_fork(
    local_store: LocalStore, ours: StoredMatch, theirs: ServerCopy, has_seen_ours: bool
) -> SyncState | None:
    """Returns the sync state of our copy if it stays, or None if the server's replaces it.

    Before it is replaced, any play that only our copy has is stored under another id.
    """
    unsent: SyncState = "refused" if ours["sync"] == "refused" else "waiting"
    if theirs.get("deleted"):  # and yet something holds it
        return "synced" if has_seen_ours else unsent
    is_echo = ours.get("change") == theirs["change"] and ours["sync"] == "synced"
    if is_echo and ours["head"]["rules"] == theirs["head"]["rules"]:
        return "synced"
    other = _copy_in(theirs)
    if (
        ours["head"] == other["head"]
        and await local_store.actions_text(ours["id"]) == theirs["log"]
    ):
        return "synced"
    if not can_read(ours["head"]):
        return None
    copy = _respelt(await copy_of(local_store, ours), other)
    relation = compare(copy, other)
    if "receipt" in other["head"] and relation != "ahead" and ours["sync"] == "synced":
        return None  # the relay has a newer receipt, or has set aside play that followed a restore
    if relation == "same":
        return "synced"
    if relation != "behind" and not has_seen_ours and (relation, unsent) != ("forked", "waiting"):
        return unsent
    if relation == "forked" or compare_play(copy, other) == "ahead":
        moved = forked_off(copy, other)
        await add_copy(local_store, moved, fresh(*ours.get("holds", fresh())["live"]))
        await _follow_if_current(local_store, ours["id"], moved)
    return None
