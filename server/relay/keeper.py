"""The one serial owner of a table in this process: change, commit, let go, and only then tell."""

import json
import logging
import secrets
import sqlite3
import time
from collections.abc import Callable, Generator
from functools import partial
from typing import NamedTuple, TypeVar

from gevent.lock import Semaphore

from engine.bots import think
from engine.errors import RuleError
from engine.play.view import seat_view
from server import metrics
from server.limits import yield_to_tables
from server.refusal import Refusal
from server.relay.announcements import Announcement, Notice
from server.relay.audience import Audience
from server.relay.clock import bot_turn, duties, next_due, stored_due
from server.relay.club_tables import club_result
from server.relay.notices import alert_the_absent
from server.relay.table import Table
from server.relay.table_match import MatchPosition
from server.relay.table_rows import save_play, seats_at, state_text, table_in
from server.relay.venue import Venue
from server.relay.watchdog import Alarm
from server.store import tables
from server.store.connection import Database
from server.store.tables import Overtaken, Seat

T = TypeVar("T")
_log = logging.getLogger(__name__)
_RETRY_SECONDS = 2.0
_STUCK_SECONDS = 15.0
_VERSIONS_ANNOUNCED = 6
_HEAD_START = 1.0
"""Seconds that other processes leave for the one that last changed a table to do what is due."""


class _Stored(NamedTuple):
    """What the database holds, against which a change is told from none."""

    text: str
    seats: list[Seat]
    due: float | None
    announcements: list[tuple[int, list[Announcement]]]
    """The latest versions' events, which is how they reach other processes."""
    is_ours: bool
    changed: float


class _Thought(NamedTuple):
    steps: Generator[None, None, str]
    seat: int
    place: MatchPosition


