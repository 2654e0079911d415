"""Keeping the screen on while a table, a pad or anything marked `data-awake` is showing."""

from __future__ import annotations

from browser import document, window

from client.platform.page import feature, find, spawn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.platform.types import BrowserObject

_locks: list[BrowserObject] = []


async def _follow_the_screen() -> None:
    is_wanted = not document.hidden and find(".table, .pad, [data-awake]") is not None
    if is_wanted and any([not lock.released for lock in _locks]):
        return
    while _locks:
        _locks.pop().release()
    if is_wanted:
        try:
            _locks.append(await window.navigator.wakeLock.request("screen"))
        except Exception:  # refused, as in power-saving mode
            pass


def stay_awake_at_tables() -> None:
    if feature(window.navigator, "wakeLock") is None:
        return
    # WebKit refuses a lock that no tap asked for, so each tap asks again.
    for event in ("visibilitychange", "click"):
        document.bind(event, lambda _: spawn(_follow_the_screen()))
    window.bind("knock-screen", lambda _: spawn(_follow_the_screen()))
    spawn(_follow_the_screen())
