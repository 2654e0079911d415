"""Tournament nights that are live. A row holds what its desk's log adds up to, ready to serve."""

import json
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from engine.codes import new_code
from engine.tournament.imports import MOST_DESK_EDITS
from engine.tournament.registers import differences, registers_of
from engine.tournament.types import Event
from server.events.phones import with_tags
from server.refusal import Refusal
from server.store import grants
from server.store.connection import Database, one
from server.sync import logs

MOST_DESK_BYTES = 3 * 2**20


@dataclass
class Live:
    code: str
    log: int
    event: Event


def event_time() -> int:
    """The time that every event's clocks go by, in milliseconds."""
    return round(time.time() * 1000)


def settle_code(db: Database, log: int, current: str | None, wanted: str | None) -> str:
    """Returns the code that an event goes by from now on, and grants it if it is new.

    The code that its log names is `wanted`. That is taken if this database never gave it, as after
    a loss, or a restore from before it was renewed.
    """
    if wanted and grants.look_up(db, "event_code", wanted) is None:
        code = wanted
    elif kept := [each for each in (current, wanted) if each and log_of_code(db, each) == log]:
        code = kept[0]
    else:
        while grants.look_up(db, "event_code", code := new_code(secrets.randbelow)):
            pass
    if current is None:
        db.execute("INSERT INTO events (code, changed, log) VALUES (?, 0, ?)", [code, log])
    elif code != current:
        grants.end(db, "event_code", log=log)
        db.execute("UPDATE events SET code = ? WHERE code = ?", [code, current])
        db.execute("UPDATE event_messages SET event = ? WHERE event = ?", [code, current])
    grants.give(db, "event_code", code, log=log)
    return code


def log_of_code(db: Database, code: str) -> int | None:
    grant = grants.find(db, "event_code", code)
    return grant.log if grant else None


def save_event(db: Database, code: str, event: Event) -> None:
    sql = "UPDATE events SET event = ?, day = ? WHERE code = ?"
    db.execute(sql, [json.dumps(event), event.get("date"), code])
    touch(db, code)


def touch(db: Database, code: str) -> None:
    """Has the room fetch the event again."""
    sql = "UPDATE events SET changed = max(?, changed + 0.001) WHERE code = ?"
    db.execute(sql, [time.time(), code])


def version_of(db: Database, code: str) -> str | None:
    """Something that differs after every change, found without reading the event."""
    row = one(db, "SELECT changed FROM events WHERE log = ?", log_of_code(db, code))
    return row and str(round(row[0] * 10_000))


def stored_event(db: Database, column: str, value: object) -> Live | None:
    """An event by its `code` or its `log`, even if it was deleted."""
    row = one(db, f"SELECT code, log, event FROM events WHERE {column} = ?", value)
    return row and Live(row[0], row[1], json.loads(row[2]))


def live_event(db: Database, code: str) -> Live:
    """The event that a code opens. Raises Refusal."""
    live = stored_event(db, "log", log_of_code(db, code))
    if live is None or live.event.get("deleted"):
        raise Refusal("no_such_code")
    return live


def has_room(db: Database, log: int, share: float = 1) -> bool:
    """Whether a log is within some share of its limits, which keep it quick to replay."""
    edits, size = one(db, "SELECT edits, bytes FROM logs WHERE number = ?", log)
    return edits < share * MOST_DESK_EDITS and size < share * MOST_DESK_BYTES


def change_event(db: Database, live: Live, change: Callable[[Event], object]) -> bool:
    """Changes an event as one more official would. Returns whether anything changed."""
    before = registers_of(live.event)
    change(live.event)
    changes = differences(before, registers_of(live.event))
    return bool(changes and logs.append(db, live.log, with_tags(db, live.log, changes)))


def delete_event(db: Database, code: str) -> None:
    db.execute("DELETE FROM events WHERE code = ?", [code])
    db.execute("DELETE FROM event_messages WHERE event = ?", [code])


def expire_events(db: Database, since: float) -> None:
    """Deletes events unchanged since then, unless they are to come. A log that is held stays."""
    sql = "SELECT code, log FROM events WHERE changed < ? AND coalesce(day, '') < ? LIMIT 50"
    day = date.fromtimestamp(max(since, 86_400)).isoformat()
    for code, log in db.execute(sql, [since, day]).fetchall():
        delete_event(db, code)
        logs.drop_if_abandoned(db, log)
