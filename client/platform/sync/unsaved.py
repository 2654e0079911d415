"""Sync for a device that cannot save: what is in memory goes straight to the server."""

from __future__ import annotations

from client.platform.storage.logs import new_token, unsaved_logs, watched
from client.platform.storage.matches import unsaved_matches
from engine.sync.unsaved import UnsavedLog, UnsavedMatch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.platform.storage.logs import OpenLog
    from engine.sync.types import Device

_token = new_token()
_matches: dict[str, UnsavedMatch] = {}
_logs: list[tuple[OpenLog, UnsavedLog]] = []


async def send_unsaved(device: Device) -> None:
    """Also brings the logs on screen up to date, in memory. Raises SyncFailed or StorageError."""
    for match_id, (played, actions) in list(unsaved_matches.items()):
        if match_id not in _matches or _matches[match_id].played is not played:
            _matches[match_id] = UnsavedMatch(played, actions, _token)
        await _matches[match_id].send(device)
    logs = unsaved_logs + [
        log for log in watched if log.edition >= 0 and not log.is_gone and log not in unsaved_logs
    ]
    _logs[:] = [pair for pair in _logs if pair[0] in logs]
    known = [log for log, _ in _logs]
    _logs.extend([(log, UnsavedLog(log.name, _token)) for log in logs if log not in known])
    for log, unsaved in list(_logs):
        if log in watched or unsaved.lacks(log.unsaved()):
            log.show_unstored(await unsaved.exchange(device, log.key, log.unsaved()))
