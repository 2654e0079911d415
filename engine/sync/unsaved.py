"""Sending the server what a device cannot save, so that closing the app does not lose it.

Nothing is stored, so the usual sync goes over the same ground once there is room. Every message
is one that may arrive twice.
"""

from __future__ import annotations

from engine.sync.exchange import SyncFailed
from engine.sync.logs import unheld
from engine.sync.token_sets import fresh

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.edits.types import Edit
    from engine.sync.types import Device, LocalStore, Played, StoredLog, Upload

_PAGE_EDITS = 50
_MOST_PAGES = 20


async def _post(device: Device, path: str, message: dict[str, object]) -> Any:
    async def link_epoch(local_store: LocalStore) -> int:
        return (await local_store.memory()).get("stint", 0)

    reply = await device.call("POST", path, {**message, "stint": await device.read(link_epoch)})
    if "error" in reply:
        raise SyncFailed(reply)
    if reply.get("reset"):  # starting over needs storage
        raise SyncFailed({"error": "unsaved"})
    return reply


async def continued(local_store: LocalStore, played: Played, actions: list[str]) -> str:
    """A match's stored actions and then these. Empty if it has moved on in another way."""
    stored = await local_store.entry(played["id"])
    found = (stored["position"], stored.get("edition", 0)) if stored else (0, 0)
    if found != (played["position"] - len(actions), played.get("edition", 0)):
        return ""
    text = await local_store.actions_text(played["id"])
    return "\n".join([text, *actions] if text else actions)


class UnsavedMatch:
    """A match whose latest `actions` could not be stored."""

    def __init__(self, played: Played, actions: list[str], token: str) -> None:
        self.played, self._actions, self._token = played, actions, token
        self._is_sent = False

    async def send(self, device: Device) -> None:
        played = self.played

        async def gather(local_store: LocalStore) -> Upload:
            stored = await local_store.entry(played["id"])
            return {
                "head": played["head"],
                "log": await continued(local_store, played, self._actions),
                "holds": (stored.get("holds") if stored else None) or fresh(self._token),
            }

        if not self._is_sent and (upload := await device.read(gather))["log"]:
            await _post(device, "matches", {"matches": [upload]})
            self._is_sent = True


class UnsavedLog:
    """How far a log that is open in memory has been exchanged with the server."""

    def __init__(self, name: str, token: str) -> None:
        self._name, self._token = name, token
        self._cursor: str | None = None
        self._sent: dict[str, bool] = {}

    def lacks(self, edits: list[Edit]) -> list[Edit]:
        """Those of some edits that have not been sent."""
        return [edit for edit in edits if "#" + edit["id"] not in self._sent]

    async def exchange(self, device: Device, key: str | None, edits: list[Edit]) -> list[Edit]:
        """Sends the edits that it has not yet sent, and returns those that the device lacks."""

        async def read(local_store: LocalStore) -> StoredLog:
            return await local_store.stored_log(self._name) or unheld(self._name)

        log = await device.read(read)
        keys = log["keys"] + ([key] if key and key not in log["keys"] else [])
        holds = log["holds"] if log["holds"]["live"] else fresh(self._token)
        waiting = self.lacks(edits)
        cursor = log["cursor"] if self._cursor is None else self._cursor
        arrived: list[Edit] = []
        for _ in range(_MOST_PAGES):
            page = waiting[:_PAGE_EDITS]
            offer = {"name": self._name, "keys": keys, "holds": holds, "cursor": cursor}
            answer = (await _post(device, "logs", {"logs": [{**offer, "edits": page}]}))["logs"][0]
            if answer.get("reset"):
                cursor, waiting = "", edits
                continue
            if "cursor" not in answer:
                break
            self._sent.update({"#" + edit["id"]: True for edit in page})
            cursor, waiting = answer["cursor"], waiting[len(page) :]
            arrived += answer["edits"]
            if not waiting and not answer["more"]:
                break
        self._cursor = cursor
        return arrived
