"""Linking and unlinking devices, and sharing a match. Each raises Problem or StorageError."""

from __future__ import annotations

import engine.sync.devices as devices
from client.platform.net.problems import Problem
from client.platform.storage.matches import prefer_linked_match
from client.platform.sync.exchange import BrowserDevice
from client.platform.sync.schedule import sync_now, sync_soon
from engine.codes import tidy_code
from engine.sync.exchange import SyncFailed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable

    from engine.types import T


async def _asking(request: Awaitable[T]) -> T:
    try:
        return await request
    except SyncFailed as failure:
        raise Problem(dict(failure.reply)) from None
    finally:
        sync_soon()


async def link_code(is_move: bool = False) -> tuple[str, int]:
    """A code, and for how many seconds it works. Everything here is on the server by then."""
    return await _asking(devices.link_code(BrowserDevice(), is_move))


async def claim_code(code: str) -> bool:
    """Takes a link code or a recovery phrase. Returns whether the history has all arrived."""
    await _asking(devices.claim(BrowserDevice(), tidy_code(code)))
    has_all = await sync_now()
    if has_all:
        await prefer_linked_match()
    return has_all


async def rename_device(other: str, name: str) -> None:
    await _asking(devices.rename_device(BrowserDevice(), other, name))


async def remove_device(other: str) -> None:
    await _asking(devices.remove_device(BrowserDevice(), other))


async def recovery_phrase() -> str:
    return await _asking(devices.recovery_phrase(BrowserDevice()))


async def set_sharing(match_id: str, shared: bool) -> None:
    await _asking(devices.set_sharing(BrowserDevice(), match_id, shared))
