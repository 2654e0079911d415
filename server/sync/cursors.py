"""Numbered changes, and the cursors that name them.

A cursor is a change's number and the random token that it was given. A database that has lost that
change, by loss or by a restore, cannot show the token again, which is how a device notices.

Each saved move is a change, so old ones that nothing refers to are pruned. A device whose cursor
names one of those starts over, as it does after a loss.
"""

import json
import secrets
from functools import partial

from server.store.connection import Database, one
from server.store.database import Store

KEPT_CHANGES = 250_000
_PRUNED_AT_ONCE = 500


def new_change(db: Database, account: str = "") -> int:
    """Numbers a change to an account, or to a log, which belongs to no one account."""
    sql = "INSERT INTO changes (account, token) VALUES (?, ?)"
    return db.execute(sql, [account, secrets.token_hex(6)]).lastrowid or 0


def cursor_at(db: Database, change: int) -> str:
    if not change:
        return ""
    row = one(db, "SELECT token FROM changes WHERE id = ?", change)
    return f"{change}.{row[0] if row else 'pruned'}"


def latest_cursor(db: Database, account: str | None) -> str:
    return cursor_at(db, one(db, "SELECT max(id) FROM changes WHERE account = ?", account)[0])


def find_change(db: Database, cursor: str) -> tuple[int, str | None] | None:
    """The number and account of a cursor's change, or None if this database does not have it."""
    if not cursor:
        return 0, None
    change, _, token = cursor.partition(".")
    return one(db, "SELECT id, account FROM changes WHERE id = ? AND token = ?", change, token)


def prune_changes(store: Store, kept: int = KEPT_CHANGES) -> None:
    """Deletes old changes but the latest of each account, match and log, for idle devices."""
    sql = """SELECT id FROM changes WHERE id <= (SELECT max(id) FROM changes) - ?
        EXCEPT SELECT max(id) FROM changes GROUP BY account
        EXCEPT SELECT change FROM history
        EXCEPT SELECT change FROM logs
        EXCEPT SELECT change FROM log_holders"""
    stale = store.read_aside(lambda db: [row[0] for row in db.execute(sql, [kept])])
    for first in range(0, len(stale), _PRUNED_AT_ONCE):
        store.write(partial(_delete, changes=stale[first : first + _PRUNED_AT_ONCE]))


def _delete(db: Database, changes: list[int]) -> None:
    sql = "DELETE FROM changes WHERE id IN (SELECT value FROM json_each(?))"
    db.execute(sql, [json.dumps(changes)])
