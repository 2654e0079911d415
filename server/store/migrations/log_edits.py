"""Reading and adding to logs in a migration, where no policy may run."""

import json
import secrets

from sqlite_utils import Database

from engine.edits.log import Log
from engine.edits.types import Edit
from server.store.connection import column


def random_token() -> str:
    return secrets.token_hex(8)


def new_change(db: Database, account: str = "") -> int:
    sql = "INSERT INTO changes (account, token) VALUES (?, ?)"
    return db.execute(sql, [account, random_token()]).lastrowid or 0


def read_log(db: Database, log: int | None) -> Log:
    return Log(map(json.loads, column(db, "SELECT edit FROM log_edits WHERE log = ?", log)))


def add_edits(db: Database, log: int, edits: list[Edit]) -> None:
    """Stores the edits that a log lacks, and has its holders ask about it again."""
    for edit in edits:
        sql = "INSERT OR IGNORE INTO log_edits (log, id, key, edit) VALUES (?, ?, ?, ?)"
        db.execute(sql, [log, edit["id"], edit["key"], json.dumps(edit, separators=(",", ":"))])
    db.execute(
        """UPDATE logs SET change = ?2, (clock, edits, bytes) = (
            SELECT coalesce(max(json_extract(edit, '$.clock')), 0), count(*), total(length(edit))
            FROM log_edits WHERE log = ?1) WHERE number = ?1""",
        [log, new_change(db)],
    )
