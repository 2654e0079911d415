"""Work that no message asks for: deadlines, watching other processes, expiry and health."""

import logging
import sqlite3
import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import gevent
from gevent.pool import Pool

from server.limits import Limits
from server.refusal import Refusal
from server.relay import processes
from server.relay.keepers import Keepers
from server.relay.news import News
from server.relay.venue import Venue
from server.store import grants, tables
from server.store.connection import Database
from server.store.push import expire_subscriptions
from server.sync.cursors import prune_changes
from server.sync.matches import keep_online_records

if TYPE_CHECKING:
    from server.relay.change_channel import ChangeChannel

_log = logging.getLogger(__name__)
_DEADLINES_EVERY = 0.5
_VERSIONS_EVERY = 0.25
_EXPIRY_EVERY = 3600.0
_DEADLINES_AT_ONCE = 20


class Upkeep:
    def __init__(self, venue: Venue, keepers: Keepers, limits: Limits, news: News) -> None:
        self._venue, self._keepers, self._limits, self._news = venue, keepers, limits, news
        self._channel: ChangeChannel | None = None
        self._written = self._compared = 0.0
        self._running: set[str] = set()
        self._loops = [
            _repeat(venue.clock.now, _DEADLINES_EVERY),
            _repeat(self._meet_deadlines, _DEADLINES_EVERY),
            _repeat(venue.people.open_standing_tables, _DEADLINES_EVERY),
            _repeat(self._expire, _EXPIRY_EVERY),
        ]
        gevent.spawn(self._review, partial(tables.tables_changed_after, moment=time.time()))
        if venue.settings.redis:
            from server.relay import (
                change_channel,  # Redis is slow to import, and most sites lack it
            )

            self._beat()
            self._channel = change_channel.ChangeChannel(
                venue.settings.redis, venue.process, self._hear
            )
            venue.ring = self._channel.publish
            self._loops += [
                _repeat(self._notice_the_dead, processes.HEARTBEAT),
                _repeat(self._notice_changes, _VERSIONS_EVERY),
            ]

    def stop(self) -> None:
        gevent.killall(self._loops)
        if self._channel:
            self._channel.stop()

    def review_tables(self) -> None:
        """Has every table whose time is running allow for a jump of the clock."""
        self._review(lambda db: [*self._keepers.by_code, *tables.tables_with_deadlines(db)])

    def _review(self, codes: Callable[[Database], list[str]]) -> None:
        Pool(_DEADLINES_AT_ONCE).map(self._keepers.catch_up, codes(self._venue.store.reader))

    def failing(self) -> list[str]:
        """Which of `writes`, `redis` and `tables` are out of order."""
        is_stuck = any(keeper.is_stuck() for keeper in self._keepers.by_code.values())
        faults = {
            "writes": not self._can_write(),
            "redis": self._channel is not None and not self._channel.is_working,
            "tables": is_stuck or any(loop.dead for loop in self._loops),
        }
        return [name for name, is_failing in faults.items() if is_failing]

    def _can_write(self) -> bool:
        """Whether the database takes writes. Anyone may ask, so a success stands for a second."""
        try:
            if self._venue.store.has_failed or time.monotonic() > self._written + 1:
                self._beat()
        except Refusal:
            return False
        return True

    def _beat(self) -> None:
        beat = partial(processes.note_alive, process=self._venue.process)
        self._venue.store.write(beat, is_urgent=True)
        self._written = time.monotonic()

    def _hear(self, word: str) -> None:
        """Takes another process's word: a change for sockets to be told of, or a table's code."""
        if ":" in word:
            self._news.hear([word])
        else:
            self._on_change(word)

    def _on_change(self, code: str) -> None:
        if code in self._keepers.by_code:
            gevent.spawn(self._keepers.catch_up, code)

    def _meet_deadlines(self) -> None:
        """Ticks the due tables that nobody is at. The others have alarms of their own."""
        due = tables.tables_due(self._venue.store.reader, time.time())
        unwatched = [code for code in due if code not in self._keepers.by_code]
        Pool(_DEADLINES_AT_ONCE).map(self._keepers.tick, unwatched)

    def _notice_the_dead(self) -> None:
        self._beat()
        known, self._running = self._running, processes.running_processes(self._venue.store.reader)
        dead = (known | self._venue.running) - self._running
        self._venue.running = set(self._running)
        for code in self._keepers.by_code if dead else ():
            self._on_change(code)

    def _notice_changes(self) -> None:
        """Looks for tables changed elsewhere: often while Redis is out, otherwise each second."""
        if self._channel and self._channel.is_working and time.monotonic() < self._compared + 1:
            return
        self._compared = time.monotonic()
        stored = tables.stored_versions(self._venue.store.reader, list(self._keepers.by_code))
        for code, keeper in self._keepers.by_code.items():
            if keeper.is_behind(stored):
                self._on_change(code)

    def _expire(self) -> None:
        self._limits.forget_the_idle()
        store, since = self._venue.store, time.time() - self._venue.settings.keep_days * 86400
        idle = store.read_aside(partial(tables.idle_tables, since=since))
        for code in idle:
            if code not in self._keepers.by_code:
                store.write(
                    partial(tables.expire_table, code=code, since=since, keep=keep_online_records)
                )
        store.write(lambda db: self._venue.events.expire(db, since))
        store.write(grants.forget_expired)
        store.write(expire_subscriptions)
        prune_changes(store)
        if idle:
            _log.info("expired %d abandoned tables", len(idle))


def _repeat(task: Callable[[], object], seconds: float) -> gevent.Greenlet:
    def run() -> None:
        while True:
            try:
                task()
            except (Refusal, sqlite3.Error) as error:
                _log.warning("upkeep will try again: %s", error)
            except Exception:
                _log.exception("upkeep failed, and will try again")
            gevent.sleep(seconds)

    return gevent.spawn(run)
