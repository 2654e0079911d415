"""Keeping the `profile` log and its cache in the settings in step.

The setting `logged` is the registers as they were when the two last agreed. Whatever differs from
it was chosen here since, in any tab, and is written to the log.
"""

from __future__ import annotations

from client.platform.page import announce, pause
from client.platform.settings import change_settings, chosen_settings, setting
from client.platform.storage.logs import OpenLog
from engine.profile.registers import (
    LOG_NAME,
    PERSONAL,
    changes_between,
    readable,
    registers_of,
    settings_of,
)

_log = OpenLog(LOG_NAME)
_busy: list[bool] = []


def note_clubs(logs: list[str]) -> None:
    """Has the home screen look for clubs, if these logs that have arrived include the first."""
    if setting("clubs") is None and any([name.startswith("club:") for name in logs]):
        change_settings({"clubs": {}})


async def keep_profile() -> None:
    """Logs what was chosen here, and takes up what was chosen elsewhere. Raises StorageError."""
    while _busy:
        await pause(10)
    _busy.append(True)
    try:
        await _reconcile()
    finally:
        _busy.clear()


async def _reconcile() -> None:
    chosen = chosen_settings()
    ours = readable(registers_of(chosen))
    logged = chosen.get("logged", {}) if await _log.refresh() else {}
    if changes := changes_between(logged, ours):
        await _log.save(changes)
    theirs = readable(dict(_log.items()))
    if theirs == ours == logged:
        return
    meanwhile = readable(registers_of(chosen_settings()))
    before, after = settings_of(meanwhile), settings_of(theirs | changes_between(ours, meanwhile))
    arrived = {name: after.get(name) for name in PERSONAL if after.get(name) != before.get(name)}
    change_settings({**arrived, "logged": theirs})
    if arrived:
        announce("arrived")
