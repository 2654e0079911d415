"""Taking in the server's copy of a match, without ever losing a move of ours."""

from __future__ import annotations

from client.platform.chance import random_id
from client.platform.storage.database import put_value, value_in
from client.platform.storage.matches import entry_in, log_in, put_entry
from client.platform.storage.shelves import bury, put_whole
from engine.records.record import compare_matches

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.types import Json


async def merge(transaction: Any, theirs: Json, known_to_differ: bool = False) -> None:
    match_id = theirs["id"]
    ours = await entry_in(transaction, match_id)
    if theirs.get("deleted"):
        await bury(transaction, match_id, "synced")
        return
    if ours and (
        ours.get("deleted") or (ours.get("change") == theirs["change"] and not known_to_differ)
    ):
        return
    entry = {key: theirs[key] for key in ("id", "head", "summary", "position", "change", "share")}
    if ours:
        log = await log_in(transaction, match_id)
        their_log = theirs["log"].split("\n") if theirs["log"] else []
        relation = compare_matches(ours["head"], log, theirs["head"], their_log)
        if relation in ("same", "ahead") and not known_to_differ:
            sync = "synced" if relation == "same" else "waiting"
            put_entry(
                transaction,
                {**ours, "change": theirs["change"], "share": theirs["share"], "sync": sync},
            )
            return
        # A synced copy has nothing that the server lacks, even where it is spelt differently.
        if relation in ("forked", "ahead") and ours["sync"] != "synced":
            await _keep_as_its_own_match(transaction, ours, log)
    put_whole(transaction, {**entry, "sync": "synced"}, theirs["log"], ours)


async def _keep_as_its_own_match(transaction: Any, ours: Json, log: list[str]) -> None:
    new_id = random_id()
    head = {**ours["head"], "id": new_id, "forked_from": ours["id"]}
    entry = {"id": new_id, "head": head, "summary": ours["summary"], "position": ours["position"]}
    put_whole(transaction, {**entry, "sync": "waiting"}, "\n".join(log), None)
    if await value_in(transaction, "current") == ours["id"]:
        put_value(transaction, "current", new_id)
