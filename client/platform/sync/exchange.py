"""This browser, as the `Device` that `engine.sync` syncs."""

from __future__ import annotations

from browser import window

from client.platform.net.http import call
from client.platform.net.problems import Problem
from client.platform.page import announce, is_installed, now, spawn, to_json
from client.platform.storage.database import StorageError, may_have_room
from client.platform.storage.local_store import in_local_store
from client.platform.storage.logs import new_token, tell_of_changes, unsaved_logs
from client.platform.storage.matches import unsaved_matches
from client.platform.storage.profile import keep_profile, note_clubs
from engine.profile.registers import LOG_NAME
from engine.sync.exchange import Exchange, SyncFailed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable, Mapping
    from typing import Any

    from engine.sync.types import LocalStore
    from engine.types import T

_DEVICES = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")
_FIRST_REST, _LONGEST_REST = 4000, 120_000


class BrowserDevice:
    def __init__(self) -> None:
        kind = next((name for name in _DEVICES if name in window.navigator.userAgent), "?")
        self.label = kind + (" (app)" if is_installed() else " (web)")
        self.has_profile_news = False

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
        note_clubs(logs)
        if LOG_NAME in logs:
            self.has_profile_news = True
            spawn(_keep_profile_if_possible())
        if is_news:
            announce("arrived")


class _Shortage:
    """What sync remembers while the device cannot store what the server sends."""

    def __init__(self) -> None:
        self.request, self.reply = "", None
        self.rest = self.rests_until = 0


_shortage = _Shortage()


class _ThriftyDevice(BrowserDevice):
    """Keeps a reply that could not be stored, to try it again without fetching it again."""

    def __init__(self) -> None:
        BrowserDevice.__init__(self)
        self._latest: tuple[str, Any] = ("", None)
        self.has_used_an_old_reply = False

    async def call(self, method: str, path: str, body: Mapping[str, object] | None) -> Any:
        request = to_json([method, path, body])
        if request == _shortage.request:
            self._latest, self.has_used_an_old_reply = (request, _shortage.reply), True
            _shortage.request = ""
        else:
            self._latest = (request, await BrowserDevice.call(self, method, path, body))
        return self._latest[1]

    async def write(self, work: Callable[[LocalStore], Awaitable[T]]) -> T:
        try:
            return await in_local_store(work, True)
        except StorageError:
            _shortage.request, _shortage.reply = self._latest
            _shortage.rest = min(max(_FIRST_REST, 2 * _shortage.rest), _LONGEST_REST)
            _shortage.rests_until = now() + _shortage.rest
            raise


def try_storage_at_once() -> None:
    _shortage.rests_until = 0


async def _keep_profile_if_possible() -> None:
    try:
        await keep_profile()
    except StorageError:  # the next sync tries again
        pass


async def _exchange_with_storage(with_matches: bool) -> None:
    if now() < _shortage.rests_until and not may_have_room():
        raise StorageError
    await _keep_profile_if_possible()
    device = _ThriftyDevice()
    await Exchange(device).run(with_matches)
    if device.has_profile_news:  # whoever waits for this sync expects the settings with it
        await _keep_profile_if_possible()
    if with_matches:
        _shortage.request, _shortage.reply, _shortage.rest = "", None, 0
    if device.has_used_an_old_reply:
        await Exchange(_ThriftyDevice()).run(with_matches)
    if unsaved_logs or unsaved_matches:
        raise StorageError


async def exchange(with_matches: bool = True) -> None:
    """Runs one round of sync. Raises Problem or StorageError."""
    try:
        try:
            await _exchange_with_storage(with_matches)
        except StorageError:
            from client.platform.sync.unsaved import send_unsaved

            await send_unsaved(BrowserDevice())
            raise StorageError from None
    except SyncFailed as failure:
        raise Problem(dict(failure.reply)) from None
