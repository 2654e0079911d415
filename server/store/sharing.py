"""Whether this process may share the database with another."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click

from server.store.database import keep_private

_SECONDS_FOR_THE_LAST_TO_STOP = 2


def can_share(version: tuple[int, ...]) -> bool:
    """Whether a SQLite is free of the fault by which two writing processes corrupt a WAL file."""
    mended = ((3, 44, 6), (3, 50, 7))
    return version >= (3, 51, 3) or any(first <= version < (3, first[1] + 1) for first in mended)


@contextmanager
def claiming(database: Path) -> Iterator[None]:
    """Holds the database for a server: with others if its SQLite is safe, and otherwise alone.

    The claim is SQLite's own lock on an empty file, so it ends with the process on every system.
    """
    path = Path(f"{database.resolve()}-lock")
    try:
        keep_private(path)
        lock = sqlite3.connect(path, timeout=_SECONDS_FOR_THE_LAST_TO_STOP)
    except (sqlite3.Error, OSError) as error:
        raise click.ClickException(f"cannot use the database {database}: {error}") from None
    with closing(lock):
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN" if can_share(sqlite3.sqlite_version_info) else "BEGIN EXCLUSIVE")
            lock.execute("SELECT * FROM sqlite_master").fetchall()
        except sqlite3.Error as error:
            cause = (
                "another Knock is using it, and sharing it could corrupt it unless both have "
                f"SQLite 3.51.3 or later (this one has {sqlite3.sqlite_version})"
                if error.sqlite_errorcode == sqlite3.SQLITE_BUSY
                else error
            )
            raise click.ClickException(f"cannot use the database {database}: {cause}") from None
        yield
