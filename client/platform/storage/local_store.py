"""One IndexedDB transaction, as the `LocalStore` that `engine.sync` works on."""

from __future__ import annotations

from browser import window
from javascript import NULL

from client.platform.page import from_js, from_json, present, to_js, to_json
from client.platform.settings import keep_aside
from client.platform.storage.database import put_value, result_of, transact, value_in
from client.platform.storage.matches import (
    ANY,
    entry_in,
    joined,
    log_text_in,
    mark_uncounted,
    put_entry,
    put_log_text,
    rows_of,
    shelf,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable
    from typing import Any

    from client.platform.types import BrowserObject
    from engine.edits.types import Edit
    from engine.sync.types import StoredLog, StoredMatch, SyncMemory, Tombstone
    from engine.types import T

LOG_WAITS, LOG_REFUSED = 1, 2
_LAST_NUMBER = 1 << 30


async def in_local_store(work: Callable[[BrowserStore], Awaitable[T]], write: bool = False) -> T:
    async def wrapped(transaction: BrowserObject) -> T:
        return await work(BrowserStore(transaction))

    return await transact(wrapped, write)


def _parsed(rows: BrowserObject) -> list[Any]:
    return [from_json(row.json) for row in rows]


def _numbered(rows: BrowserObject) -> list[tuple[int, Edit]]:
    return [(row["number"], row["edit"]) for row in from_js(rows)]


def _started_at(started: str) -> BrowserObject:
    first = shelf(ANY, ANY, ANY) + started + " "
    return window.IDBKeyRange.bound(first, first + "\uffff")


class BrowserStore:
    def __init__(self, transaction: BrowserObject) -> None:
        self.transaction = transaction

    def _store(self, name: str) -> BrowserObject:
        return self.transaction.objectStore(name)

    async def _rows_after(self, store: str, key: str, most: int) -> list[Any]:
        keys = window.IDBKeyRange.lowerBound(key, True)
        return _parsed(await result_of(self._store(store).getAll(keys, most)))

    async def _outbox(self, store: str, keys: BrowserObject, most: int) -> list[Any]:
        return _parsed(await result_of(self._store(store).index("outbox").getAll(keys, most)))

    async def memory(self) -> SyncMemory:
        memory: SyncMemory | None = await value_in(self.transaction, "sync")
        return memory or {}

    def put_memory(self, memory: SyncMemory) -> None:
        put_value(self.transaction, "sync", memory)

    async def current(self) -> str | None:
        return await value_in(self.transaction, "current")

    def put_current(self, match_id: str | None) -> None:
        put_value(self.transaction, "current", match_id)
        keep_aside("still", None)  # it shows a match that has been deleted, or has forked

    async def entry(self, match_id: str) -> StoredMatch | Tombstone | None:
        return await entry_in(self.transaction, match_id)

    async def entries_after(self, match_id: str, most: int) -> list[StoredMatch | Tombstone]:
        return await self._rows_after("matches", match_id, most)

    async def waiting_entries(self, most: int) -> list[StoredMatch | Tombstone]:
        return await self._outbox("matches", window.IDBKeyRange.lowerBound(""), most)

    async def entries_started(self, started: str, most: int) -> list[StoredMatch]:
        shelves = self._store("matches").index("shelves")
        return _parsed(await result_of(shelves.getAll(_started_at(started), most)))

    async def have_none_started(self, times: list[str]) -> list[bool]:
        """For each time, whether no match here began then."""
        shelves = self._store("matches").index("shelves")
        found = await self.results([shelves.getKey(_started_at(each)) for each in times])
        return [key is None for key in found]

    def put_entry(self, entry: StoredMatch | Tombstone) -> None:
        put_entry(self.transaction, entry)

    def drop_entry(self, match_id: str) -> None:
        self._store("matches").delete(match_id)
        mark_uncounted(self.transaction, match_id)

    async def actions_text(self, match_id: str) -> str:
        return await log_text_in(self.transaction, match_id)

    def put_actions_text(self, match_id: str, text: str) -> None:
        put_log_text(self.transaction, match_id, text)

    async def add_new_matches(self, entries: list[tuple[StoredMatch, str]]) -> list[bool]:
        """Stores those of some matches, with their actions, whose ids are unused. Says which."""
        matches, actions = self._store("matches"), self._store("actions")
        found = await self.results([matches.getKey(entry["id"]) for entry, _ in entries])
        used: dict[str, bool] = {}
        added = []
        for (entry, text), key in zip(entries, found):
            added.append(key is None and "#" + entry["id"] not in used)
            used["#" + entry["id"]] = True
            if added[-1]:
                self.put_entry(entry)
                actions.put(text, [entry["id"], 0])
        return added

    async def entry_texts_after(self, match_id: str, most: int) -> list[tuple[str, str]]:
        """Ids, each with its entry still as JSON, for work on thousands."""
        keys = window.IDBKeyRange.lowerBound(match_id, True)
        rows = await result_of(self._store("matches").getAll(keys, most))
        return [(row.id, row.json) for row in rows]

    async def actions_texts(self, match_ids: list[str]) -> list[str]:
        store = self._store("actions")
        found = await self.results([store.getAll(rows_of(each)) for each in match_ids])
        return [joined(rows, "\n") for rows in found]

    async def stored_log(self, name: str) -> StoredLog | None:
        row = await result_of(self._store("logs").get(name))
        return None if row is None else from_json(row.json)

    async def logs_after(self, name: str, most: int) -> list[StoredLog]:
        return await self._rows_after("logs", name, most)

    async def logs_of(self, kind: str) -> list[StoredLog]:
        names = window.IDBKeyRange.bound(kind + ":", kind + ";")
        return _parsed(await result_of(self._store("logs").getAll(names)))

    async def unsettled_logs(self, most: int) -> list[StoredLog]:
        return await self._outbox("logs", NULL, most)

    def put_log(self, log: StoredLog) -> None:
        row: dict[str, object] = {"name": log["name"], "json": to_json(log)}
        if log["waits"] or log["refusal"]:
            row["outbox"] = LOG_WAITS if log["waits"] else LOG_REFUSED
        self._store("logs").put(row)

    def drop_log(self, name: str) -> None:
        self._store("logs").delete(name)

    async def edits_from(self, name: str, first: int, most: int) -> list[tuple[int, Edit]]:
        numbers = window.IDBKeyRange.bound([name, first], [name, _LAST_NUMBER])
        return _numbered(await result_of(self._store("edits").getAll(numbers, most)))

    async def edits_between(self, name: str, keys: list[tuple[str, str]]) -> list[tuple[int, Edit]]:
        """The edits whose keys lie in any of some ranges."""
        index = self._store("edits").index("key")
        ranges = [window.IDBKeyRange.bound([name, low], [name, high]) for low, high in keys]
        found = await self.results([index.getAll(each) for each in ranges])
        return [pair for rows in found for pair in _numbered(rows)]

    async def results(self, requests: list[BrowserObject]) -> list[BrowserObject]:
        """The results of requests. They finish in order, so only the last is waited for."""
        if requests:
            await result_of(requests[-1])
        return [present(request.result) for request in requests]

    async def lacking(self, name: str, edits: list[Edit]) -> list[Edit]:
        index = self._store("edits").index("id")
        counts = await self.results([index.count([name, edit["id"]]) for edit in edits])
        return [edit for edit, count in zip(edits, counts) if not count]

    def put_edits(self, name: str, first: int, edits: list[Edit]) -> None:
        store = self._store("edits")
        for offset, edit in enumerate(edits):
            store.put(to_js({"log": name, "number": first + offset, "edit": edit}))

    def drop_edits(self, name: str, first: int, end: int) -> None:
        if first < end:
            self._store("edits").delete(window.IDBKeyRange.bound([name, first], [name, end - 1]))
        if first == 0:  # otherwise the log's edition says whether its digests still hold
            digests = window.IDBKeyRange.bound("digest:" + name, f"digest:{name} ~")
            self._store("values").delete(digests)

    async def set_aside(self, name: str, refused: list[tuple[Edit, str]]) -> None:
        before = await value_in(self.transaction, "refused:" + name) or []
        put_value(self.transaction, "refused:" + name, before + [list(pair) for pair in refused])
