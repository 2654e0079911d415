"""Keeping the screen on while a table is showing."""

from __future__ import annotations

from browser import document, window

from client.platform.page import feature, find, spawn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_locks: list[Any] = []


async def follow_the_table() -> None:
    wake_lock = feature(window.navigator, "wakeLock")
    while _locks:
        _locks.pop().release()
    if wake_lock is not None and not document.hidden and find(".table, .pad") is not None:
        try:
            _locks.append(await wake_lock.request("screen"))
        except Exception:  # refused, as in power-saving mode
            pass


def stay_awake_at_tables() -> None:
    document.bind("visibilitychange", lambda _: spawn(follow_the_table()))
    window.bind("knock-screen", lambda _: spawn(follow_the_table()))
    spawn(follow_the_table())
