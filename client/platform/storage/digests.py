"""What a screen has worked out from a long log, kept so that it need read only what is new."""

from __future__ import annotations

from client.platform.storage.database import value_in, write_value
from client.platform.storage.local_store import in_local_store
from engine.edits.edit import MOST_EDITS
from engine.edits.log import Log
from engine.sync.logs import held

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from client.platform.storage.local_store import BrowserStore


class CatchUp:
    """What is new in a log since its `digest`: the keys touched, `before` and `after`."""

    def __init__(self, name: str) -> None:
        self.digest: Any = None
        self.before, self.after = Log(), Log()
        self._name = name
        self._reach = [-1, 0]

    async def read(self, local_store: BrowserStore) -> None:
        name, first = self._name, 0
        log = await held(local_store, name)
        if log is None:
            return
        self._reach = [log["edition"], log["count"]]
        stored = await value_in(local_store.transaction, "digest:" + name)
        if stored and stored["reach"][0] == log["edition"]:
            self.digest, first = stored["digest"], stored["reach"][1]
        if first == log["count"]:
            return
        rows = await local_store.edits_from(name, first, 2 * MOST_EDITS)
        if first:
            keys = sorted({edit["key"] for _, edit in rows})
            rows = await local_store.edits_between(name, [(key, key) for key in keys])
        self.before = Log([edit for number, edit in rows if number < first])
        self.after = Log([edit for _, edit in rows])

    async def store(self, digest: object) -> None:
        await write_value("digest:" + self._name, {"reach": self._reach, "digest": digest})


async def catch_up(name: str) -> CatchUp:
    found = CatchUp(name)
    await in_local_store(found.read)
    return found
