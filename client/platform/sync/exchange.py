"""This browser, as the `Device` that `engine.sync` syncs."""

from __future__ import annotations

from browser import window

from client.platform.net.http import call
from client.platform.net.problems import Problem
from client.platform.page import announce, is_installed
from client.platform.storage.local_store import in_local_store
from client.platform.storage.logs import new_token, tell_of_changes
from engine.sync.exchange import Exchange, SyncFailed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable, Mapping
    from typing import Any

    from engine.sync.types import LocalStore
    from engine.types import T

_DEVICES = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")


class BrowserDevice:
    def __init__(self) -> None:
        kind = next((name for name in _DEVICES if name in window.navigator.userAgent), "?")
        self.label = kind + (" (app)" if is_installed() else " (web)")

    def new_id(self) -> str:
        return new_token()

    async def read(self, work: Callable[[LocalStore], Awaitable[T]]) -> T:
        return await in_local_store(work)

    async def write(self, work: Callable[[LocalStore], Awaitable[T]]) -> T:
        return await in_local_store(work, True)

    async def call(self, method: str, path: str, body: Mapping[str, object] | None) -> Any:
        try:
            return await call(method, path, None if body is None else dict(body))
        except Problem as problem:
            return {**problem.reply, "error": problem.code}

    def has_stored(self, logs: list[str], is_news: bool) -> None:
        tell_of_changes(logs)
        if is_news:
            announce("arrived")


async def exchange(with_matches: bool = True) -> None:
    """Runs one round of sync. Raises Problem or StorageError."""
    try:
        await Exchange(BrowserDevice()).run(with_matches)
    except SyncFailed as failure:
        raise Problem(dict(failure.reply)) from None
