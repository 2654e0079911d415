"""Online tables: a row of state for each, its seats and deadline, and every action of its matches.

What the state means is the relay's business.
"""

import json
import time
from collections.abc import Callable
from typing import NamedTuple

from engine.records.types import Head, Shuffle
from server.store.connection import Database, column, one

_IN_LIST = "IN (SELECT value FROM json_each(?))"
_MOST_FOR_A_CLUB = 50


class Overtaken(Exception):
    """Another process changed the table first."""


class TableRow(NamedTuple):
    code: str
    version: int
    changed: float
    state: str
    news: str
    """The latest versions' announcements, by which other processes learn of them."""
    due: float | None
    unlinked: str = "[]"
    """Pairs of a removed device and its remover, which the state does not yet allow for."""


class Seat(NamedTuple):
    """A device's place at a table. `seat` is None for someone who is waiting for one."""

    device: str
    seat: int | None
    is_listed: bool


class StoredAction(NamedTuple):
    position: int
    action: str
    action_id: str | None
    shuffle: Shuffle | None


def table_row(db: Database, code: str) -> TableRow | None:
    sql = """SELECT code, version, changed, state, news, due, unlinked
        FROM tables LEFT JOIN deadlines ON table_code = code WHERE code = ?"""
    row = one(db, sql, code)
    return row and TableRow(*row)


def stored_version(db: Database, code: str) -> int | None:
    row = one(db, "SELECT version FROM tables WHERE code = ?", code)
    return row and row[0]


def stored_versions(db: Database, codes: list[str]) -> dict[str, int]:
    sql = f"SELECT code, version FROM tables WHERE code {_IN_LIST}"
    return dict(db.execute(sql, [json.dumps(codes)]).fetchall())


def insert_table(db: Database, code: str, club: str | None, state: str) -> bool:
    """Stores a new table. Returns False if the code is taken."""
    sql = (
        "INSERT OR IGNORE INTO tables (code, version, changed, club, state) VALUES (?, 0, ?, ?, ?)"
    )
    return bool(db.execute(sql, [code, time.time(), club, state]).rowcount)


def update_table(
    db: Database, code: str, version: int, state: str, open_for: str | None, news: str
) -> None:
    """Stores the table's next version, if its last is still the stored one."""
    sql = """UPDATE tables SET version = ?2, state = ?3, open_for = ?4, news = ?5, changed = ?6,
        unlinked = '[]' WHERE code = ?1 AND version = ?2 - 1"""
    if not db.conn.execute(sql, [code, version, state, open_for, news, time.time()]).rowcount:
        raise Overtaken


def replace_seats(db: Database, code: str, seats: list[Seat]) -> None:
    db.conn.execute("DELETE FROM seats WHERE table_code = ?", [code])
    db.conn.executemany("INSERT INTO seats VALUES (?, ?, ?, ?)", [(code, *seat) for seat in seats])


def set_deadline(db: Database, code: str, due: float | None) -> None:
    db.conn.execute("DELETE FROM deadlines WHERE table_code = ?", [code])
    if due is not None:
        db.conn.execute("INSERT INTO deadlines VALUES (?, ?)", [code, due])


def add_actions(db: Database, code: str, head: Head, actions: list[StoredAction]) -> None:
    execute = db.conn.execute
    for position, action, action_id, shuffle in actions:
        if position == 0:
            execute("INSERT INTO matches VALUES (?, ?, ?, 0)", [head["id"], code, json.dumps(head)])
        values = [head["id"], position, action, action_id, shuffle and json.dumps(shuffle)]
        execute("INSERT INTO actions VALUES (?, ?, ?, ?, ?)", values)


def replace_actions(db: Database, code: str, head: Head, actions: list[StoredAction]) -> None:
    """Stores a match afresh, from a receipt, and notes how far that vouches for it."""
    db.conn.execute("DELETE FROM actions WHERE match_id = ?", [head["id"]])
    db.conn.execute("DELETE FROM matches WHERE id = ?", [head["id"]])
    add_actions(db, code, head, actions)
    sql = "UPDATE matches SET vouched = ? WHERE id = ?"
    db.conn.execute(sql, [actions[-1].position + 1, head["id"]])


def vouched_for(db: Database, match_id: str) -> int:
    """The position up to which a match was taken back from a receipt."""
    return one(db, "SELECT vouched FROM matches WHERE id = ?", match_id)[0]


def accounts_holding(db: Database, match_id: str) -> list[str]:
    """The accounts whose history follows a match in progress."""
    sql = "SELECT account FROM history WHERE id = ? AND record IS NULL AND NOT deleted"
    return column(db, sql, match_id)


