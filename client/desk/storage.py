"""Events on this device. Each is a log, shared by everyone who has its desk's key."""

from __future__ import annotations

from client.desk.home_cards import forget_night, note_night
from client.platform.chance import below
from client.platform.net.identity import author
from client.platform.page import now
from client.platform.settings import setting
from client.platform.storage.database import StorageError
from client.platform.storage.local_store import in_local_store
from client.platform.storage.logs import OpenLog, forget_log, open_log
from engine.codes import new_code
from engine.edits.log import Log
from engine.errors import RuleError
from engine.tournament.imports import KEY_LENGTH, edits_in_file, log_of_key
from engine.tournament.ledger import is_over
from engine.tournament.officials import signature
from engine.tournament.replay import Replay
from engine.tournament.rounds import give_tokens

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable

    from client.platform.storage.local_store import BrowserStore
    from engine.edits.types import Edit
    from engine.tournament.types import Event, Registers

_unsaved: dict[str, OpenLog] = {}
"""Logs that the device could not store, which last until the app closes."""


class OpenDesk:
    def __init__(self, desk_id: str, log: OpenLog) -> None:
        self.id, self.log = desk_id, log
        self.address = "desk/" + desk_id
        self.replay = Replay(log)
        self.event["id"] = desk_id

    @property
    def event(self) -> Event:
        return self.replay.event

    @property
    def key(self) -> str:
        key = self.log.value("key")
        return key if isinstance(key, str) else ""

    async def live_key(self) -> str:
        """Returns a key to let another official in with. A removal ends the earlier ones."""
        if self.log.is_apart:
            return self.key
        for edit in self.log.history("key")[::-1]:
            key = edit["value"]
            if isinstance(key, str) and log_of_key(key)[1] in self.log.live_keys:
                return key
        new_key = new_code(below, KEY_LENGTH)
        await self.keep(self.log.share(log_of_key(new_key)[1]))
        await self.write({"key": new_key})
        return new_key

    @property
    def is_saved(self) -> bool:
        return not self.log.unsaved()

    def reread(self) -> None:
        self.replay = Replay(self.log)
        self.event["id"] = self.id

    def tell_others(self) -> None:
        """Tells the home screen of a change."""
        if self.event.get("deleted"):
            forget_night(self.address)
        else:
            note_night(self.address, self.event, is_over(self.event))

    async def change(self, change: Callable[[Event], object]) -> None:
        """Changes the event and stores that. After a RuleError, nothing has changed."""
        if self.event["revision"] != len(self.log):
            self.reread()
        try:
            changes = self.replay.changes(change)
        except RuleError:
            self.reread()
            raise
        await self.write(changes)

    async def write(self, changes: Registers) -> None:
        await self.keep(self.log.save(changes))

    async def keep(self, saving: Awaitable[object]) -> None:
        try:
            await saving
        except StorageError:
            _unsaved[self.id] = self.log
        else:
            _unsaved.pop(self.id, None)
        self.reread()
        self.tell_others()


async def open_desk(desk_id: str) -> OpenDesk | None:
    """Opens a desk, if this device has it. Raises StorageError."""
    log = _unsaved.get(desk_id)
    if log is None and desk_id.isalnum():
        log = await open_log("desk:" + desk_id)
    return None if log is None else OpenDesk(desk_id, log)


async def desk_for(key: str | None, desk_id: str = "") -> OpenDesk:
    """The one desk that a key stands for, however often it is opened. None makes a new one.

    A desk's id follows from its first key, so a later key must come with the id.
    """
    key = key or new_code(below, KEY_LENGTH)
    usual_id, log_key = log_of_key(key)
    if not (len(desk_id) == len(usual_id) and desk_id.isascii() and desk_id.isalnum()):
        desk_id = usual_id
    try:
        log = _unsaved.get(desk_id) or await open_log("desk:" + desk_id, True, log_key)
    except StorageError:
        log = OpenLog("desk:" + desk_id, log_key)
    assert log is not None
    desk = OpenDesk(desk_id, log)
    if not desk.key:
        await desk.write({"key": key, **signature(author(), setting("name") or "", now())})
    return desk


async def take_in(
    event: object, key: str | None, code: str, edits: object, desk_id: str = ""
) -> OpenDesk:
    """Merges a whole event into the desk that has its key. Raises RuleError before it stores."""
    found = edits_in_file(Log(), event, edits)
    desk = await desk_for(key, desk_id)
    if not edits and desk.log.value("about/game") is not None:
        found = edits_in_file(desk.log, event, edits)
    if code and "code" not in desk.event:  # first, or a server that lost it would give a new one
        await desk.write({"about/code": code})
    await desk.keep(desk.log.merge(found))
    if not began(desk):
        await desk.write({"began": now()})
    await desk.change(lambda event: give_tokens(event, below))
    return desk


async def desk_ids() -> list[str]:
    """The desks on this device, newest first. An organiser has hundreds. Raises StorageError."""
    found = {desk_id: _began(log.history("began")) for desk_id, log in _unsaved.items()}

    async def work(local_store: BrowserStore) -> None:
        for log in await local_store.logs_of("desk"):
            if log["holds"]["live"] and log["name"][5:] not in _unsaved:
                rows = await local_store.edits_between(log["name"], [("began", "began")])
                found[log["name"][5:]] = _began([edit for _, edit in rows])

    try:
        await in_local_store(work)
    except StorageError:
        if not _unsaved:
            raise
    return sorted(found, key=lambda desk_id: -found[desk_id])


async def open_desks(ids: list[str], prefixes: list[str] | None) -> list[OpenDesk]:
    """Opens some desks, each with only those keys. Raises StorageError."""
    desks = []
    for desk_id in ids:
        log = _unsaved.get(desk_id) or await open_log("desk:" + desk_id, False, None, prefixes)
        if log is not None:
            desks.append(OpenDesk(desk_id, log))
    return desks


def began(desk: OpenDesk) -> int:
    return _began(desk.log.history("began"))


def _began(edits: list[Edit]) -> int:
    moments = [edit["value"] for edit in edits]
    return min([each for each in moments if isinstance(each, int)] or [0])


async def delete_desk(desk: OpenDesk, for_everyone: bool) -> None:
    """Deletes a desk. The room loses it if that is `for_everyone`, or if nobody else holds it."""
    if for_everyone:
        await desk.write({"about/deleted": True})
    _unsaved.pop(desk.id, None)
    forget_night(desk.address)
    await forget_log("desk:" + desk.id)
