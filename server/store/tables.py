"""Online tables: a row of state for each, and a row for every action of their matches."""

import json
import secrets
import time

from sqlite_utils import Database

from engine.codes import new_code
from engine.games.base import Rules
from engine.types import Json
from server.relay.table import Table, new_table
from server.store.accounts import account_of
from server.store.database import one
from server.store.history import online_record, put_match, record_of


class Overtaken(Exception):
    """Another process changed the table first."""


def table_state(db: Database, code: str) -> Json | None:
    row = one(db, "SELECT state FROM tables WHERE code = ?", code)
    return row and json.loads(row[0])


def stored_versions(db: Database, codes: list[str]) -> dict[str, int]:
    sql = "SELECT code, version FROM tables WHERE code IN (SELECT value FROM json_each(?))"
    return dict(db.execute(sql, [json.dumps(codes)]).fetchall())


def load_table(db: Database, code: str) -> Table | None:
    state = table_state(db, code)
    if state is None:
        return None
    rows = []
    if state["head"]:
        rows = db.execute(
            """SELECT action FROM actions WHERE match_id = ? AND position >= ? AND position < ?
            ORDER BY position""",
            [state["head"]["id"], state["summary"]["checkpoint"]["position"], state["position"]],
        ).fetchall()
    return Table(state, [row[0] for row in rows])


def create_table(db: Database, rules: Rules, **settings: object) -> str:
    while True:
        state = new_table(new_code(secrets.randbelow), rules, **settings).state
        sql = "INSERT OR IGNORE INTO tables (code, version, changed, state) VALUES (?, 0, ?, ?)"
        if db.execute(sql, [state["code"], time.time(), json.dumps(state)]).rowcount:
            return state["code"]


def save_table(db: Database, table: Table, now: float) -> None:
    """Stores the table's next version, if its last is still the stored one."""
    state, execute = table.state, db.conn.execute
    row = [state["version"], table.open_for(), now, json.dumps(state), state["code"]]
    sql = (
        "UPDATE tables SET version = ?1, open_for = ?2, changed = ?3, state = ?4 "
        "WHERE code = ?5 AND version = ?1 - 1"
    )
    if not execute(sql, row).rowcount:
        raise Overtaken
    head = state["head"]
    for position, action, action_id, shuffle in table.unsaved:
        if position == 0:
            execute(
                "INSERT INTO matches VALUES (?, ?, ?)",
                [head["id"], state["code"], json.dumps(head)],
            )
        values = [head["id"], position, action, action_id, shuffle and json.dumps(shuffle)]
        execute("INSERT INTO actions VALUES (?, ?, ?, ?, ?)", values)
    if any(event["code"] in ("ended", "won") for event in table.events):
        _add_to_histories(db, table)


def _add_to_histories(db: Database, table: Table) -> None:
    """Only between hands, when no tile is secret any more."""
    head, summary, position = [table.state[key] for key in ("head", "summary", "position")]
    record = None if summary["winner"] is None else online_record(db, head["id"], position)
    for device, member in table.state["members"].items():
        if member["seat"] is not None and not member.get("absent"):  # never came to this match
            own = {"viewpoint": member["seat"]}
            put_match(
                db,
                account_of(db, device),
                {**head, **own},
                summary,
                position,
                record and {**record, **own},
            )


def was_applied(db: Database, match_id: str, position: int, action_id: str) -> bool:
    # Table talk may land a few places after the position that it answered.
    sql = """SELECT 1 FROM actions
        WHERE match_id = ?1 AND position BETWEEN ?2 AND ?2 + 12 AND action_id = ?3"""
    return one(db, sql, match_id, position, action_id) is not None


def open_tables(db: Database, rules: str) -> list[str]:
    """Oldest first, so that everyone who is looking agrees on where to gather."""
    sql = "SELECT code FROM tables WHERE open_for = ? ORDER BY rowid LIMIT 10"
    return [row[0] for row in db.execute(sql, [rules]).fetchall()]


def tables_naming(db: Database, device: str) -> list[str]:
    sql = "SELECT code FROM tables WHERE instr(state, ?)"
    return [row[0] for row in db.execute(sql, [device]).fetchall()]


def idle_tables(db: Database, since: float) -> list[str]:
    return [
        row[0]
        for row in db.execute("SELECT code FROM tables WHERE changed < ?", [since]).fetchall()
    ]


def expire_table(db: Database, code: str, since: float) -> None:
    """Its players keep their records of its matches."""
    if not db.execute("DELETE FROM tables WHERE code = ? AND changed < ?", [code, since]).rowcount:
        return
    for (match_id,) in db.execute("SELECT id FROM matches WHERE table_code = ?", [code]).fetchall():
        sql = "SELECT * FROM history WHERE id = ? AND record IS NULL AND NOT deleted"
        for row in list(db.query(sql, [match_id])):
            db.execute(
                "UPDATE history SET record = ? WHERE account = ? AND id = ?",
                [json.dumps(record_of(db, row)), row["account"], match_id],
            )
        db.execute("DELETE FROM actions WHERE match_id = ?", [match_id])
    db.execute("DELETE FROM matches WHERE table_code = ?", [code])
