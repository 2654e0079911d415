"""Migrations, in a set for each subject. Never edit one that has been released: add another."""

import sqlite3

from sqlite_utils import Database

from server.store.migrations import (
    club_links,
    clubs,
    desks,
    events,
    first,
    grants,
    history,
    lan,
    newest_first,
    pad_logs,
    people,
    table_pads,
    tables,
)

_IN_ORDER = [
    first.migrations,
    history.migrations,
    tables.migrations,
    events.migrations,
    clubs.migrations,
    grants.migrations,
    desks.migrations,
    pad_logs.migrations,
    table_pads.migrations,
    club_links.migrations,
    newest_first.migrations,
    lan.migrations,
    people.migrations,
]


def migrate(db: Database) -> None:
    """Brings a database up to date. Raises DatabaseError if a later release has been at it."""
    known = {(each.name, step.name) for each in _IN_ORDER for step in each._migrations}
    applied = db.table(first.migrations.migrations_table).rows
    if any((row["migration_set"], row["name"]) not in known for row in applied):
        raise sqlite3.DatabaseError(
            "a newer version of Knock has used it; update Knock, or restore an earlier backup"
        )
    for each in _IN_ORDER:
        each.apply(db)
