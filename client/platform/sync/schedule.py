"""When to sync: at the start, on coming back, after a hand or an edit, and after a failure."""

from __future__ import annotations

from browser import document, window

from client.platform.chance import below
from client.platform.net.problems import Problem
from client.platform.page import announce, find, now, promise, spawn
from client.platform.storage.database import StorageError, read_value, take_in_other_tabs
from client.platform.storage.logs import watched
from client.platform.sync.exchange import exchange

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_FIRST_RETRY, _LAST_RETRY = 1500, 8000
_POLL, _TABLE_POLL, _WATCHING_POLL, _AFTER_AN_EDIT = 30_000, 8000, 2000, 150


class _Schedule:
    def __init__(self) -> None:
        self.is_started = self.is_busy = self.is_wanted_again = self.is_linked = False
        self.timer = self.last_whole = 0
        self.retry = _FIRST_RETRY
        self.problem: str | None = None
        self.waiters: list[Callable[[bool], object]] = []


_schedule = _Schedule()


def keep_in_sync() -> None:
    if _schedule.is_started:
        return
    _schedule.is_started = True
    for event in ("online", "knock-played", "knock-watching"):
        window.bind(event, lambda _: sync_soon())
    window.bind("knock-edited", lambda _: sync_soon(_AFTER_AN_EDIT))
    document.bind("visibilitychange", lambda _: sync_soon())
    sync_soon()


def sync_soon(delay: int = 0) -> None:
    keep_in_sync()
    _schedule.is_wanted_again = _schedule.is_busy
    _later(delay, lambda: spawn(_sync(True)))


async def sync_now() -> bool:
    """Starts a sync, waits for it, and returns whether everything went through."""
    if not window.knockSite.relay:
        return False
    sync_soon()
    return await promise(lambda deliver: _schedule.waiters.append(deliver))


def last_outcome() -> str | None:
    """How the latest sync ended: `synced` or an error code. None before the first."""
    return _schedule.problem or ("synced" if _schedule.last_whole else None)


def _later(delay: int, act: Callable[[], object]) -> None:
    if window.knockSite.relay:
        window.clearTimeout(_schedule.timer)
        _schedule.timer = window.setTimeout(act, delay)


def _poll() -> None:
    """Asks what other devices have done. An online table, a replay or a puzzle need not know."""
    if document.hidden or (not watched and find(".table:not([data-stored])") is not None):
        _later(_POLL, _poll)
    else:
        spawn(_sync(not watched or now() - _schedule.last_whole >= _POLL))


async def _sync(is_whole: bool) -> None:
    schedule = _schedule
    if schedule.is_busy:
        schedule.is_wanted_again = True
        return
    schedule.is_busy, schedule.is_wanted_again = True, False
    waiters, schedule.waiters = schedule.waiters, []
    before = schedule.problem
    outcome: str | None = "internal"
    try:
        await take_in_other_tabs()
        await exchange(is_whole or bool(waiters))
        outcome = None
        if is_whole:
            schedule.is_linked = len((await read_value("sync"))["account"]["devices"]) > 1
    except Problem as problem:
        outcome = problem.code
    except StorageError:
        outcome = "unsaved"
    finally:
        schedule.is_busy, schedule.problem = False, outcome
        schedule.last_whole = now() if is_whole else schedule.last_whole
        _plan_the_next()
        for deliver in waiters:
            deliver(outcome is None)
    if is_whole or outcome != before:
        announce("synced")


def _plan_the_next() -> None:
    schedule = _schedule
    wait = schedule.retry
    schedule.retry = _FIRST_RETRY if schedule.problem is None else min(2 * wait, _LAST_RETRY)
    if schedule.is_wanted_again or schedule.waiters:
        sync_soon()
    elif schedule.problem is None:
        may_fork = schedule.is_linked and find(".table[data-stored]") is not None
        _later(_WATCHING_POLL if watched else _TABLE_POLL if may_fork else _POLL, _poll)
    elif schedule.problem in ("update_needed", "server_older"):
        _later(4 * _POLL, _poll)
    else:
        sync_soon(4 * _POLL if document.hidden else wait + below(wait // 4))
