"""The one serial owner of a table in this process: change, commit, and only then tell."""

import logging
import secrets
import sqlite3
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import gevent
from gevent.lock import Semaphore

from engine.bots import think
from engine.errors import RuleError
from engine.play.view import seat_view
from engine.types import Json
from server import metrics
from server.refusal import Refusal
from server.relay.clock import bot_turn, duties
from server.relay.frames import framer
from server.relay.presence import drop_sockets
from server.relay.table import Table
from server.settings import Settings
from server.store.database import Store
from server.store.tables import Overtaken, load_table, save_table, stored_versions

T = TypeVar("T")
_log = logging.getLogger(__name__)
_RETRY_SECONDS = 2.0


@dataclass
class Venue:
    """What all the tables of one process share."""

    settings: Settings
    store: Store
    send: Callable[[str, Json], None]
    is_gone: Callable[[str, str], bool]
    process: str = field(default_factory=lambda: secrets.token_hex(4))
    is_closing: bool = False


class Keeper:
    def __init__(self, code: str, venue: Venue) -> None:
        self.code = code
        self.sids: set[str] = set()
        self._venue = venue
        self._table: Table | None = None
        self._lock = Semaphore()
        self._alarm: Any = None
        self._is_thinking = False

    def change(self, work: Callable[[Table, float], T]) -> T:
        """Run `work` on the current table. If it changed anything, that is durable on return."""
        with self._lock:
            while True:
                if self._venue.is_closing:
                    raise Refusal("closing")
                table, now = self._current(), time.time()
                try:
                    result = work(table, now)
                    if table.is_changed:
                        self._commit(table, now)
                except Overtaken:
                    self._table = None
                    continue
                except Exception:
                    if table.is_changed:
                        self._table = None
                        self._wake_in(_RETRY_SECONDS)
                    raise
                self._set_alarm(table)
                return result

    def rest(self) -> None:
        if self._alarm is not None:
            self._alarm.close()
            self._alarm = None

    def is_behind(self, stored: dict[str, int]) -> bool:
        """Whether another process has changed the table since this one last looked."""
        return self._table is None or stored.get(self.code) != self._table.state["version"]

    def _current(self) -> Table:
        venue, table = self._venue, self._table
        if table is None or (
            venue.settings.redis
            and self.is_behind(stored_versions(venue.store.reader, [self.code]))
        ):
            table = self._table = load_table(venue.store.reader, self.code)
            if table is None:
                raise Refusal("no_such_table")
            drop_sockets(table, venue.is_gone, time.time())
        return table

    def _commit(self, table: Table, now: float) -> None:
        table.state["version"] += 1
        self._venue.store.write(lambda db: save_table(db, table, now))
        metrics.ACTIONS.inc(len(table.unsaved))
        frame = framer(table, now)
        table.unsaved, table.events, table.is_changed = [], [], False
        for member in table.state["members"].values():
            if member["sockets"]:
                message = frame(member)
                for sid in member["sockets"]:
                    self._venue.send(sid, message)

    def _set_alarm(self, table: Table) -> None:
        settings = self._venue.settings
        times = [due for due, _ in duties(table, settings)]
        if not self._is_thinking and (turn := bot_turn(table, settings)):
            times.append(turn[0])
        self.rest()
        if times:
            self._wake_in(min(times) - time.time())

    def _wake_in(self, seconds: float) -> None:
        self.rest()
        if self.sids:
            self._alarm = gevent.get_hub().loop.timer(max(seconds, 0.001))
            self._alarm.start(gevent.spawn, self.tick)

    def tick(self) -> None:
        """Do what has fallen due. Safe to call at any time, from any number of processes."""
        try:
            if turn := self.change(self._do_duties):
                self._play_bot(*turn)
        except (Refusal, RuleError, sqlite3.Error) as error:
            if getattr(error, "code", "") not in ("closing", "no_such_table"):
                _log.warning("a table will try again: %s", getattr(error, "code", error))
                self._wake_in(_RETRY_SECONDS)

    def _do_duties(self, table: Table, now: float) -> tuple[Any, ...] | None:
        settings = self._venue.settings
        drop_sockets(table, self._venue.is_gone, now)
        for due, duty in duties(table, settings):
            if due <= now:
                duty(now)
                return None
        turn = bot_turn(table, settings)
        if turn is None or turn[0] > now or self._is_thinking or table.is_changed:
            return None
        assert table.progress
        seat, head = turn[1], table.state["head"]
        level = head["players"][seat].get("bot") or table.state["bots"]
        advise = not table.bots()[(seat + 2) % 4]
        self._is_thinking = True
        thinking = think(level, seat_view(table.progress.match, seat), secrets.randbelow, advise)
        return thinking, seat, (head["id"], table.state["position"])

    def _play_bot(self, thinking: Any, seat: int, position: tuple[str, int]) -> None:
        """Thinks outside the lock and in slices, so that neither this table nor any other waits."""
        try:
            while True:
                next(thinking)
                gevent.sleep(0)
        except StopIteration as done:
            action = done.value
        finally:
            self._is_thinking = False

        def play(table: Table, now: float) -> None:
            is_current = (table.state["head"]["id"], table.state["position"]) == position
            if is_current and table.bots()[seat]:
                table.apply(action, now)

        self.change(play)
