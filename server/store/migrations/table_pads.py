"""Taking the tokens out of the ids of events' pads, which were `CODE-TOKEN`."""

import hashlib
import json
from contextlib import suppress

from sqlite_utils import Database, Migrations

from engine.errors import RuleError
from engine.pad.sheet import Sheet
from engine.pad.table_ids import (
    is_old_table_id,
    renamed_table_edits,
    renamed_table_id,
    successor_token,
    table_key,
    table_pad_id,
)
from engine.pad.types import EventNews
from server.store.connection import column, one
from server.store.migrations.log_edits import add_edits, random_token, read_log

migrations = Migrations("table_pads")


@migrations()
def table_tokens_are_grants(db: Database) -> None:
    """Grants each live event's tokens, and has the server replace those that others may know."""
    sql = "SELECT subject FROM grants WHERE kind = 'match_link'"
    shared = {subject.removeprefix("pad:") for subject in column(db, sql)}
    sql = """SELECT DISTINCT json_extract(edit, '$.value'), log FROM log_edits
        JOIN logs ON number = log LEFT JOIN events USING (log)
        WHERE key = 'about/code' AND name GLOB 'desk:*' ORDER BY code IS NULL, log"""
    for code, desk in db.execute(sql).fetchall():
        log = read_log(db, desk)
        for key in log.keys("token/"):
            for token in [edit["value"] for edit in log.standing(key)]:
                _grant(db, desk, code, str(token), f"{code}-{token}" in shared)
            # A guessable token has just been replaced, but its pad must still reach the desk.
            former = [str(edit["value"]) for edit in log.history(key)[-2:-1]]
            if (
                former
                and former[0].startswith("imported")
                and log.history(key)[-1]["by"] == "server"
            ):
                _grant(db, desk, code, former[0], True)
                successor = successor_token(random_token(), table_pad_id(code, former[0]))
                add_edits(db, desk, log.write({key: successor}, "server", random_token))
    db.execute("INSERT INTO moves (kind, old) SELECT 'review', log FROM events")


def _grant(db: Database, desk: int, code: str, token: str, is_ended: bool) -> None:
    db.execute(
        """INSERT OR IGNORE INTO grants (kind, token, log, subject, ended)
        VALUES ('table_token', ?, ?, ?, ?)""",
        [f"{code}/{token}", desk, table_pad_id(code, token), is_ended],
    )


@migrations()
def ids_without_tokens(db: Database) -> None:
    """Renames each pad as a device does, with its holds, its links and its tombstones."""
    sql = "SELECT number, substr(name, 5) FROM logs WHERE name GLOB 'pad:??????-*'"
    for log, old_id in db.execute(sql).fetchall():
        if is_old_table_id(old_id):
            _rename_log(db, log, old_id)
    db.conn.create_function("renamed", 1, renamed_table_id)
    for table, name in (("log_holders", "name"), ("marks", "subject"), ("grants", "subject")):
        db.execute(
            f"""UPDATE {table} SET {name} = 'pad:' || renamed(substr({name}, 5))
            WHERE {name} GLOB 'pad:??????-*'"""
        )
    db.execute(
        """UPDATE marks SET subject = renamed(subject) WHERE subject GLOB '??????-*'
        AND (account, subject) IN (SELECT account, id FROM history WHERE deleted)"""
    )
    db.execute("UPDATE history SET id = renamed(id) WHERE deleted AND id GLOB '??????-*'")


def _rename_log(db: Database, number: int, old_id: str) -> None:
    code, _, token = old_id.partition("-")
    pad_id, key = renamed_table_id(old_id), table_key(code, token)
    edits = renamed_table_edits(old_id, read_log(db, number).edits())
    db.execute("DELETE FROM log_edits WHERE log = ?", [number])
    db.execute("UPDATE logs SET name = ? WHERE number = ?", ["pad:" + pad_id, number])
    add_edits(db, number, edits)

    sql = "SELECT 1 FROM grants WHERE log = ? AND token = ?"
    is_the_tables = one(db, sql, number, _digest(old_id, (old_id + "-at-an-event")[:64]))
    db.execute("DELETE FROM grants WHERE log = ?", [number])
    db.execute(
        "UPDATE log_holders SET keys = ? WHERE log = ?",
        [json.dumps([key] if is_the_tables else []), number],
    )
    if not is_the_tables:  # one phone's own sheet
        return
    sql = "SELECT ended FROM grants WHERE kind = 'table_token' AND token = ?"
    granted = one(db, sql, f"{code}/{token}")
    db.execute(
        "INSERT OR IGNORE INTO grants (kind, token, log, ended) VALUES ('open_key', ?, ?, ?)",
        [_digest(pad_id, key), number, granted[0] if granted else 1],
    )
    log = read_log(db, number)
    news: EventNews = {"code": code} if granted else {"code": code, "is_gone": True}
    with suppress(RuleError):  # a result is not sent twice, since the desk may have taken it back
        if (report := Sheet(pad_id, log).report())["is_final"]:
            news["received"] = report
    add_edits(db, number, log.write({"event": news}, "server", random_token))
    db.execute("INSERT INTO moves (kind, old) VALUES ('review', ?)", [number])


def _digest(pad_id: str, key: str) -> str:
    return hashlib.sha256(f"pad:{pad_id} {key}".encode()).hexdigest()
