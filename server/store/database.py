"""One connection that reads, and one that writes in batches."""

import logging
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click
import gevent
from gevent.event import AsyncResult
from gevent.threadpool import ThreadPool
from sqlite_utils import Database

from server import metrics
from server.refusal import Refusal
from server.store.migrations import migrate

T = TypeVar("T")
_log = logging.getLogger(__name__)
_LOCK_WAIT = 3.0


def one(db: Database, sql: str, *params: object) -> Any:
    """The first row of a query, or None."""
    rows = db.execute(sql, params).fetchall()
    return rows[0] if rows else None


def _connect(path: Path) -> Database:
    connection = sqlite3.connect(path, _LOCK_WAIT, isolation_level=None, check_same_thread=False)
    db = Database(connection, execute_plugins=False)
    db.execute("PRAGMA synchronous = FULL")  # an acknowledged write survives a power cut
    db.execute("PRAGMA fullfsync = ON")  # which macOS needs asking for twice
    return db


class Store:
    def __init__(self, path: Path) -> None:
        try:
            self._writer = _connect(path)
            self._prepare(path)
            self.reader = _connect(path)
            self._side_reader = _connect(path)
        except sqlite3.Error as error:
            raise click.ClickException(f"cannot use the database {path}: {error}") from None
        self._thread, self._side_thread = ThreadPool(1), ThreadPool(1)
        self._queue: list[tuple[Callable[[Database], Any], Any]] = []
        self._flusher: Any = None

    def _prepare(self, path: Path) -> None:
        db = self._writer
        db.enable_wal()
        if (verdict := one(db, "PRAGMA quick_check(1)")[0]) != "ok":
            raise sqlite3.DatabaseError(f"it is damaged; restore a backup ({verdict})")
        # Held throughout, since several processes may be starting at once.
        db.execute("BEGIN IMMEDIATE")
        migrate(db)
        db.execute("COMMIT")

    def write(self, work: Callable[[Database], T]) -> T:
        """Returns once `work` is durable. If this raises, none of it was stored."""
        done = AsyncResult()
        self._queue.append((work, done))
        if self._flusher is None:
            self._flusher = gevent.spawn(self._flush)
        result, error = done.get()
        if error is not None:
            raise error
        return result

    def read_aside(self, work: Callable[[Database], T]) -> T:
        """For a long query: it runs on a thread, and sees the database as it was at one moment."""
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
        while self._queue:
            batch, self._queue = self._queue, []
            try:
                outcomes = self._commit([work for work, _ in batch])
            except sqlite3.Error as error:
                _log.error("cannot write to the database: %s", error)
                outcomes = [(None, Refusal("storage")) for _ in batch]
                if self._writer.conn.in_transaction:
                    self._off_the_loop("ROLLBACK")
            for (_, done), outcome in zip(batch, outcomes):
                done.set(outcome)
        self._flusher = None

    def _commit(self, batch: list[Callable[[Database], Any]]) -> list[tuple[Any, Exception | None]]:
        """Only the waits, for the lock and the disk, leave the event loop: a thread would have to
        win back the interpreter for every statement."""
        connection = self._writer.conn
        if error := self._off_the_loop("BEGIN IMMEDIATE"):
            raise error
        outcomes: list[tuple[Any, Exception | None]] = []
        for work in batch:
            connection.execute("SAVEPOINT work")
            try:
                outcomes.append((work(self._writer), None))
            except sqlite3.OperationalError:  # the disk's fault, so the whole batch fails
                raise
            except Exception as refused:
                connection.execute("ROLLBACK TO work")
                outcomes.append((None, refused))
            connection.execute("RELEASE work")
        with metrics.COMMITS.time():
            if error := self._off_the_loop("COMMIT"):
                raise error
        return outcomes

    def _off_the_loop(self, statement: str) -> sqlite3.Error | None:
        return self._thread.apply(self._attempt, (statement,))

    def _attempt(self, statement: str) -> sqlite3.Error | None:
        try:
            self._writer.conn.execute(statement)
        except sqlite3.Error as error:
            return error
        return None
