"""When to ask the server: after an edit or a hand, on news of a change, and in one slow poll."""

from __future__ import annotations

from browser import document, window

from client.platform.net.followers import Follower, followers, retry_wait
from client.platform.net.problems import Problem
from client.platform.page import announce, find, promise, spawn
from client.platform.storage.database import StorageError, read_value, take_in_other_tabs
from client.platform.storage.local_store import in_local_store
from client.platform.storage.logs import unsaved_logs, watched
from client.platform.storage.matches import unsaved_matches
from client.platform.sync.exchange import exchange
from client.platform.sync.news import News

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.sync.types import LocalStore

_POLL, _TIME_TO_CONNECT, _AFTER_AN_EDIT = 120_000, 1000, 150
_BETWEEN_SYNCS, _BETWEEN_UNWATCHED = 500, 10_000


class _Schedule:
    def __init__(self) -> None:
        self.is_busy = self.is_wanted_again = self.is_linked = self.is_awake = False
        self.sync_timer = self.poll_timer = self.failures = 0
        self.outcome: str | None = None
        self.waiters: list[Callable[[bool], object]] = []
        self.own: list[Follower] = []
        """Sync's own followers, once it has started: of the account, and of its logs."""


_schedule = _Schedule()


def keep_in_sync() -> None:
    if _schedule.own or not window.knockSite.relay:
        return
    _schedule.own = [
        Follower("account", _sync_all, _BETWEEN_SYNCS),
        Follower("logs", _sync_logs, _BETWEEN_SYNCS),
    ]
    for event in ("knock-played", "knock-watching"):
        window.bind(event, lambda _: sync_soon())
    window.bind("knock-edited", lambda _: sync_soon(_AFTER_AN_EDIT))
    for event in ("knock-screen", "knock-following", "knock-watching", "knock-synced"):
        window.bind(event, lambda _: window.setTimeout(_attend, 0))
    for event in ("online", "offline"):
        window.bind(event, _network_changed)
    document.bind("visibilitychange", _came_or_went)
    _attend()
    if not _schedule.is_awake:
        sync_soon()


def sync_soon(delay: int = 0) -> None:
    if window.knockSite.relay:
        keep_in_sync()
        _schedule.is_wanted_again, _schedule.failures = _schedule.is_busy, 0
        _sync_in(delay)


async def sync_now() -> bool:
    """Starts a sync, waits for it, and returns whether everything went through."""
    if not window.knockSite.relay:
        return False
    sync_soon()
    return await promise(lambda deliver: _schedule.waiters.append(deliver))


def last_outcome() -> str | None:
    """How the latest sync ended: `synced` or an error code. None before the first."""
    return _schedule.outcome


def _attend() -> None:
    """Listens and polls only while there is something on show that another device could change."""
    schedule = _schedule
    is_watching = bool(watched) or len(followers) > len(schedule.own)
    is_at_table = not is_watching and find(".table") is not None
    is_awake = not document.hidden and not (is_at_table and find(".table[data-stored]") is None)
    is_listening = is_awake and (schedule.is_linked or not is_at_table)
    schedule.own[1].gap = _BETWEEN_SYNCS if watched else _BETWEEN_UNWATCHED
    _news.follow([follower.topic for follower in followers] if is_listening else [])
    if is_awake != schedule.is_awake:
        schedule.is_awake = is_awake
        _poll_in(_TIME_TO_CONNECT if is_listening else 0)  # a socket that connects polls at once


def _came_or_went(_: object) -> None:
    _attend()
    if document.hidden or not _schedule.is_awake:
        sync_soon()


def _network_changed(_: object) -> None:
    """Starts afresh, since the socket may be dead without knowing it."""
    _news.close()
    _attend()
    _schedule.failures = 0
    if _schedule.is_awake:
        _poll()
    else:
        sync_soon()


def _heard(subjects: list[str]) -> None:
    for follower in followers:
        is_covered = follower.subject == "logs" and "account" in subjects  # a whole sync has both
        if follower.subject in subjects and not is_covered:
            follower.wake()


def _poll() -> None:
    """Asks about everything, in case some news was lost."""
    _heard([follower.subject for follower in followers] if _schedule.is_awake else [])
    _poll_in(_POLL)


_news = News(_heard, _poll)


def _poll_in(delay: int) -> None:
    window.clearTimeout(_schedule.poll_timer)
    if _schedule.is_awake:
        _schedule.poll_timer = window.setTimeout(_poll, delay)


def _sync_in(delay: int) -> None:
    window.clearTimeout(_schedule.sync_timer)
    _schedule.sync_timer = window.setTimeout(lambda: spawn(_sync(True)), delay)


async def _sync_all() -> bool:
    await _sync(True)
    return True  # sync has retries of its own


async def _sync_logs() -> bool:
    await _sync(False)
    return True


async def _has_unsent(local_store: LocalStore) -> bool:
    if unsaved_logs or unsaved_matches:
        return True
    return bool(await local_store.waiting_entries(1) or await local_store.unsettled_logs(1))


async def _sync(is_whole: bool) -> None:
    """Runs a round. A hidden page only does so for what it has yet to send."""
    schedule = _schedule
    if schedule.is_busy:
        schedule.is_wanted_again = True
        return
    schedule.is_busy, schedule.is_wanted_again = True, False
    waiters, schedule.waiters = schedule.waiters, []
    is_whole = is_whole or bool(waiters) or schedule.outcome != "synced"
    before = schedule.outcome
    outcome: str | None = "internal"
    try:
        await take_in_other_tabs()
        if document.hidden and not waiters and not await in_local_store(_has_unsent):
            outcome, is_whole = None, False
        else:
            await exchange(is_whole)
            outcome = "synced"
        if is_whole:
            schedule.is_linked = len((await read_value("sync"))["account"]["devices"]) > 1
    except Problem as problem:
        outcome = problem.code
    except StorageError:
        outcome = "unsaved"
    finally:
        schedule.is_busy, schedule.outcome = False, outcome or before
        _plan_the_next(outcome not in (None, "synced", "update_needed", "server_older"))
        for deliver in waiters:
            deliver(outcome == "synced")
    if is_whole or schedule.outcome != before:
        announce("synced")


def _plan_the_next(has_failed: bool) -> None:
    schedule = _schedule
    schedule.failures = schedule.failures + 1 if has_failed else 0
    if schedule.is_wanted_again or schedule.waiters:
        _sync_in(0)
    elif has_failed:
        _sync_in(_POLL if document.hidden else retry_wait(schedule.failures) or _POLL)
