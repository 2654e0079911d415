"""When to sync: at the start, on coming back, after a hand, and again after a failure."""

from __future__ import annotations

from browser import document, window

from client.platform.chance import below
from client.platform.net.problems import Problem
from client.platform.page import announce, find, spawn
from client.platform.storage.database import StorageError
from client.platform.sync.exchange import exchange

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FIRST_RETRY, _LAST_RETRY, _POLL = 1500, 120_000, 30_000
_state: dict[str, Any] = {"busy": False, "again": False, "timer": 0, "retry": _FIRST_RETRY}


def keep_in_sync() -> None:
    for event in ("online", "knock-played"):
        window.bind(event, lambda _: sync_soon())
    document.bind("visibilitychange", lambda _: sync_soon())
    sync_soon()


def sync_soon(delay: int = 0) -> None:
    if window.knockSite.relay:
        window.clearTimeout(_state["timer"])
        _state["timer"] = window.setTimeout(lambda: spawn(_sync()), delay)


def _poll() -> None:
    """For what other devices have played. A table has better things to do."""
    if document.hidden or find(".table") is not None:
        _state["timer"] = window.setTimeout(_poll, _POLL)
    else:
        sync_soon()


async def _sync() -> None:
    if _state["busy"]:
        _state["again"] = True
        return
    _state.update({"busy": True, "again": False})
    try:
        await exchange()
    except (Problem, StorageError):
        wait = _state["retry"]
        _state["retry"] = min(2 * wait, _LAST_RETRY)
        sync_soon(wait + below(wait // 4))
    else:
        _state.update({"retry": _FIRST_RETRY, "timer": window.setTimeout(_poll, _POLL)})
    finally:
        _state["busy"] = False
    announce("synced")
    if _state["again"]:
        sync_soon()
