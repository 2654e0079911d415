"""What a screen has worked out from a long log, kept so that it need read only what is new."""

from __future__ import annotations

from browser import window

from client.platform.storage.database import result_of, transact, value_in, write_value
from client.platform.storage.local_store import in_local_store
from engine.edits.log import Log
from engine.sync.logs import held

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from client.platform.storage.local_store import BrowserStore
    from client.platform.types import BrowserObject

_ROWS_AT_ONCE = 200


class Digest:
    """A stored `value`, which is None if there is none or edits have since been taken back."""

    def __init__(self, name: str, part: str) -> None:
        self.value: Any = None
        self._name, self._key = name, f"digest:{name} {part}"
        self._edition, self._first, self._end = -1, 0, 0

    async def read(self, local_store: BrowserStore) -> None:
        if log := await held(local_store, self._name):
            self._edition, self._end = log["edition"], log["count"]
            stored = await value_in(local_store.transaction, self._key)
            if stored and stored["reach"][0] == log["edition"]:
                self.value, self._first = stored["digest"], stored["reach"][1]

    @property
    def is_current(self) -> bool:
        return self.value is not None and self._first == self._end

    def discard(self) -> None:
        self.value, self._first = None, 0

    async def changed_keys(self, prefix: str) -> list[str]:
        """The keys written since the value was stored. No edit is parsed, so this is quick."""
        keys: set[str] = set()

        async def work(transaction: BrowserObject) -> None:
            numbers = window.IDBKeyRange.bound([self._name, first], [self._name, last])
            for row in await result_of(transaction.objectStore("edits").getAll(numbers)):
                edit = row.edit
                if edit.key.startswith(prefix) and edit.id not in edit.replaces:  # no receipt
                    keys.add(edit.key)

        for first in range(self._first, self._end, _ROWS_AT_ONCE):
            last = min(first + _ROWS_AT_ONCE, self._end) - 1
            await transact(work)
        return sorted(keys)

    async def store(self, value: object) -> None:
        if self._edition >= 0:
            await write_value(self._key, {"reach": [self._edition, self._end], "digest": value})


async def digest_of(name: str, part: str) -> Digest:
    """One of a log's digests, each of which has a `part` for its name."""
    found = Digest(name, part)
    await in_local_store(found.read)
    return found


async def read_keys(name: str, keys: list[str]) -> Log:
    """Those registers of a log, and no others."""

    async def work(local_store: BrowserStore) -> Log:
        rows = await local_store.edits_between(name, [(key, key) for key in keys])
        return Log([edit for _, edit in rows])

    return await in_local_store(work)
