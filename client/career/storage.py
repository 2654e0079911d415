"""Reading the career from this device's matches.

The career as it stood after each page of matches is kept as a checkpoint, so a visit reads less
than a page. Storing a match drops the checkpoints that come after it.
"""

from __future__ import annotations

from browser import window

from client.platform.page import from_json, pause
from client.platform.storage.database import StorageError, put_value, result_of, transact, value_in
from client.platform.storage.logs import OpenLog
from client.platform.storage.matches import CAREER
from engine.career import DELETED, LOG_NAME
from engine.career.attempts import attempt_of, checked, order_of
from engine.career.record import Career
from engine.cast.ratings import RATINGS
from engine.online.versions import RELEASE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.platform.types import BrowserObject
    from engine.career.types import Attempt

_PAGE = 100
_END = "\uffff"
_METHOD = f"2 {RELEASE} {len(RATINGS)} {sum(RATINGS.values())}"
"""A checkpoint that was worked out in another way, or from other ratings, is not used."""


def _between(after: str, until: str) -> BrowserObject:
    return window.IDBKeyRange.bound(CAREER + after, CAREER + until)


class _Reading:
    """Each method is one transaction's work, and may be run again if that fails."""

    def __init__(self, deleted: list[Attempt]) -> None:
        self._deleted = deleted
        self.career, self._reach, self._count = Career(), "", 0
        """The career has every attempt whose order is before the reach, and that many matches."""

    def _deleted_between(self, after: str, until: str) -> list[Attempt]:
        return [each for each in self._deleted if after < order_of(each) < until]

    def _made_from(self, reach: str, count: int) -> str:
        return f"{_METHOD} {count} {len(self._deleted_between('', reach))}"

    async def resume(self, transaction: BrowserObject) -> None:
        """Takes up a late checkpoint that still has as many attempts before it."""
        index = transaction.objectStore("matches").index("shelves")
        keys = await result_of(transaction.objectStore("values").getAllKeys(_between("", _END)))
        step, at = 1, len(keys) - 1
        while at >= 0:
            stored, reach = await value_in(transaction, keys[at]), keys[at][len(CAREER) :]
            count = await result_of(index.count(_between("", reach)))
            if stored["made_from"] == self._made_from(reach, count):
                self.career, self._reach, self._count = Career(stored["career"]), reach, count
                return
            step, at = 2 * step, at - step

    async def _next_page(self, transaction: BrowserObject) -> tuple[BrowserObject, str]:
        """Some rows and their reach, which never lies between two versions of a match."""
        index = transaction.objectStore("matches").index("shelves")
        rows = await result_of(index.getAll(_between(self._reach, _END), _PAGE))
        if len(rows) < _PAGE:
            return rows, _END
        reach = from_json(rows[_PAGE - 1].json)["head"].get("started", "") + "!"
        reach = reach if reach > self._reach else _END  # only in a file written by hand
        return await result_of(index.getAll(_between(self._reach, reach))), reach

    async def read_on(self) -> bool:
        """Adds a page, and returns whether there may be another."""
        before = self._reach
        rows, reach = await transact(self._next_page)
        entries = [from_json(row.json) for row in rows]
        found = [attempt_of(entry["head"], entry["summary"]) for entry in entries]
        self.career.add([each for each in found if each] + self._deleted_between(before, reach))
        self._reach, self._count = reach, self._count + len(entries)

        async def keep(transaction: BrowserObject) -> None:
            index = transaction.objectStore("matches").index("shelves")
            stands = not before or await value_in(transaction, CAREER + before) is not None
            rows_now = await result_of(index.getAll(_between(before, reach)))
            if stands and [row.json for row in rows_now] == [row.json for row in rows]:
                made_from = self._made_from(reach, self._count)
                stored = {"made_from": made_from, "career": self.career.stored()}
                put_value(transaction, CAREER + reach, stored)

        if reach != _END:
            try:
                await transact(keep, True)
            except StorageError:  # a full device reads it all again next time
                pass
        return reach != _END


async def read_career() -> Career:
    """Raises StorageError."""
    log = OpenLog(LOG_NAME, None, [DELETED])
    await log.refresh()
    kept = [checked(edit["value"]) for edit in log.edits()]
    reading = _Reading([each for each in kept if each])
    await transact(reading.resume)
    while await reading.read_on():
        await pause()
    return reading.career
