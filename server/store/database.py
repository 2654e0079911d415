"""One connection that reads, and one that writes in batches."""

import logging
import os
import sqlite3
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

import click
import gevent
from gevent.event import AsyncResult
from gevent.threadpool import ThreadPool

from server import metrics
from server.refusal import Refusal
from server.store.changes import note_changes, take_changes
from server.store.connection import Database, Wiring, one
from server.store.migrations import migrate

T = TypeVar("T")
_log = logging.getLogger(__name__)
_LOCK_WAIT = 3.0
_BATCH_SECONDS = 0.005
"""How long a batch goes on taking writes that are not urgent."""
_GATHERING_SECONDS = 0.015
"""The time from one batch to the next, while tables are busy enough to share them."""
_LOCK_RETRY = 0.002


class _Write(NamedTuple):
    work: Callable[[Database], object]
    done: AsyncResult


class _Outcome(NamedTuple):
    result: object
    error: Exception | None


def keep_private(path: Path) -> None:
    """Creates a file if need be, and lets only its owner read it."""
    os.close(os.open(path, os.O_RDONLY | os.O_CREAT, 0o600))
    if path.stat().st_mode & 0o077:
        with suppress(PermissionError):  # it is another user's, or the disk keeps no modes
            path.chmod(0o600)


def _connect(path: Path, wiring: Wiring) -> Database:
    connection = sqlite3.connect(
        path, timeout=_LOCK_WAIT, isolation_level=None, check_same_thread=False
    )
    db = Database(connection, execute_plugins=False)
    db.wiring = wiring
    db.execute("PRAGMA synchronous = FULL")  # an acknowledged write survives a power cut
    db.execute("PRAGMA fullfsync = ON")  # which macOS needs asking for twice
    return db


class Store:
    def __init__(self, path: Path, wiring: Wiring) -> None:
        try:
            # SQLite gives new side files the mode of the database.
            sides = [Path(f"{path}-{side}") for side in ("wal", "shm")]
            for file in [path, *filter(Path.exists, sides)]:
                keep_private(file)
            self._writer = _connect(path, wiring)
            self._prepare()
            self.reader = _connect(path, wiring)
            self._side_reader = _connect(path, wiring)
        except (sqlite3.Error, OSError) as error:
            raise click.ClickException(f"cannot use the database {path}: {error}") from None
        self._thread, self._side_thread = ThreadPool(1), ThreadPool(1)
        self._urgent: list[_Write] = []
        self._ordinary: deque[_Write] = deque()
        self._flusher: gevent.Greenlet | None = None
        self.has_failed = False
        """Whether the latest batch could not be stored."""
        self.on_commit: Callable[[set[str]], None] = lambda changed: None
        """Told what each batch changed, once that is durable."""

    def _prepare(self) -> None:
        db = self._writer
        db.enable_wal()
        if (verdict := one(db, "PRAGMA quick_check(1)")[0]) != "ok":
            raise sqlite3.DatabaseError(f"it is damaged; restore a backup ({verdict})")
        # Held throughout, since several processes may be starting at once.
        db.execute("BEGIN IMMEDIATE")
        migrate(db)
        db.execute("COMMIT")
        note_changes(db)
        db.execute("PRAGMA busy_timeout = 0")  # `_begin` waits without holding up the loop

    def write(self, work: Callable[[Database], T], is_urgent: bool = False) -> T:
        """Runs `work` in a transaction, and returns once it is durable. If this raises,
        none of it was stored. A table's writes are urgent: they go ahead of any others.
        """
        done = AsyncResult()
        (self._urgent if is_urgent else self._ordinary).append(_Write(work, done))
        if self._flusher is None:
            self._flusher = gevent.spawn(self._flush)
        result, error = done.get()
        if error is not None:
            raise error
        return result

    def read_aside(self, work: Callable[[Database], T]) -> T:
        """Runs a long query on a thread, where it sees the database as it was at one moment."""
        result, error = self._side_thread.apply(self._read, (work,))
        if error is not None:
            raise error
        return result

    def _read(self, work: Callable[[Database], T]) -> tuple[T | None, Exception | None]:
        try:
            self._side_reader.conn.execute("BEGIN")
            return work(self._side_reader), None
        except Exception as error:
            return None, error
        finally:
            self._side_reader.conn.rollback()

    def close(self) -> None:
        while self._flusher is not None:
            self._flusher.join()
        self._side_thread.apply(self._side_reader.close)
        self.reader.close()
        self._writer.close()

    def _flush(self) -> None:
        while self._urgent or self._ordinary:
            batch: list[_Write] = []
            began, tables = time.monotonic(), len(self._urgent)
            try:
                outcomes = self._commit(batch)
                self.has_failed = False
            except sqlite3.Error as error:
                _log.error("cannot write to the database: %s", error)
                self.has_failed = True
                if not batch:  # the lock was not to be had, and the rest would only wait as long
                    batch, self._urgent = [*self._urgent, *self._ordinary], []
                    self._ordinary.clear()
                outcomes = [_Outcome(None, Refusal("storage")) for _ in batch]
                if self._writer.conn.in_transaction:
                    self._off_the_loop("ROLLBACK")
            for write, outcome in zip(batch, outcomes):
                write.done.set(outcome)
            if self._ordinary:
                gevent.sleep(1e-6)  # those just answered send their acks before more long work
            elif tables > 1 or (tables and self._urgent):
                gevent.sleep(max(0, began + _GATHERING_SECONDS - time.monotonic()))
        self._flusher = None

    def _commit(self, batch: list[_Write]) -> list[_Outcome]:
        """Runs the waiting writes in one transaction, and adds each to `batch`.

        Only the wait for the disk leaves the event loop: a thread would have to win back the
        interpreter for every statement.
        """
        self._begin()
        batch += self._urgent
        self._urgent = []
        outcomes = [self._run(write) for write in batch]
        enough = time.perf_counter() + _BATCH_SECONDS
        while self._ordinary and time.perf_counter() < enough:
            batch.append(self._ordinary.popleft())
            outcomes.append(self._run(batch[-1]))
        changed = take_changes(self._writer)
        with metrics.COMMITS.time():
            if error := self._off_the_loop("COMMIT"):
                raise error
        if changed:
            gevent.spawn(self.on_commit, changed)
        return outcomes

    def _begin(self) -> None:
        """Takes the write lock, for which another process may keep it waiting."""
        give_up = time.monotonic() + _LOCK_WAIT
        while error := self._attempt("BEGIN IMMEDIATE"):
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                raise error
            gevent.sleep(_LOCK_RETRY)

    def _run(self, write: _Write) -> _Outcome:
        connection = self._writer.conn
        connection.execute("SAVEPOINT work")
        try:
            outcome = _Outcome(write.work(self._writer), None)
        except sqlite3.OperationalError:  # the disk's fault, so the whole batch fails
            raise
        except Exception as refused:
            connection.execute("ROLLBACK TO work")
            outcome = _Outcome(None, refused)
        connection.execute("RELEASE work")
        return outcome

    def _off_the_loop(self, statement: str) -> sqlite3.Error | None:
        return self._thread.apply(self._attempt, (statement,))

    def _attempt(self, statement: str) -> sqlite3.Error | None:
        try:
            self._writer.conn.execute(statement)
        except sqlite3.Error as error:
            return error
        return None
