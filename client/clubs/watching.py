"""Carrying what happens at a desk, or on a counted pad, into its club, corrections included."""

from __future__ import annotations

from browser import window

from client.platform.page import find, load_gently, spawn
from client.platform.settings import setting
from client.platform.storage.database import StorageError

_PATIENCE = 4000
_timer = 0


def watch_nights() -> None:
    """Importing this module starts the watch. This also catches up with what was missed."""
    _soon(None)


def _soon(_: object) -> None:
    """A burst of changes at the desk makes one edit in the club."""
    global _timer
    window.clearTimeout(_timer)
    _timer = window.setTimeout(lambda: spawn(_catch_up()), _PATIENCE)


async def _catch_up() -> None:
    """Reading the clubs also brings the home screen's card up to date."""
    if find(".table") is not None:  # it can wait until the hand is put down
        _soon(None)
        return
    await load_gently("client.clubs.storage")
    from client.clubs.storage import clubs_here

    try:
        if setting("counted"):
            await load_gently("client.clubs.pads")
            from client.clubs.pads import recount_pads

            await recount_pads()
        clubs = await clubs_here()
        if any([front["footing"] == "organiser" for _, front in clubs]):
            await load_gently("client.clubs.night_desks")
            from client.clubs.night_desks import record_nights

            await record_nights()
    except StorageError:  # it is tried again whenever the club is opened
        pass


def _edited(event: object) -> None:
    if setting("counted") and window.location.hash.startswith("#/pad/"):
        _soon(event)


window.addEventListener("knock-night", _soon)
window.addEventListener("knock-edited", _edited)
