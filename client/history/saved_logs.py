"""Logs of any kind, going into a Save everything file and coming out of it."""

from __future__ import annotations

from engine.clubs.values import check_value
from engine.edits.edit import MOST_EDITS, check_edit, is_plain
from engine.edits.log import Log
from engine.fields import mapping, required, sequence, string, whole, wrong
from engine.pad.table_ids import is_old_table_id
from engine.squads.values import check_value as check_squads_value
from engine.sync.logs import MOST_KEYS, add_edits, edits_in, held, hold, is_apart, live_keys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator
    from typing import TypedDict

    from engine.edits.types import Edit
    from engine.sync.types import LocalStore, StoredLog

    class SavedLog(TypedDict):
        name: str
        keys: list[str]
        is_apart: bool
        edits: list[Edit]


_SHORTEST_KEY = 12
_WHO_IS_IN = {"club": "phone/", "desk": "official/", "squads": "phone/", "league": "phone/"}


async def saved_log(local_store: LocalStore, log: StoredLog) -> SavedLog:
    edits = await edits_in(local_store, log["name"])
    return {"name": log["name"], "keys": live_keys(log), "is_apart": is_apart(log), "edits": edits}


def check_log(outside: object) -> Generator[None, None, SavedLog]:
    """A log from a file, a slice of the work at a time. Raises RuleError."""
    found = mapping(outside, "a log")
    name = string(required(found, "name"), "a log", 90)
    kind, _, log_id = name.partition(":")
    is_named = is_plain(kind) and is_plain(log_id) and len(log_id) <= 64
    if not is_named or (kind == "pad" and is_old_table_id(log_id)):
        raise wrong("a log", "KIND:ID", name)
    keys = [string(key, "a key", 64) for key in sequence(found.get("keys", []), "keys")]
    whole(len(keys), "the number of keys", 0, MOST_KEYS)
    for key in keys:
        if len(key) < _SHORTEST_KEY or not key.isascii():
            raise wrong("keys", "some text", key)
    listed, edits = sequence(required(found, "edits"), "edits"), []
    whole(len(listed), "the number of edits", 0, 2 * MOST_EDITS)
    for given in listed:
        edits.append(check_edit(given))
        if kind == "club":
            check_value(edits[-1]["key"], edits[-1]["value"])
        elif kind in ("squads", "league"):
            check_squads_value(kind, edits[-1]["key"], edits[-1]["value"])
        yield None
    return {"name": name, "keys": keys, "is_apart": found.get("is_apart") is True, "edits": edits}


def _handed_over(kind: str, log: Log, saver: str, author: str) -> dict[str, object]:
    """What makes this device, in a log, the person who saved it. The server has the last word."""
    if kind == "pad":
        return {"scorer": author} if log.value("scorer") == saver else {}
    prefix = _WHO_IS_IN.get(kind)
    if prefix is None or log.history(prefix + author) or log.value(prefix + saver) is None:
        return {}
    return {prefix + author: log.value(prefix + saver)}


async def store_log(
    local_store: LocalStore, saved: SavedLog, saver: str, author: str, new_id: Callable[[], str]
) -> bool:
    """Adds a checked log to what is here, and returns whether any of it was new."""
    name, edits = saved["name"], saved["edits"]
    is_new = await held(local_store, name) is None
    log = await hold(local_store, name, None, new_id(), True)
    if not is_apart(log):  # a removed device's copy must not find its way back by an old key
        for key in saved["keys"]:
            log = await hold(local_store, name, key, new_id())
    if is_new and saved["is_apart"]:
        log["lost_keys"] = True
    if is_new and saver:
        whole_log = Log(edits)
        changes = _handed_over(name.partition(":")[0], whole_log, saver, author)
        edits = edits + whole_log.write(changes, author, new_id)
    before = log["count"]
    await add_edits(local_store, log, edits)
    return log["count"] != before