def set_receipt(db: Database, match_id: str, receipt: str) -> None:
    sql = "UPDATE matches SET head = json_set(head, '$.receipt', ?) WHERE id = ?"
    db.conn.execute(sql, [receipt, match_id])


def actions_between(db: Database, match_id: str, first: int, end: int) -> list[str]:
    sql = """SELECT action FROM actions WHERE match_id = ? AND position >= ? AND position < ?
        ORDER BY position"""
    return column(db, sql, match_id, first, end)


def was_applied(db: Database, match_id: str, position: int, action_id: str) -> bool:
    # Table talk may land a few places after the position that it answered.
    sql = """SELECT 1 FROM actions
        WHERE match_id = ?1 AND position BETWEEN ?2 AND ?2 + 12 AND action_id = ?3"""
    return one(db, sql, match_id, position, action_id) is not None


def open_tables(db: Database, rules: str) -> list[str]:
    """The codes of a game's open quick tables, oldest first so that strangers gather at one."""
    return column(db, "SELECT code FROM tables WHERE open_for = ? ORDER BY rowid LIMIT 10", rules)


def games_awaited(db: Database) -> list[str]:
    """The games that have an open quick table."""
    return column(db, "SELECT DISTINCT open_for FROM tables WHERE open_for IS NOT NULL")


def lobby_opened_by(db: Database, device: str, request: str) -> str | None:
    """The code of the lobby that a device opened with a message of that id."""
    sql = """SELECT code FROM seats JOIN tables ON code = table_code WHERE device = ?
        AND json_extract(state, '$.request') = ? AND json_extract(state, '$.match') IS NULL"""
    row = one(db, sql, device, request)
    return row and row[0]


def tables_listed_for(db: Database, devices: list[str]) -> list[str]:
    sql = f"SELECT DISTINCT table_code FROM seats WHERE device {_IN_LIST} AND is_listed"
    return column(db, sql, json.dumps(devices))


def note_unlinked(db: Database, removed: str, remover: str, linked: list[str]) -> list[str]:
    """Notes a device's removal at each table that names it, and returns their codes.

    Each falls due at once, so that it is stored anew without the device.
    """
    sql = f"""UPDATE tables
        SET version = version + 1, unlinked = json_insert(unlinked, '$[#]', json_array(?, ?))
        WHERE code IN (SELECT table_code FROM seats WHERE device {_IN_LIST})
            AND (instr(state, ?) OR instr(unlinked, ?))
        RETURNING code"""
    codes = column(db, sql, removed, remover, json.dumps([removed, *linked]), removed, removed)
    db.conn.executemany("INSERT OR REPLACE INTO deadlines VALUES (?, 0)", zip(codes))
    return codes


def tables_of_club(db: Database, club: str) -> list[str]:
    sql = "SELECT code FROM tables WHERE club = ? ORDER BY changed DESC LIMIT ?"
    return column(db, sql, club, _MOST_FOR_A_CLUB)


def tables_due(db: Database, now: float) -> list[str]:
    return column(db, "SELECT table_code FROM deadlines WHERE due <= ? ORDER BY due", now)


def tables_with_deadlines(db: Database) -> list[str]:
    return column(db, "SELECT table_code FROM deadlines")


def tables_changed_after(db: Database, moment: float) -> list[str]:
    """Of the tables with deadlines, those stored at a later time, by a clock since set back."""
    sql = "SELECT code FROM deadlines CROSS JOIN tables ON code = table_code WHERE changed > ?"
    return column(db, sql, moment)


def idle_tables(db: Database, since: float) -> list[str]:
    """The codes of the tables unchanged since then, apart from those with a deadline to come."""
    sql = """SELECT code FROM tables
        WHERE changed < ? AND code NOT IN (SELECT table_code FROM deadlines)"""
    return column(db, sql, since)


def expire_table(
    db: Database, code: str, since: float, keep: Callable[[Database, str], None]
) -> None:
    """Deletes an idle table. `keep` is first called for each of its matches."""
    if not db.execute("DELETE FROM tables WHERE code = ? AND changed < ?", [code, since]).rowcount:
        return
    for match_id in column(db, "SELECT id FROM matches WHERE table_code = ?", code):
        keep(db, match_id)
        sql = "UPDATE history SET record = json_remove(record, '$.receipt') WHERE id = ?"
        db.execute(sql, [match_id])
        db.execute("DELETE FROM actions WHERE match_id = ?", [match_id])
    for name in ("matches", "seats", "deadlines"):
        db.execute(f"DELETE FROM {name} WHERE table_code = ?", [code])
