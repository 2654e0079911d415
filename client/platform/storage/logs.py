"""Logs of edits on the device, for a screen to read, add to and watch."""

from __future__ import annotations

from browser import window

from client.platform.chance import random_id
from client.platform.net.identity import author
from client.platform.page import announce, feature, pause, spawn
from client.platform.storage.database import StorageError, read_value
from client.platform.storage.local_store import in_local_store
from engine.edits.edit import MOST_EDITS, check_edit
from engine.edits.log import Log
from engine.sync.logs import (
    add_edits,
    held,
    hold,
    is_apart,
    let_go,
    live_keys,
    share,
    shrink,
    unsent,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable, Mapping

    from client.platform.storage.local_store import BrowserStore
    from client.platform.types import BrowserObject
    from engine.edits.types import Edit
    from engine.sync.types import StoredLog

    Also = Callable[[BrowserObject], Awaitable[None]]

watched: list[OpenLog] = []
unsaved_logs: list[OpenLog] = []
"""Logs with edits that could not be stored. They try again, and sync sends the edits meanwhile."""
_SAVE_AGAIN_AFTER = 5000
_other_tabs = None
if feature(window, "BroadcastChannel") is not None:
    _other_tabs = window.BroadcastChannel.new("knock-logs")
    _other_tabs.onmessage = lambda message: _refresh_watchers(message.data.split())


def new_token() -> str:
    return random_id()[:16]


def tell_of_changes(names: list[str]) -> None:
    """Tells every open screen, in this tab and the others, that some logs have changed."""
    if names and _other_tabs is not None:
        _other_tabs.postMessage(" ".join(names))
    _refresh_watchers(names)


def _refresh_watchers(names: list[str]) -> None:
    for log in watched:
        if log.name in names:
            spawn(log.tell_if_changed())


class OpenLog(Log):
    """A log that is kept on the device. A new one is stored, with `key`, at its first save."""

    def __init__(
        self, name: str, key: str | None = None, prefixes: list[str] | None = None
    ) -> None:
        Log.__init__(self)
        self.name, self.key = name, key
        self._unsaved_key, self._made_key = key, ""
        self.live_keys = [key] if key else []
        """The keys that still let someone new in."""
        self.waiting = 0
        self.has_synced = False
        self.is_arriving = False
        """Its first pages have come from the server, and its last has not."""
        self.is_gone = False
        """It was deleted while open. A save brings it back."""
        self.refusal: str | None = None
        self.is_apart = False
        self._prefixes = prefixes
        self._unsaved: list[Edit] = []
        self.edition, self._count = -1, 0
        self._callback: Callable[[], object] | None = None

    def watch(self, callback: Callable[[], object]) -> None:
        self._callback = callback
        if self not in watched:
            watched.append(self)
        spawn(self.tell_if_changed())
        announce("watching")

    def close(self) -> None:
        if self in watched:
            watched.remove(self)

    async def save(self, changes: Mapping[str, object], also: Also | None = None) -> list[Edit]:
        """Stores new values. Raises RuleError, changing nothing, for one that no log may hold."""
        for key, value in changes.items():
            check_edit(
                {"id": "-", "clock": 0, "by": "", "key": key, "value": value, "replaces": []}
            )
        made = self.write(changes, author(), new_token)
        await self._store(made, also)
        return made

    async def merge(self, edits: list[Edit], also: Also | None = None) -> None:
        await self._store(self.add(edits), also)

    async def share(self, key: str) -> None:
        self.key = self._unsaved_key = self._made_key = key
        self.live_keys = [key]
        await self._store([], None)

    async def _store(self, edits: list[Edit], also: Also | None) -> None:
        self._unsaved = sending = self._unsaved + edits
        self.waiting += len(edits)
        key = self._unsaved_key

        async def work(local_store: BrowserStore) -> None:
            is_there = await held(local_store, self.name) is not None
            log = await hold(local_store, self.name, key if is_there else self.key, new_token())
            if key is not None and key == self._made_key:
                await share(local_store, log, key)
            await add_edits(local_store, log, sending if is_there else self.edits())
            if also is not None:
                await also(local_store.transaction)

        try:
            await in_local_store(work, True)
        except StorageError:
            if sending and self not in unsaved_logs:
                unsaved_logs.append(self)
                spawn(self._save_when_there_is_room(also))
            if edits:
                announce("edited")
            raise
        if self._unsaved_key == key:
            self._unsaved_key = None
        stored = {edit["id"] for edit in sending}
        self._unsaved = [edit for edit in self._unsaved if edit["id"] not in stored]
        if self in unsaved_logs and not self._unsaved:
            unsaved_logs.remove(self)
        tell_of_changes([self.name])
        announce("edited")

    async def _save_when_there_is_room(self, also: Also | None) -> None:
        await pause(_SAVE_AGAIN_AFTER)
        while self in unsaved_logs:
            try:
                await self._store([], also)
            except StorageError:
                await pause(_SAVE_AGAIN_AFTER)

    def unsaved(self) -> list[Edit]:
        return self._unsaved

    def show_unstored(self, edits: list[Edit]) -> None:
        """Takes in edits from the server for which the device has no room."""
        wanted = tuple(self._prefixes if self._prefixes is not None else [""])
        is_news = self.add([edit for edit in edits if edit["key"].startswith(wanted)])
        if is_news and self in watched and self._callback is not None:
            self._callback()

    async def refresh(self) -> bool:
        """Reads what is new. Returns whether the log is on this device."""

        async def work(local_store: BrowserStore) -> bool:
            log = await held(local_store, self.name)
            if log is None:
                self.is_gone = self.edition >= 0
                return False
            await self._read(local_store, log)
            return True

        return await in_local_store(work)

    async def _read(self, local_store: BrowserStore, log: StoredLog) -> None:
        is_anew = log["edition"] != self.edition
        first = 0 if is_anew else self._count
        if self._prefixes is not None and is_anew:
            ranges = [(prefix, prefix + "\uffff") for prefix in self._prefixes]
            rows = await local_store.edits_between(self.name, ranges)
        else:
            rows = await local_store.edits_from(self.name, first, 2 * MOST_EDITS)
        wanted = tuple(self._prefixes if self._prefixes is not None else [""])
        if is_anew and self.edition >= 0:
            Log.__init__(self, self._unsaved)
        self.add([edit for _, edit in rows if edit["key"].startswith(wanted)])
        self.clock = max(self.clock, log["clock"])
        self.edition, self._count = log["edition"], log["count"]
        if self._unsaved_key is None:
            self.live_keys = live_keys(log)
            if self.key not in self.live_keys:
                self.key = log["keys"][0] if log["keys"] else None
        self.is_apart = is_apart(log)
        self.is_arriving = bool(log["cursor"]) and not log["has_synced"]
        self.waiting = unsent(log) + len(self._unsaved)
        self.has_synced, self.refusal, self.is_gone = (
            log["has_synced"],
            log["refusal"],
            False,
        )

    def _state(self) -> list[object]:
        sync = [self.waiting, self.has_synced, self.refusal, self.is_gone, self.key, self.is_apart]
        return [len(self), self.edition, self._count, *sync]

    async def tell_if_changed(self) -> None:
        before = self._state()
        try:
            await self.refresh()
        except StorageError:  # the next notice reads it all the same
            return
        if self._state() != before and self in watched and self._callback is not None:
            self._callback()


async def open_log(
    name: str, create: bool = False, key: str | None = None, prefixes: list[str] | None = None
) -> OpenLog | None:
    """Opens a log, or gives None if it is not here. A key shares it with all who have that key."""
    log = OpenLog(name, key, prefixes)
    is_there = await log.refresh()
    if not is_there and not create:
        return None
    if key is not None or not is_there:
        await log.merge([])
        await log.refresh()
    return log


async def log_names(kind: str) -> list[str]:
    async def work(local_store: BrowserStore) -> list[StoredLog]:
        return await local_store.logs_of(kind)

    found = await in_local_store(work)
    return [log["name"] for log in found if log["holds"]["live"]]


async def forget_log(name: str) -> None:
    """Deletes a log from this device and those linked to it now. Others who hold it keep it."""

    async def work(local_store: BrowserStore) -> None:
        await let_go(local_store, name)

    unsaved_logs[:] = [log for log in unsaved_logs if log.name != name]
    await in_local_store(work, True)
    tell_of_changes([name])
    announce("edited")


async def blank_history(name: str, key: str, value: object) -> None:
    """Overwrites every value that a key has had here, as for a name that must be forgotten."""

    async def work(local_store: BrowserStore) -> bool:
        log = await held(local_store, name)
        rows = await local_store.edits_between(name, [(key, key)])
        rows = [(number, edit) for number, edit in rows if edit["value"] != value]
        if log is None or not rows:
            return False
        for number, edit in rows:
            local_store.put_edits(name, number, [{**edit, "value": value}])
        local_store.drop_edits(name, 0, 0)
        local_store.put_log({**log, "edition": log["edition"] + 1})
        return True

    if await in_local_store(work, True):
        tell_of_changes([name])


async def shrink_unsent(name: str, keys: list[str]) -> None:
    """Drops some keys' spent edits from a log that has never had a server to do that."""

    async def is_unsent(local_store: BrowserStore) -> bool:
        log = await held(local_store, name)
        return log is not None and not log["accepted"]

    async def work(local_store: BrowserStore) -> None:
        if log := await held(local_store, name):
            await shrink(local_store, log, [key])
            local_store.put_log(log)

    is_due = await in_local_store(is_unsent) if keys else False
    if is_due:
        for key in keys:  # noqa: B007
            await in_local_store(work, True)


async def refused_edits(name: str) -> list[tuple[Edit, str]]:
    """The edits that the server would not take, each with its error code."""
    found = await read_value("refused:" + name) or []
    return [(edit, code) for edit, code in found]
