"""Copying a database that may be in use."""

import sqlite3
from contextlib import closing
from pathlib import Path

import click

from server.store.database import keep_private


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
