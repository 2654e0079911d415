"""Reading many matches, and changing whole ones."""

from __future__ import annotations

from browser import window

from client.platform.page import from_json, present
from client.platform.storage.database import put_value, result_of, transact, value_in
from client.platform.storage.matches import entry_in, put_entry, rows_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable
    from typing import Any

    from engine.types import Json

_BATCH = 40


def put_whole(transaction: Any, entry: Json, log: str, replacing: Json | None) -> None:
    """A new `edition` tells a table that has the old log open that it must not add to this one."""
    rows = transaction.objectStore("actions")
    rows.delete(rows_of(entry["id"]))
    if log:
        rows.add(log, [entry["id"], 0])
    put_entry(
        transaction, {**entry, "edition": replacing.get("edition", 0) + 1 if replacing else 0}
    )


async def _walk(request: Any, most: int) -> list[Any]:
    found: list[Any] = []
    while len(found) < most and (cursor := await result_of(request)) is not None:
        found.append((cursor.key, present(getattr(cursor, "value", None))))
        getattr(cursor, "continue")()
    return found


async def newest_on(shelf: str, before: str | None, most: int) -> list[tuple[str, Json]]:
    """Entries with their keys on the shelf; a key is the `before` of the next page."""

    async def work(transaction: Any) -> list[Any]:
        keys = window.IDBKeyRange.bound(shelf, before or shelf + "\uffff", False, True)
        index = transaction.objectStore("matches").index("shelves")
        return await _walk(index.openCursor(keys, "prev"), most)

    found = await transact(work)
    return [(key, from_json(row.json)) for key, row in found]


async def partner_names() -> list[str]:
    async def work(transaction: Any) -> list[Any]:
        index = transaction.objectStore("matches").index("partner")
        return await _walk(
            index.openKeyCursor(window.IDBKeyRange.lowerBound("", True), "nextunique"), 200
        )

    found = await transact(work)
    return [name for name, _ in found]


async def each_batch(
    use: Callable[[Any, list[Json]], Awaitable[None]], write: bool = False
) -> None:
    """Every entry, deleted ones too, a few to a transaction so that the screen stays alive."""
    last = [""]

    async def work(transaction: Any) -> bool:
        keys = window.IDBKeyRange.lowerBound(last[0], True)
        rows = await result_of(transaction.objectStore("matches").getAll(keys, _BATCH))
        entries = [from_json(row.json) for row in rows]
        await use(transaction, entries)
        last[0] = entries[-1]["id"] if entries else ""
        return len(entries) == _BATCH

    while await transact(work, write):
        pass


async def bury(transaction: Any, match_id: str, sync: str) -> None:
    """Only the id stays, so that the match can never come back by sync."""
    if await value_in(transaction, "current") == match_id:
        put_value(transaction, "current", None)
    grave = {"id": match_id, "deleted": True, "position": -1, "sync": sync}
    put_whole(transaction, grave, "", await entry_in(transaction, match_id))


async def delete_match(match_id: str) -> None:
    async def work(transaction: Any) -> None:
        await bury(transaction, match_id, "waiting")

    await transact(work, True)


async def delete_everything() -> None:
    async def use(transaction: Any, entries: list[Json]) -> None:
        for entry in entries:
            if not entry.get("deleted"):
                await bury(transaction, entry["id"], "waiting")

    await each_batch(use, True)
