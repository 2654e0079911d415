"""Reading many matches, and changing whole ones."""

from __future__ import annotations

from browser import window

from client.platform.page import announce, from_json, present
from client.platform.storage.database import result_of, transact
from client.platform.storage.local_store import LOG_REFUSED, LOG_WAITS, BrowserStore, in_local_store
from client.platform.storage.logs import (
    forget_log,
    log_names,
    new_token,
    tell_of_changes,
    unsaved_logs,
)
from client.platform.storage.matches import REFUSED, unsaved_matches
from engine.sync.matches import delete_match as delete_in
from engine.sync.matches import is_live
from engine.sync.pads import PAD, match_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable

    from client.platform.types import BrowserObject
    from engine.sync.types import StoredMatch, Tombstone

_BATCH = 40


async def _walk(request: BrowserObject, most: int) -> list[tuple[str, BrowserObject]]:
    found: list[tuple[str, BrowserObject]] = []
    while len(found) < most and (cursor := await result_of(request)) is not None:
        found.append((cursor.key, present(getattr(cursor, "value", None))))
        getattr(cursor, "continue")()
    return found


async def newest_on(shelf: str, before: str | None, most: int) -> list[tuple[str, StoredMatch]]:
    """Entries with their keys on the shelf; a key is the `before` of the next page."""

    async def work(transaction: BrowserObject) -> list[tuple[str, BrowserObject]]:
        keys = window.IDBKeyRange.bound(shelf, before or shelf + "\uffff", False, True)
        index = transaction.objectStore("matches").index("shelves")
        return await _walk(index.openCursor(keys, "prev"), most)

    found = await transact(work)
    return [(key, _with_the_unsaved(from_json(row.json))) for key, row in found]


def _with_the_unsaved(entry: StoredMatch) -> StoredMatch:
    """An entry with the score that it would have, had the device been able to save."""
    if entry["id"] in unsaved_matches:
        return {**entry, "summary": unsaved_matches[entry["id"]][0]["summary"]}
    for log in unsaved_logs:
        if log.name == PAD + entry["id"] and (copy := match_of(entry["id"], log.edits())):
            return {**entry, "head": copy["head"], "summary": copy["summary"]}
    return entry


async def partner_names() -> list[str]:
    async def work(transaction: BrowserObject) -> list[tuple[str, BrowserObject]]:
        index = transaction.objectStore("matches").index("partner")
        return await _walk(
            index.openKeyCursor(window.IDBKeyRange.lowerBound("", True), "nextunique"), 200
        )

    found = await transact(work)
    return [name for name, _ in found]


async def count_matches() -> int:
    async def work(transaction: BrowserObject) -> int:
        return await result_of(transaction.objectStore("matches").index("partner").count())

    return await transact(work)


async def count_unsynced() -> tuple[int, int]:
    """How many matches or logs wait to go up, and how many matches or pads were refused."""

    async def work(transaction: BrowserObject) -> tuple[int, int]:
        outbox = transaction.objectStore("matches").index("outbox")
        refused = await result_of(outbox.count(REFUSED))
        matches = await result_of(outbox.count()) - refused
        logs = transaction.objectStore("logs").index("outbox")
        rows = await result_of(logs.getAll(LOG_REFUSED))
        pads = [from_json(row.json) for row in rows if row.name.startswith(PAD)]
        refused += len([pad for pad in pads if pad["sent"] < pad["count"] or pad.get("kept_back")])
        return matches + await result_of(logs.count(LOG_WAITS)), refused

    return await transact(work)


async def queue_the_refused() -> None:
    """Has refused matches go up again, since the server may take them by now."""

    async def work(local_store: BrowserStore) -> None:
        outbox = local_store.transaction.objectStore("matches").index("outbox")
        for row in await result_of(outbox.getAll(REFUSED)):
            entry: StoredMatch = from_json(row.json)
            local_store.put_entry({**entry, "sync": "waiting"})

    await in_local_store(work, True)


async def each_batch(
    use: Callable[[BrowserObject, list[StoredMatch | Tombstone]], Awaitable[None]],
    write: bool = False,
) -> None:
    """Hands over every match and tombstone, a few at a time so that the screen stays alive."""
    last = ""

    async def work(local_store: BrowserStore) -> str:
        entries = await local_store.entries_after(last, _BATCH)
        await use(local_store.transaction, entries)
        return entries[-1]["id"] if len(entries) == _BATCH else ""

    while last := await in_local_store(work, write):
        pass


async def delete_match(match_id: str) -> None:
    async def work(local_store: BrowserStore) -> None:
        entry = await local_store.entry(match_id)
        if is_live(entry) and "career" in entry["head"]:
            from engine.sync.career import keep_attempt

            await keep_attempt(local_store, entry, new_token())
        await delete_in(local_store, match_id)

    await in_local_store(work, True)
    unsaved_logs[:] = [log for log in unsaved_logs if log.name != PAD + match_id]
    tell_of_changes([PAD + match_id])
    announce("edited")


async def delete_everything() -> None:
    """Deletes every match and every pad, and with them the career."""
    from engine.career import LOG_NAME

    async def use(transaction: BrowserObject, entries: list[StoredMatch | Tombstone]) -> None:
        for entry in entries:
            await delete_in(BrowserStore(transaction), entry["id"])

    pads = await log_names("pad")
    await each_batch(use, True)
    for name in await log_names("pad"):  # those with no hand yet are no match
        await delete_match(name[len(PAD) :])
    await forget_log(LOG_NAME)
    tell_of_changes(pads)
    announce("edited")
