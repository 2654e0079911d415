"""Grants: every code and secret that opens something, with who gave it and until when.

An ended grant is kept, so that its token can never be given again. `server/access/removal.py`
decides what a removal ends.
"""

import time
from typing import Literal, NamedTuple

from engine.sync.token_sets import MOST_TOKENS, unite
from engine.sync.types import TokenSet
from server.store.connection import Database, one

Kind = Literal[
    "link_code",  # joins an account, once
    "phrase",  # joins an account
    "cookie",  # takes the place of a device whose storage was wiped
    "match_link",  # shows one of an account's matches
    "log_key",  # lets an account hold a pad or a desk
    "open_key",  # the same, where the key is no secret
    "night_pass",  # holds a desk that was joined over plain HTTP, until the morning
    "invitation",  # joins a club
    "takeover",  # makes a device the organiser of a club or the owner of a desk, once
    "event_code",  # shows an event, a club match or a league to anyone, and signs in to an event
    "sign_in",  # opens nothing, and says which device a tag in a desk's log stands for
    "table_token",  # reports one table's score
    "role_code",  # makes a device a table, a captain or the desk of a club match or a league
]


class Grant(NamedTuple):
    token: str
    """The code itself if the server has to repeat it, and otherwise its digest."""
    account: str
    log: int
    subject: str
    """What it opens within that account or log, such as a match."""
    giver: str
    """The device that made it, or nothing if that is not known."""
    used_by: str
    """The devices that have typed it, with spaces between."""
    until: float | None
    ended: int


def give(
    db: Database,
    kind: Kind,
    token: str,
    *,
    account: str = "",
    log: int = 0,
    subject: str = "",
    giver: str = "",
    until: float | None = None,
) -> None:
    """Records a grant. Giving one again changes nothing, even if it has ended."""
    db.execute(
        """INSERT OR IGNORE INTO grants (kind, token, account, log, subject, giver, until)
        VALUES (?, ?, ?, ?, ?, ?, ?)""",
        [kind, token, account, log, subject, giver, until],
    )


def look_up(db: Database, kind: Kind, token: str) -> Grant | None:
    """A token's grant, whether or not it stands. If it was given twice, the first counts."""
    sql = f"SELECT {', '.join(Grant._fields)} FROM grants WHERE kind = ? AND token = ?"
    row = one(db, sql + " ORDER BY id LIMIT 1", kind, token)
    return row and Grant(*row)


def find(db: Database, kind: Kind, token: str) -> Grant | None:
    """A token's grant, unless it has ended or expired."""
    grant = look_up(db, kind, token)
    if grant is None or grant.ended or (grant.until is not None and grant.until < time.time()):
        return None
    return grant


def end(db: Database, kind: Kind, **matching: str | int) -> None:
    """Ends the grants whose columns have these values, as in `end(db, "log_key", log=7)`."""
    conditions = " AND ".join(f"{name} = ?" for name in ("kind", *matching))
    db.execute(f"UPDATE grants SET ended = 1 WHERE {conditions}", [kind, *matching.values()])


def note_use(db: Database, kind: Kind, token: str, device: str) -> None:
    sql = "UPDATE grants SET used_by = trim(used_by || ' ' || ?) WHERE kind = ? AND token = ?"
    db.execute(sql, [device, kind, token])


def extend(db: Database, kind: Kind, token: str, until: float) -> None:
    db.execute("UPDATE grants SET until = ? WHERE kind = ? AND token = ?", [until, kind, token])


def forget_expired(db: Database) -> None:
    db.execute("DELETE FROM grants WHERE until < ?", [time.time()])


def token_set(db: Database, kind: Kind, account: str | None, subject: str = "") -> TokenSet:
    """An account's grants in the form that its devices keep, to rebuild a lost database."""
    sql = """SELECT token, ended FROM grants
        WHERE account = ? AND subject = ? AND kind = ? ORDER BY token"""
    rows = db.execute(sql, [account, subject, kind]).fetchall()
    return {
        "live": [token for token, ended in rows if not ended],
        "ended": [token for token, ended in rows if ended],
    }


def add_token_set(db: Database, kind: Kind, account: str, subject: str, tokens: TokenSet) -> bool:
    """Takes in the grants that a device remembers. Returns whether any of it was news."""
    before = token_set(db, kind, account, subject)
    if unite(before, tokens) == before:
        return False
    db.conn.executemany(
        """INSERT INTO grants (kind, token, account, subject, ended) VALUES (?, ?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET ended = max(ended, excluded.ended)""",
        [
            (kind, token, account, subject, token in tokens["ended"])
            for token in tokens["live"] + tokens["ended"]
        ],
    )
    db.execute(
        """DELETE FROM grants WHERE id IN (SELECT id FROM grants
        WHERE account = ? AND subject = ? AND kind = ?
        ORDER BY ended, id DESC LIMIT -1 OFFSET ?)""",
        [account, subject, kind, MOST_TOKENS // 2],
    )
    return True


def pass_on(db: Database, kind: Kind, old: str, new: str, subject: str = "") -> None:
    """Moves grants from one account to another. They keep their rows, and so their age."""
    where = "WHERE account = ? AND subject = ? AND kind = ?"
    db.execute(f"UPDATE OR IGNORE grants SET account = ? {where}", [new, old, subject, kind])
    add_token_set(db, kind, new, subject, token_set(db, kind, old, subject))
    db.execute(f"DELETE FROM grants {where}", [old, subject, kind])
