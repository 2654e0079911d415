"""Bringing what a device stored in formats 1 to 3 up to date. It is safe to run twice."""

from __future__ import annotations

from engine.edits.edit import MOST_EDITS
from engine.edits.log import Log
from engine.errors import RuleError
from engine.pad.from_record import import_record, is_pad, second_version
from engine.pad.table_ids import renamed_table_edits, renamed_table_id, table_key
from engine.sync import logs
from engine.sync.pads import PAD
from engine.sync.token_sets import fresh, unite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.edits.types import Edit
    from engine.records.types import Head
    from engine.sync.types import LocalStore, StoredLog, StoredMatch

FIRST_HOLD = "migrated"
"""The hold on a pad that had none. The server's migration ends it on each pad deleted by then."""


async def migrate_memory(local_store: LocalStore) -> None:
    """Has a device of format 1 fetch its matches again, since it got them without their holds."""
    memory = await local_store.memory()
    if memory.get("introduced") and "stint" not in memory:
        local_store.put_memory({**memory, "stint": 0, "cursor": ""})


async def migrate_pad(local_store: LocalStore, pad_id: str) -> None:
    """Makes whatever is stored of a pad into one log, under an id that holds no table's token."""
    log, entry = await local_store.stored_log(PAD + pad_id), await local_store.entry(pad_id)
    new_id = renamed_table_id(pad_id)
    if entry is not None and "head" not in entry and new_id != pad_id:
        local_store.drop_entry(pad_id)
        if entry["sync"] == "waiting" and await local_store.entry(new_id) is None:
            local_store.put_entry({**entry, "id": new_id})
    if log is not None and new_id != pad_id:
        await _rename_log(local_store, log, pad_id)
    if entry is not None and "head" in entry and "reach" not in entry:
        await _make_log(local_store, entry)
    elif log is not None:
        await logs.ask_about(local_store, PAD + new_id)


def renamed_club_key(key: str) -> str:
    """A key of a club's log, such as `pad/ID` or `struck/pad/ID`, with the pad's new id."""
    before, pad, pad_id = key.partition("pad/")
    return before + pad + renamed_table_id(pad_id) if before in ("", "struck/") else key


async def migrate_club(local_store: LocalStore, name: str, first: int = 0) -> bool:
    """Renames the pads in a club's edits from `first` on. Returns whether there were any."""
    log = await local_store.stored_log(name)
    rows = await local_store.edits_from(name, first, 2 * MOST_EDITS)
    stale = [row for row in rows if renamed_club_key(row[1]["key"]) != row[1]["key"]]
    for number, edit in stale:
        local_store.drop_edits(name, number, number + 1)
        local_store.put_edits(name, number, [{**edit, "key": renamed_club_key(edit["key"])}])
    if stale and log is not None:
        local_store.put_log({**log, "edition": log["edition"] + 1})
    return bool(stale)


async def _rename_log(local_store: LocalStore, old: StoredLog, old_id: str) -> None:
    rows = await local_store.edits_from(old["name"], 0, 2 * MOST_EDITS)
    local_store.drop_edits(old["name"], 0, old["count"])
    local_store.drop_log(old["name"])
    name = PAD + renamed_table_id(old_id)
    log = await local_store.stored_log(name)
    if log is None:
        log = {**old, "name": name, "cursor": "", "count": 0, "sent": 0}
        accepted = len([number for number, _ in rows if number < old["accepted"]])
        log["accepted"] = accepted + 1 if accepted else 0  # with the edit that names the event
    log["holds"] = unite(log["holds"], old["holds"])
    if rows:
        edits = renamed_table_edits(old_id, [edit for _, edit in rows])
        await logs.add_edits(local_store, log, edits)
    local_store.put_log({**log, "waits": log["waits"] + 1})


async def _make_log(local_store: LocalStore, entry: StoredMatch) -> None:
    """Replaces a pad that was stored as a match with its log, and that log's mirror."""
    text, head = await local_store.actions_text(entry["id"]), entry["head"]
    actions, pad_id = text.split("\n") if text else [], renamed_table_id(entry["id"])
    if not is_pad(head, actions):
        return
    known = Log(await logs.edits_in(local_store, PAD + pad_id))
    added: tuple[str, list[Edit]] = (pad_id, [])
    try:
        if "is_mirror" not in head:
            added = import_record(known, head, actions)
        elif not entry.get("is_mirror") and entry["sync"] != "synced":
            # Format 1 wrote on the mirror of a log that it never had.
            added = import_record(Log(), second_version(head, actions), actions)
    except RuleError:  # a later release's game stays a match
        return
    local_store.put_actions_text(entry["id"], "")
    local_store.drop_entry(entry["id"])
    # Until its log makes a match, History goes on showing this one.
    shown: Head = {k: v for k, v in head.items() if k != "event"}  # type: ignore[assignment]
    shown["id"] = pad_id
    local_store.put_actions_text(pad_id, text)
    local_store.put_entry({**entry, "id": pad_id, "head": shown, "is_mirror": True})

    log = await local_store.stored_log(PAD + pad_id) or logs.unheld(PAD + pad_id)
    log["holds"] = unite(log["holds"], entry.get("holds"))
    if log["holds"] == fresh():
        log["holds"] = fresh(FIRST_HOLD)
    elif not log["holds"]["live"] and added[1] and entry["sync"] != "synced":
        log["holds"]["live"] = [added[1][-1]["id"]]  # its deleter never saw these hands
    if pad_id != entry["id"] and entry["summary"]["winner"] is None and not log["keys"]:
        code, _, token = entry["id"].partition("-")
        log["keys"] = [] if log.get("lost_keys") else [table_key(code, token)]
    is_accepted = entry["sync"] == "synced" and log["accepted"] == log["count"]
    await logs.add_edits(local_store, log, added[1] if added[0] == pad_id else [])
    if is_accepted:  # so a deletion made elsewhere has seen it all
        log["accepted"] = log["count"]
    await logs.add_links(local_store, log, entry.get("links", fresh()))
    if added[0] != pad_id:
        second = await logs.hold(local_store, PAD + added[0], None, FIRST_HOLD)
        await logs.add_edits(local_store, second, added[1])
