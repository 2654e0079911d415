"""Numbered changes, and the cursors that name them.

A cursor is a change's number and the random token that it was given. A database that has lost that
change, by loss or by a restore, cannot show the token again, which is how a device notices.
"""

import secrets

from sqlite_utils import Database

from server.store.database import one


def new_change(db: Database, account: str = "") -> int:
    """A change to a log belongs to no one account."""
    sql = "INSERT INTO changes (account, token) VALUES (?, ?)"
    return db.execute(sql, [account, secrets.token_hex(6)]).lastrowid or 0


def cursor_at(db: Database, change: int) -> str:
    if not change:
        return ""
    return f"{change}.{one(db, 'SELECT token FROM changes WHERE id = ?', change)[0]}"


def latest_cursor(db: Database, account: str | None) -> str:
    return cursor_at(db, one(db, "SELECT max(id) FROM changes WHERE account = ?", account)[0])


def find_change(db: Database, cursor: str) -> tuple[int, str | None] | None:
    """Its number and account, or None if this database never had it."""
    if not cursor:
        return 0, None
    change, _, token = cursor.partition(".")
    return one(db, "SELECT id, account FROM changes WHERE id = ? AND token = ?", change, token)
