"""Each account's token sets: its holds on matches and logs, and its removed devices.

The subject of a hold is a match's id, or a log's name, which has a colon. That of the removed
devices starts with `/`. They are stored in the table `marks`.
"""

import secrets

from engine.sync.token_sets import MOST_TOKENS, fresh, is_over, unite
from engine.sync.types import TokenSet
from server.store.connection import Database


def fresh_hold() -> TokenSet:
    return fresh(secrets.token_hex(6))


def tokens_on(db: Database, account: str | None, subject: str) -> TokenSet:
    sql = "SELECT token, ended FROM marks WHERE account = ? AND subject = ? ORDER BY token"
    rows = db.execute(sql, [account, subject]).fetchall()
    return {
        "live": [token for token, ended in rows if not ended],
        "ended": [token for token, ended in rows if ended],
    }


def add_tokens(db: Database, account: str, subject: str, tokens: TokenSet) -> TokenSet | None:
    """Adds tokens, and returns the set as it now stands, or None if they added nothing."""
    before = tokens_on(db, account, subject)
    after = unite(before, tokens)
    if after == before:
        return None
    rows = [
        (account, subject, token, ended)
        for ended, part in enumerate((tokens["live"], tokens["ended"]))
        for token in part
    ]
    db.conn.executemany(
        """INSERT INTO marks VALUES (?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET ended = max(ended, excluded.ended)""",
        rows,
    )
    if len(after["live"]) + len(after["ended"]) > MOST_TOKENS // 2:
        _forget_the_oldest(db, account, subject)
    return after


def _forget_the_oldest(db: Database, account: str, subject: str) -> None:
    db.execute(
        """DELETE FROM marks WHERE rowid IN (SELECT rowid FROM marks
        WHERE account = ? AND subject = ? ORDER BY ended, rowid DESC LIMIT -1 OFFSET ?)""",
        [account, subject, MOST_TOKENS // 2],
    )


def take_tokens(db: Database, account: str, subject: str) -> TokenSet:
    tokens = tokens_on(db, account, subject)
    db.execute("DELETE FROM marks WHERE account = ? AND subject = ?", [account, subject])
    return tokens


def joined_holds(db: Database, old: str, new: str, subject: str, only_adds: bool) -> TokenSet:
    """The holds of two accounts together. If that `only_adds`, neither's deletion counts."""
    sides = tokens_on(db, old, subject), tokens_on(db, new, subject)
    holds = unite(*sides)
    if only_adds and is_over(holds) and any(side["live"] for side in sides):
        return unite(holds, fresh_hold())
    return holds
