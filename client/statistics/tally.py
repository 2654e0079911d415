"""The totals of a whole history, kept on the device so that a visit counts only what has changed.

Storing a match marks it as uncounted. Each match is also kept as it was when it was counted, so
that just that much can be taken away again.
"""

from __future__ import annotations

from browser import window

from client.platform.dates import local_day
from client.platform.page import from_json
from client.platform.storage.database import StorageError, put_value, result_of, value_in
from client.platform.storage.history_index import each_batch
from client.platform.storage.local_store import in_local_store
from client.platform.storage.matches import UNCOUNTED
from client.statistics.totals import Totals, opposition, shared_hands
from engine.games import GAMES
from engine.online.versions import RELEASE
from engine.records.release import can_read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from client.platform.storage.local_store import BrowserStore
    from client.platform.types import BrowserObject
    from client.statistics.totals import Opposition
    from engine.sync.types import StoredMatch, Tombstone
    from engine.types import Json

_TALLY, _COUNTED = "tally", "counted:"
_METHOD = f"1 {RELEASE} {len(GAMES)}"
"""A tally that was counted in another way, or by an app that knew other games, is made again."""
_BATCH = 100
_FEW = 200
"""After a deletion, this few are counted afresh, as their charts may now go by shorter periods."""


class Tally:
    def __init__(self, stored: Json | None = None) -> None:
        stored = stored or {}
        self.totals: dict[Opposition, Totals] = {
            "bots": Totals(stored.get("bots")),
            "people": Totals(stored.get("people")),
        }
        self.matches: int = stored.get("matches", 0)
        self.walked_to: str | None = stored.get("walked_to", "")
        """The last id of the first walk through every match, or None once that is over."""
        self.forks: dict[str, list[str]] = dict(stored.get("forks", []))
        self.roots_touched: list[str] = []

    def stored(self) -> Json:
        return {
            "method": _METHOD,
            "matches": self.matches,
            "walked_to": self.walked_to,
            "forks": [[root, ids] for root, ids in self.forks.items() if ids],
            **{against: totals.stored() for against, totals in self.totals.items()},
        }

    def count(self, entry: StoredMatch, day: str, times: int) -> None:
        head, match_id = entry["head"], entry["id"]
        self.matches += times
        if against := opposition(head):
            self.totals[against].add(head, entry["summary"], day, times)
        root = head.get("forked_from")
        if isinstance(root, str) and root != match_id:
            others = [each for each in self.forks.get(root, []) if each != match_id]
            self.forks[root] = others + [match_id] * times
            self.roots_touched.append(root)
        if match_id in self.forks:
            self.roots_touched.append(match_id)

    def count_shared(self, shared: list[Any], times: int) -> None:
        for against, head, summary, day in shared:
            self.totals[against].add_hands(head, summary, day, -times)

    async def shared_in(self, local_store: BrowserStore, root: str) -> list[Any]:
        """The hands that the versions of a match have in common, which must count only once."""
        from engine.sync.matches import copy_of, is_live

        versions, shared = [], []
        for match_id in [root, *sorted(self.forks[root])]:
            entry = await local_store.entry(match_id)
            if is_live(entry) and can_read(entry["head"]):
                versions.append(await copy_of(local_store, entry))
        for against in self.totals:
            if counted := [each for each in versions if opposition(each["head"]) == against]:
                day = _day_of(counted[0])
                shared += [[against, *each, day] for each in shared_hands(counted)]
        return shared


def _day_of(match: Any) -> str:
    return local_day(match["head"].get("started", ""))


def _starting(prefix: str) -> BrowserObject:
    return window.IDBKeyRange.bound(prefix, prefix + "\uffff")


async def _count_some(local_store: BrowserStore) -> tuple[Tally, bool]:
    """Brings the stored tally a batch nearer to the matches. Returns whether more is to do."""
    transaction = local_store.transaction
    values, matches = transaction.objectStore("values"), transaction.objectStore("matches")
    stored = await value_in(transaction, _TALLY)
    if stored is None or stored["method"] != _METHOD:
        stored = None
        values.delete(_starting(_COUNTED))
    tally = Tally(stored)
    if tally.walked_to is None:
        marks = await result_of(values.getAllKeys(_starting(UNCOUNTED), _BATCH))
        ids = [mark[len(UNCOUNTED) :] for mark in marks]
        if not ids:
            return tally, False
        has_more = len(ids) == _BATCH
    else:
        after = window.IDBKeyRange.lowerBound(tally.walked_to, True)
        ids = list(await result_of(matches.getAllKeys(after, _BATCH)))
        tally.walked_to, has_more = ids[-1] if len(ids) == _BATCH else None, True
    asked = [values.get(_COUNTED + each) for each in ids] + [matches.get(each) for each in ids]
    found, before = await local_store.results(asked), tally.matches
    for match_id, counted, row in zip(ids, found, found[len(ids) :]):
        if counted is not None:
            day, _, text = counted.partition("\n")
            tally.count(from_json(text), day, -1)
        if row is not None and "head" in (entry := from_json(row.json)):
            day = _day_of(entry)
            tally.count(entry, day, 1)
            values.put(day + "\n" + row.json, _COUNTED + match_id)
        elif counted is not None:
            values.delete(_COUNTED + match_id)
    if ids:
        values.delete(window.IDBKeyRange.bound(UNCOUNTED + ids[0], UNCOUNTED + ids[-1]))
    for root in sorted(set(tally.roots_touched)):
        key, shared = f"{_COUNTED}shared by {root}", await tally.shared_in(local_store, root)
        tally.count_shared(await value_in(transaction, key) or [], -1)
        tally.count_shared(shared, 1)
        put_value(transaction, key, shared or None)
    is_afresh = tally.matches < min(before, _FEW)
    put_value(transaction, _TALLY, None if is_afresh else tally.stored())
    return tally, has_more or is_afresh


async def _count_without_storing(progress: Callable[[int], None]) -> Tally:
    tally = Tally()

    async def use(_: object, entries: list[StoredMatch | Tombstone]) -> None:
        for entry in entries:
            if "head" in entry:
                tally.count(entry, _day_of(entry), 1)
        progress(tally.matches)

    async def count_shared(local_store: BrowserStore) -> None:
        for root in tally.forks:
            tally.count_shared(await tally.shared_in(local_store, root), 1)

    await each_batch(use)
    await in_local_store(count_shared)
    return tally


async def count_everything(progress: Callable[[int], None]) -> dict[Opposition, Totals]:
    """Counts what is new. `progress` is told how many are counted. Raises StorageError."""
    try:
        while True:
            tally, has_more = await in_local_store(_count_some, True)
            if not has_more:
                return tally.totals
            progress(tally.matches)
    except StorageError:  # it may only be full
        return (await _count_without_storing(progress)).totals


async def drop_if_wrong() -> bool:
    """Drops a tally that has missed a match which came in unmarked. Returns whether it did."""

    async def work(local_store: BrowserStore) -> bool:
        transaction = local_store.transaction
        marks = transaction.objectStore("values").getKey(_starting(UNCOUNTED))
        matches = transaction.objectStore("matches").index("partner").count()
        mark, count = await local_store.results([marks, matches])
        stored = await value_in(transaction, _TALLY)
        is_settled = mark is None and stored is not None and stored["walked_to"] is None
        if is_wrong := is_settled and stored["matches"] != count:
            put_value(transaction, _TALLY, None)
        return is_wrong

    try:
        return await in_local_store(work, True)
    except StorageError:
        return False
