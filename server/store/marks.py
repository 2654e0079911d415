"""Each account's marks: its holds on matches and logs, its links and its recovery phrases.

The subject of a hold is a match's id or a log's name. The others start with `/`, as no id does.
"""

import secrets
from collections.abc import Callable

from sqlite_utils import Database

from engine.edits.marks import MOST_MARKS, fresh, is_over, unite
from engine.edits.types import Marks
from server.store.database import one

HoldsChanged = Callable[[Database, str, str, Marks], None]
_listeners: list[HoldsChanged] = []


def on_holds_changed(listener: HoldsChanged) -> None:
    _listeners.append(listener)


def fresh_hold() -> Marks:
    return fresh(secrets.token_hex(6))


def marks_on(db: Database, account: str | None, subject: str) -> Marks:
    sql = "SELECT token, ended FROM marks WHERE account = ? AND subject = ? ORDER BY token"
    rows = db.execute(sql, [account, subject]).fetchall()
    return {
        "live": [token for token, ended in rows if not ended],
        "ended": [token for token, ended in rows if ended],
    }


def add_marks(db: Database, account: str, subject: str, marks: Marks) -> Marks | None:
    """The marks as they now stand, or None if these added nothing."""
    before = marks_on(db, account, subject)
    after = unite(before, marks)
    if after == before:
        return None
    rows = [
        (account, subject, token, ended)
        for ended, tokens in enumerate((marks["live"], marks["ended"]))
        for token in tokens
    ]
    db.conn.executemany(
        """INSERT INTO marks VALUES (?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET ended = max(ended, excluded.ended)""",
        rows,
    )
    if len(after["live"]) + len(after["ended"]) > MOST_MARKS // 2:
        _forget_the_oldest(db, account, subject)
    return after


def _forget_the_oldest(db: Database, account: str, subject: str) -> None:
    db.execute(
        """DELETE FROM marks WHERE rowid IN (SELECT rowid FROM marks
        WHERE account = ? AND subject = ? ORDER BY ended, rowid DESC LIMIT -1 OFFSET ?)""",
        [account, subject, MOST_MARKS // 2],
    )


def change_holds(db: Database, account: str, subject: str, holds: Marks) -> None:
    """What has no live hold left is deleted from the account."""
    if (after := add_marks(db, account, subject, holds)) is not None:
        for listener in _listeners:
            listener(db, account, subject, after)


def take_marks(db: Database, account: str, subject: str) -> Marks:
    marks = marks_on(db, account, subject)
    db.execute("DELETE FROM marks WHERE account = ? AND subject = ?", [account, subject])
    return marks


def joined_holds(db: Database, old: str, new: str, subject: str, only_adds: bool) -> Marks:
    """The holds of two accounts together. If that `only_adds`, neither's deletion counts."""
    sides = marks_on(db, old, subject), marks_on(db, new, subject)
    holds = unite(*sides)
    if only_adds and is_over(holds) and any(side["live"] for side in sides):
        return unite(holds, fresh_hold())
    return holds


def marked_by(db: Database, token: str, subjects: str) -> tuple[str, str] | None:
    """The account and subject of a live token. Whoever had it first has it, even once ended."""
    sql = """SELECT account, subject, ended FROM marks
        WHERE token = ? AND subject GLOB ? ORDER BY rowid LIMIT 1"""
    row = one(db, sql, token, subjects)
    return None if row is None or row[2] else (row[0], row[1])


def move_marks(db: Database, old: str, new: str, subject: str) -> None:
    """They keep their rows, and so their age."""
    sql = "UPDATE OR IGNORE marks SET account = ? WHERE account = ? AND subject = ?"
    db.execute(sql, [new, old, subject])
    add_marks(db, new, subject, take_marks(db, old, subject))
