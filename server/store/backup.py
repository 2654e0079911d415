"""Backups: copying a database that may be in use, and checking and restoring a copy."""

import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import Literal

import click
from sqlite_utils import Database

from server.store.database import keep_private
from server.store.migrations import migrate

Fault = Literal["foreign", "damaged", "newer"]


def back_up(database: Path, target: Path) -> None:
    if not database.exists():
        raise click.ClickException(f"there is no database at {database}: name it with --db")
    if target.resolve() == database.resolve():
        raise click.ClickException(f"{target} is the database itself")
    # An earlier backup of the same name stays whole until the new one is.
    partial = target.with_name(target.name + ".partial")
    try:
        keep_private(partial)
        with (
            closing(sqlite3.connect(database)) as source,
            closing(sqlite3.connect(partial)) as copy,
        ):
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        partial.replace(target)
    except (sqlite3.Error, OSError) as error:
        raise click.ClickException(f"cannot copy {database} to {target}: {error}") from None
    finally:
        partial.unlink(missing_ok=True)


def prepare_backup(copy: Path) -> Fault | None:
    """Checks and migrates a private copy of a backup. Returns why it cannot be restored."""
    with copy.open("rb") as file:
        if file.read(16) != b"SQLite format 3\0":
            return "foreign"
    try:
        with closing(_opened(copy)) as db, closing(_opened(":memory:")) as model:
            if db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
                return "damaged"
            if not {"devices", "_sqlite_migrations"} <= set(db.table_names()):
                return "foreign"
            for each in (db, model):
                each.execute("BEGIN")
                migrate(each)
                each.execute("COMMIT")
            return None if _columns(model) <= _columns(db) else "damaged"
    except Exception as error:  # a migration may trip over a strange file in any way
        return "newer" if "newer version" in str(error) else "damaged"


def _opened(path: Path | str) -> Database:
    return Database(sqlite3.connect(path, isolation_level=None), execute_plugins=False)


def _columns(db: Database) -> set[tuple[str, str]]:
    sql = "SELECT each.name, its.name FROM sqlite_master each, pragma_table_info(each.name) its"
    return set(db.execute(sql).fetchall())


def restore(copy: Path, database: Path) -> Path:
    """Puts a prepared backup in the place of a database that no server is using.

    Returns the file beside it in which what it held is kept. If this raises, nothing has changed.
    """
    kept = database.with_name(f"{database.stem}-until-{datetime.now():%Y-%m-%d-%H%M%S}.db")
    back_up(database, kept)
    try:
        with (
            closing(sqlite3.connect(copy)) as source,
            closing(sqlite3.connect(database)) as target,
        ):
            _keep_name(source, kept)
            source.backup(target)  # one transaction, which a crash cannot leave half done
    except sqlite3.Error as error:
        raise click.ClickException(f"cannot write to {database}: {error}") from None
    return kept


def _keep_name(backup: sqlite3.Connection, present: Path) -> None:
    """Gives a backup from before the lasting name that name, where phones may have installed."""
    backup.execute("ATTACH ? AS present", [str(present)])
    with backup:
        backup.execute(
            """INSERT INTO main.lan SELECT * FROM present.lan WHERE true ON CONFLICT DO UPDATE
            SET was_reached = max(was_reached, excluded.was_reached) WHERE name = excluded.name"""
        )