class Keeper:
    """Runs one table. `wake` is called when something falls due, and must `tick`."""

    def __init__(self, code: str, venue: Venue, wake: Callable[[], None]) -> None:
        self.code = code
        self.audience = Audience(venue)
        self.users = 0
        self._venue = venue
        self._table: Table | None = None
        self._stored = _Stored("", [], None, [], False, 0)
        self._told: int | None = None
        self._notices: list[Notice] = []
        self._lock = Semaphore()
        self._locked_at: float | None = None
        self._alarm = Alarm(wake)
        self._bots_turn: tuple[MatchPosition, float] | None = None
        """Where a bot is to play, and since when by a clock that cannot be set."""
        self._is_thinking = False
        self._is_doubtful = False

    @property
    def table(self) -> Table:
        """The table as committed. It may be read straight after `change`, until the next wait."""
        assert self._table
        return self._table

    def change(self, work: Callable[[Table, float], T]) -> T:
        """Run `work` on the current table. If it changed anything, that is durable on return."""
        try:
            with self._lock:
                self._locked_at = time.monotonic()
                while True:
                    try:
                        return self._attempt(work)
                    except Overtaken:
                        self._table = None
        finally:
            self._locked_at = None
            self._tell()

    def peek(self) -> Table | None:
        """The table as committed, to be read at once, or None while it is being changed."""
        if self._lock.locked() or self._venue.is_closing:
            return None
        table = self._current()
        return table if table.version == self._told else None

    def is_about_to_follow(self, version: int) -> bool:
        """Whether that is the latest version told, and a live match's next is being stored.

        Its sockets will then be told anyway, so a `check` need not queue behind the disk.
        """
        table = self._table
        is_live = table is not None and table.match is not None and not table.terms.is_slow
        return is_live and self._lock.locked() and version == self._told

    def rest(self) -> None:
        self._alarm.cancel()

    def is_stuck(self) -> bool:
        """Whether a change, or a bot's move, is long overdue."""
        too_early = time.monotonic() - _STUCK_SECONDS
        if self._bots_turn and self._bots_turn[1] + self._venue.settings.pace < too_early:
            return True
        return self._locked_at is not None and self._locked_at < too_early

    def is_behind(self, stored: dict[str, int]) -> bool:
        """Whether the table was changed elsewhere since this keeper last looked."""
        return self._table is None or stored.get(self.code) != self._table.version

    def _attempt(self, work: Callable[[Table, float], T]) -> T:
        if self._venue.is_closing:
            raise Refusal("closing")
        table, now = self._current(), self._venue.clock.now()
        try:
            if asleep := self._venue.clock.asleep_since(self._stored.changed):
                table.allow_for_sleep(asleep, now)
            table.catch_up_with(now)
            self.audience.take_attendance(table, now)
            result = work(table, now)
            self.audience.take_attendance(table, now)
            alert_the_absent(table)
            self._judge_for_club(table)
            if (text := state_text(table)) != self._stored.text or table.announcements:
                self._commit(table, text, now)
        except Exception:
            self._table = None  # it may be ahead of the database
            if table.announcements or state_text(table) != self._stored.text:
                self._alarm.set(_RETRY_SECONDS)
            else:
                self._table = table
            raise
        self._set_alarm(table)
        return result

    def _judge_for_club(self, table: Table) -> None:
        match, venue = table.match, self._venue
        if table.club and match and match.has_unsaved_result and match.phase == "over":
            match.counted = venue.clubs.verdict(venue.store.reader, club_result(table, table.club))

    def _current(self) -> Table:
        db = self._venue.store.reader
        if self._table and (self._venue.settings.redis or self._is_doubtful):
            if tables.stored_version(db, self.code) != self._table.version:
                self._table = None
        self._is_doubtful = False
        if self._table is None:
            row = tables.table_row(db, self.code)
            if row is None:
                raise Refusal("no_such_table")
            table = self._table = table_in(db, row)
            announcements = [
                (at, [Announcement(*item) for item in items]) for at, items in json.loads(row.news)
            ]
            self._stored = _Stored(
                row.state, seats_at(table), row.due, announcements, False, row.changed
            )
            if row.unlinked != "[]":  # loading has changed it
                self._stored = self._stored._replace(text="", seats=[])
            self._told = table.version if self._told is None else self._told
        return self._table

    def _commit(self, table: Table, text: str, now: float) -> None:
        venue, version = self._venue, table.version + 1
        announcements = [
            *self._stored.announcements[1 - _VERSIONS_ANNOUNCED :],
            (version, table.announcements),
        ]
        due = stored_due(table, venue.settings)
        stored = _Stored(text, seats_at(table), due, announcements, True, now)
        venue.store.write(partial(self._write, table, stored), is_urgent=True)
        table.version, self._stored = version, stored
        self._notices += table.notices
        table.announcements, table.notices = [], []
        if table.match:
            metrics.ACTIONS.inc(len(table.match.unsaved))
            table.match.unsaved, table.match.has_unsaved_result = [], False
        venue.ring(self.code)

    def _write(self, table: Table, stored: _Stored, db: Database) -> None:
        announcements = json.dumps(stored.announcements) if self._venue.settings.redis else "[]"
        tables.update_table(
            db, self.code, table.version + 1, stored.text, table.open_for(), announcements
        )
        if stored.seats != self._stored.seats:
            tables.replace_seats(db, self.code, stored.seats)
        if stored.due != self._stored.due:
            tables.set_deadline(db, self.code, stored.due)
        save_play(db, table, stored.text, self._venue)

    def _tell(self) -> None:
        """Sends the frames and notices of what was committed. It never waits, so order is kept."""
        table, told = self._table, self._told
        if table is None or told is None or table.version == told:
            return
        self._told, notices, self._notices = table.version, self._notices, []
        announcements = [
            item
            for version, items in self._stored.announcements
            if version > told
            for item in items
        ]
        self.audience.tell(table, announcements, time.time())
        for notice in notices:
            self._venue.push(table, notice)

    def _set_alarm(self, table: Table) -> None:
        if not bot_turn(table, self._venue.settings):
            self._bots_turn = None
        elif not self._bots_turn or self._bots_turn[0] != table.playing().place:
            self._bots_turn = table.playing().place, time.monotonic()
        due = next_due(table, self._venue.settings)
        if due is None or not (self.audience or self.users):
            self._alarm.cancel()
            return
        wait = max(due - time.time(), 0.05 if self._is_thinking else 0.001)
        is_anothers = self._venue.settings.redis and not self._stored.is_ours
        self._alarm.set(wait + (_HEAD_START if is_anothers else 0))

    def catch_up(self) -> None:
        """Look at the stored table again, and tell this process's sockets of what is new."""
        self._is_doubtful = True
        self._carry_out(lambda: self.change(lambda *_: None))

    def tick(self) -> None:
        """Do what has fallen due. Safe to call at any time, from any number of processes."""
        self._carry_out(lambda: self._play_bot(self.change(self._do_duties)))

    def _carry_out(self, task: Callable[[], None]) -> None:
        try:
            task()
        except (Refusal, RuleError, sqlite3.Error) as error:
            if getattr(error, "code", "") not in ("closing", "no_such_table"):
                _log.warning("a table will try again: %s", getattr(error, "code", error))
                self._try_again()
        except Exception:
            _log.exception("a table failed, and will try again")
            self._try_again()

    def _try_again(self) -> None:
        if self.audience:
            self._alarm.set(_RETRY_SECONDS)

    def _do_duties(self, table: Table, now: float) -> _Thought | None:
        settings = self._venue.settings
        for duty in duties(table, settings):
            if duty.due <= now:
                duty.do(now)
                return None
        turn = bot_turn(table, settings)
        if turn is None or turn.due > now or self._is_thinking:
            return None
        match, partner = table.playing(), table.rules.partner_of(turn.seat)
        advise = partner is not None and not table.bots()[partner]
        view = seat_view(match.state, turn.seat)
        steps = think(table.bot_at(turn.seat), view, secrets.randbelow, advise)
        return _Thought(steps, turn.seat, match.place)

    def _play_bot(self, thought: _Thought | None) -> None:
        """Works out a bot's move and plays it. It thinks in slices, outside the lock."""
        if thought is None:
            return
        self._is_thinking = True
        try:
            while True:
                next(thought.steps)
                yield_to_tables()
        except StopIteration as done:
            action: str = done.value
        finally:
            self._is_thinking = False

        def play(table: Table, now: float) -> None:
            if table.playing().place == thought.place and table.bots()[thought.seat]:
                table.act_as_bot(action, now)

        self.change(play)
