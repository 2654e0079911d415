"""Migrations, in a set for each subject. Never edit one that has been released: add another."""

from sqlite_utils import Database

from server.store.migrations import clubs, events, first, history, tables


def migrate(db: Database) -> None:
    for subject in (first, history, tables, events, clubs):
        subject.migrations.apply(db)
