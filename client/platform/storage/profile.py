"""Keeping the `profile` log and its cache in the settings in step.

The setting `logged` is the registers as they were when the two last agreed. Whatever differs from
it was chosen here since, in any tab, and is written to the log.
"""

from __future__ import annotations

from browser import document, window

from client.platform.language import current_language
from client.platform.page import announce, from_js, pause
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
_has_new_club: list[bool] = []


def note_clubs(logs: list[str]) -> None:
    """Announces `clubs` as this sync ends, if these logs that it has brought include a new one."""
    known = setting("clubs") or {}
    if any([name.startswith("club:") and name[5:] not in known for name in logs]):
        change_settings({"clubs": known})
        if not _has_new_club:
            _has_new_club.append(True)
            window.addEventListener("knock-synced", _announce_clubs, {"once": True})


def _announce_clubs(_: object) -> None:
    _has_new_club.clear()
    announce("clubs")


def _reload_between_games(_: object) -> None:
    """Takes up a language that has arrived, as History or a place in the bar is opened."""
    is_a_place = document.documentElement.classList.contains("has-bar")
    if is_a_place or window.location.hash == "#/history":
        window.location.reload()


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
    language = arrived.get("language")
    if language != current_language() and language in from_js(window.knockSite.languages):
        window.bind("knock-screen", _reload_between_games)
    if arrived:
        announce("arrived")
