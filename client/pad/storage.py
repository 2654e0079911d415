"""A pad on this device: its log of edits, and the sheet that they make."""

from __future__ import annotations

from client.pad.labels import side_names
from client.platform.chance import random_id
from client.platform.net.identity import author
from client.platform.page import timestamp
from client.platform.storage.database import StorageError, put_value
from client.platform.storage.logs import OpenLog, open_log, unsaved_logs
from engine.pad.changes import name_all, new_pad
from engine.pad.my_seat import NO_SEAT
from engine.pad.sheet import Sheet
from engine.sync.pads import MY_SEATS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.platform.types import BrowserObject
    from engine.pad.types import Changes
    from engine.play.rules import Rules

# Pads that this device has failed to store last until the app is closed.
_unsaved: dict[str, Pad] = {}


class Pad:
    def __init__(self, pad_id: str, log: OpenLog) -> None:
        self.id, self.log = pad_id, log
        self._sheet: Sheet | None = None
        self._state = (0, 0)

    def sheet(self) -> Sheet:
        """The pad as it stands. Raises RuleError until its game has arrived."""
        state = (self.log.edition, len(self.log))
        if self._sheet is None or self._state != state:
            self._sheet, self._state = Sheet(self.id, self.log, self._sheet), state
        return self._sheet

    def names(self) -> list[str]:
        sheet = self.sheet()
        return side_names(sheet.rules, sheet.players, sheet.side_names)

    def is_saved(self) -> bool:
        return not self.log.unsaved()

    def is_kept_here(self) -> bool:
        """Whether this phone writes the score, and does not just follow it."""
        return self.sheet().scorer in ("", author())

    async def save(self, changes: Changes) -> None:
        try:
            await self.log.save(changes, self._note_as_latest)
            _unsaved.pop(self.id, None)
        except StorageError:
            _unsaved[self.id] = self

    async def _note_as_latest(self, transaction: BrowserObject) -> None:
        if self.sheet().lines:
            put_value(transaction, "pad", self.id)


async def take_seat(pad_id: str, seat: int) -> None:
    """Notes my seat at a pad. If there is no room, the log tries again by itself."""
    log = OpenLog(MY_SEATS, None, [pad_id])
    try:
        await log.refresh()
        if log.value(pad_id) != seat:
            await log.save({pad_id: seat})
    except StorageError:
        pass


async def start_next_pad(last: Pad, seat: int) -> str:
    """Starts a pad with the same names and rules, and shows the last one's followers the way."""
    sheet = last.sheet()
    names = name_all(sheet.players, sheet.side_names)
    if not last.log.key:
        return await start_pad(sheet.rules, names, seat)
    key = random_id()
    pad_id = await start_pad(sheet.rules, {**names, "scorer": author()}, seat, key)
    await last.save({"next": f"{pad_id}/follow/{key}"})
    return pad_id


async def start_pad(rules: Rules, more: Changes, seat: int, key: str | None = None) -> str:
    """Starts a pad at which `seat` is mine, and returns its id."""
    pad_id = random_id()
    if seat != NO_SEAT:
        await take_seat(pad_id, seat)
    await Pad(pad_id, OpenLog("pad:" + pad_id, key)).save({**new_pad(rules, timestamp()), **more})
    return pad_id


async def open_pad(pad_id: str, key: str | None = None) -> Pad | None:
    """Opens a pad. With a key it joins a shared one, whose edits may not be here yet.

    Raises StorageError.
    """
    if pad_id in _unsaved and _unsaved[pad_id].log in unsaved_logs:
        return _unsaved[pad_id]
    log = await open_log("pad:" + pad_id, key is not None, key)
    return Pad(pad_id, log) if log else None
