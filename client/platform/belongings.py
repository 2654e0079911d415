"""Whether a device holds anything of the player's."""

from __future__ import annotations

from browser import window

from client.platform.storage.database import result_of, transact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.platform.types import BrowserObject


async def is_empty_start() -> bool:
    """Whether it has never had a match, or any log but the settings. Raises StorageError."""

    async def work(transaction: BrowserObject) -> bool:
        every = window.IDBKeyRange.lowerBound("")
        match = await result_of(transaction.objectStore("matches").getKey(every))
        names = await result_of(transaction.objectStore("logs").getAllKeys(every, 2))
        return match is None and all([name.startswith("profile:") for name in names])

    return await transact(work)
