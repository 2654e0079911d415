"""Tournament nights that have gone live: the desk's copy of each, and messages for the desk."""

import json
import secrets
import time

from sqlite_utils import Database

from engine.codes import new_code
from engine.types import Json
from server.codes import digest
from server.refusal import Refusal
from server.store.database import one

MOST_MESSAGES = 3000


def publish_event(db: Database, device: str, key: str, code: str | None, event: Json) -> str:
    """`key` is the organiser's secret. A code that this database has lost can be taken again."""
    row = one(db, "SELECT desk, key FROM events WHERE code = ?", code)
    if row and tuple(row) != (device, digest(key)):
        raise Refusal("not_organiser")
    code = code or new_code(secrets.randbelow)
    db.execute(
        "INSERT OR REPLACE INTO events VALUES (?, ?, ?, ?, ?)",
        [code, device, digest(key), time.time(), json.dumps(event)],
    )
    return code


def take_desk(db: Database, device: str, key: str, code: str) -> Json:
    """The desk moves to this device; the one that had it can change nothing more."""
    if not db.execute(
        "UPDATE events SET desk = ? WHERE code = ? AND key = ?", [device, code, digest(key)]
    ).rowcount:
        raise Refusal("no_such_code")
    return read_event(db, code)


def is_desk(db: Database, device: str, code: str) -> bool:
    return one(db, "SELECT 1 FROM events WHERE code = ? AND desk = ?", code, device) is not None


def require_desk(db: Database, device: str, code: str) -> None:
    if not is_desk(db, device, code):
        read_event(db, code)
        raise Refusal("not_organiser")


def read_event(db: Database, code: str) -> Json:
    row = one(db, "SELECT event FROM events WHERE code = ?", code)
    if row is None:
        raise Refusal("no_such_code")
    return json.loads(row[0])


def leave_message(db: Database, code: str, slot: str, body: Json) -> None:
    """A later message in the same slot replaces the earlier one."""
    if one(db, "SELECT count(*) FROM event_messages WHERE event = ?", code)[0] >= MOST_MESSAGES:
        raise Refusal("too_large")
    sql = "INSERT OR REPLACE INTO event_messages (event, slot, body) VALUES (?, ?, ?)"
    db.execute(sql, [code, slot, json.dumps(body)])


def leave_report(db: Database, code: str, slot: str, report: Json) -> None:
    """A score so far that follows a final one `retracts` it."""
    row = one(db, "SELECT body FROM event_messages WHERE event = ? AND slot = ?", code, slot)
    last = json.loads(row[0]) if row else {}
    retracts = last["score"] if last.get("is_final") else last.get("retracts")
    if retracts and not (report["is_final"] and report["score"] == retracts):
        if not (report["is_final"] and last["is_final"]):
            report = {**report, "retracts": retracts}
    leave_message(db, code, slot, report)


def messages_for(db: Database, code: str) -> list[Json]:
    rows = db.execute(
        "SELECT body FROM event_messages WHERE event = ? ORDER BY id", [code]
    ).fetchall()
    return [json.loads(row[0]) for row in rows]


def expire_events(db: Database, since: float) -> None:
    db.execute("DELETE FROM events WHERE changed < ?", [since])
    db.execute("DELETE FROM event_messages WHERE event NOT IN (SELECT code FROM events)")


def table_exists(db: Database, code: str, token: str) -> bool:
    row = one(db, "SELECT event FROM events WHERE code = ?", code)
    rounds = json.loads(row[0])["rounds"] if row else []
    return any(match.get("token") == token for matches in rounds for match in matches)


def ask_for_seat(db: Database, code: str, table: str, seat: int | None, device: str) -> None:
    """A phone that was refused a seat asks the desk for it."""


def hear_table(
    db: Database, code: str, table: str, summary: object, is_time_up: bool, conceded: int | None
) -> None:
    """The score at one of an event's online tables."""
