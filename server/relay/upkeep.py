"""Work that no message asks for: noticing dead processes, and expiring abandoned tables."""

import logging
import sqlite3
import time
from functools import partial

import gevent
from sqlite_utils import Database

from server.limits import Limits
from server.refusal import Refusal
from server.relay.keeper import Keeper, Venue
from server.store.database import one
from server.store.events import expire_events
from server.store.tables import expire_table, idle_tables, stored_versions

_log = logging.getLogger(__name__)
_HEARTBEAT = 2.0
_PRESUMED_DEAD = 10.0
_EXPIRY_EVERY = 3600.0


class Upkeep:
    def __init__(self, venue: Venue, keepers: dict[str, Keeper], limits: Limits) -> None:
        self._venue, self._keepers, self._limits = venue, keepers, limits
        self._next_expiry = 0.0
        if venue.settings.redis:
            venue.store.write(self._beat)
        self._loop = gevent.spawn(self._run)

    def stop(self) -> None:
        self._loop.kill()

    def is_running(self, process: str) -> bool:
        """Whether another process still serves its sockets."""
        if not self._venue.settings.redis:
            return False
        row = one(self._venue.store.reader, "SELECT seen FROM processes WHERE id = ?", process)
        return row is not None and row[0] > time.time() - _PRESUMED_DEAD

    def _run(self) -> None:
        while True:
            try:
                if self._venue.settings.redis:
                    self._watch_other_processes()
                if time.monotonic() >= self._next_expiry:
                    self._next_expiry = time.monotonic() + _EXPIRY_EVERY
                    self._expire()
            except (Refusal, sqlite3.Error) as error:
                _log.warning("upkeep will try again: %s", error)
            gevent.sleep(_HEARTBEAT)

    def _beat(self, db: Database) -> int:
        """Returns how many processes have lately gone silent."""
        now = time.time()
        db.execute("INSERT OR REPLACE INTO processes VALUES (?, ?)", [self._venue.process, now])
        db.execute("DELETE FROM processes WHERE seen < ?", [now - 6 * _PRESUMED_DEAD])
        return one(db, "SELECT count(*) FROM processes WHERE seen < ?", now - 2 * _HEARTBEAT)[0]

    def _watch_other_processes(self) -> None:
        # Whoever last changed a table holds its alarm, and may since have died or left it.
        is_one_silent = self._venue.store.write(self._beat)
        stored = stored_versions(self._venue.store.reader, list(self._keepers))
        for keeper in list(self._keepers.values()):
            if is_one_silent or keeper.is_behind(stored):
                gevent.spawn(keeper.tick)

    def _expire(self) -> None:
        self._limits.forget_the_idle()
        store, since = self._venue.store, time.time() - self._venue.settings.keep_days * 86400
        idle = [code for code in idle_tables(store.reader, since) if code not in self._keepers]
        for code in idle:
            store.write(partial(expire_table, code=code, since=since))
        store.write(partial(expire_events, since=since))
        if idle:
            _log.info("expired %d abandoned tables", len(idle))
