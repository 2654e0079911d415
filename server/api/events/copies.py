"""Desks that hold and send the whole event, as the first release does. Each copy becomes edits."""

import json
import logging
import secrets
from collections.abc import Iterable
from functools import partial

from flask import Blueprint

from engine.codes import tidy_code
from engine.edits.log import Log
from engine.edits.types import Edit
from engine.errors import RuleError
from engine.fields import required
from engine.tournament.about import SETTINGS
from engine.tournament.files import desk_event
from engine.tournament.imports import KEY_LENGTH, edits_between, edits_from_copy
from engine.tournament.people import answer, from_phone
from engine.tournament.results import find_match, hear
from engine.tournament.types import Event
from engine.types import Json
from server.api.requests import body, device, guessing, store
from server.codes import digest, tidy_text
from server.events import live_events
from server.limits import yield_to_tables
from server.refusal import Refusal
from server.store.connection import Database, one
from server.store.database import Store
from server.sync import logs
from server.sync.keys import ended_keys

routes = Blueprint("copies", __name__)
_log = logging.getLogger(__name__)
_LARGEST_EVENT = 2**20
_EDITS_IN_A_WRITE = 200


def _is_retired(db: Database, log: int, key: str) -> bool:
    return bool(ended_keys(db, logs.policy_of(db, log), logs.name_of(db, log), [key]))


def _leads_to(db: Database, log: int, key: str) -> bool:
    return logs.find_log(db, logs.name_of(db, log), key) == log


def _new_log(db: Database, key: str) -> int:
    """The log that a newer app finds from the same key, unless another event has it."""
    log = logs.ensure_log(db, "desk:" + key[:16], key)
    is_taken = one(db, "SELECT 1 FROM events WHERE log = ?", log) or _is_retired(db, log, key)
    return logs.ensure_log(db, "desk:" + secrets.token_hex(8), key) if is_taken else log


def _admit(db: Database, me: str, key: str, code: str | None) -> tuple[str, int, str | None]:
    """The event's code, its log, and the last copy of it."""
    columns = "SELECT code, log, copy, desk FROM events WHERE log IS NOT NULL AND "
    row = one(db, columns + "code = ?", code)
    if row is None and len(key) == KEY_LENGTH and key == tidy_code(key):
        # The app makes a key for each night, so this is the same one, after a lost reply.
        row = one(db, columns + "key = ?", digest(key))
    elif row is not None and not (_leads_to(db, row[1], digest(key)) and row[3] in (me, "")):
        raise Refusal("not_organiser")
    if row is not None and row[3] != me and _is_retired(db, row[1], digest(key)):
        raise Refusal("not_organiser")
    if row is None:
        db.execute("DELETE FROM events WHERE log IS NULL AND key = ?", [digest(key)])
        log = _new_log(db, digest(key))
        row = (live_events.add_event(db, code, digest(key), log), log, None)
    db.execute("UPDATE events SET desk = ? WHERE code = ?", [me, row[0]])
    return row[0], row[1], row[2]


def _edits_for(log: Log, last: Json, given: Json, copy: Event) -> Iterable[Edit]:
    """Only a later state of the last copy can take anything away."""
    if last and last.get("handed") == given.get("handed"):
        before = desk_event(last)
        yield_to_tables()
        if before["revision"] <= copy["revision"]:
            return edits_between(log, before, copy)
    return edits_from_copy(log, copy)


def _insert(db: Database, log: int, edits: list[Edit]) -> None:
    if not live_events.has_room(db, log):
        raise Refusal("too_large")
    for edit in edits:
        logs.insert_edit(db, log, edit)


@routes.post("/<code>/desk")
def take_desk(code: str) -> Json:
    """The older app that had the desk can change nothing more. Newer ones all go on."""
    me, key = device(), digest(tidy_text(required(body(), "key"), "key", 64))

    def work(db: Database) -> Json:
        live = live_events.live_event(db, code)
        if not _leads_to(db, live.log, key):
            raise Refusal("no_such_code")
        if _is_retired(db, live.log, key):
            raise Refusal("old_code")
        last = json.loads(one(db, "SELECT copy FROM events WHERE code = ?", code)[0] or "{}")
        # An older app keeps whichever copy has more changes.
        sql = """SELECT count(*) FROM log_edits
            WHERE log = ? AND json_extract(edit, '$.by') NOT IN ('', 'server')"""
        copy = {
            **{name: value for name, value in last.items() if name not in SETTINGS},
            **live.event,
            "revision": min(int(last.get("revision", 0)) + one(db, sql, live.log)[0], 10**9),
            "signed": [each["id"] for each in live_events.sign_ins(db, code)],
            "handed": secrets.token_hex(8),
        }
        sql = "UPDATE events SET desk = ?, copy = ? WHERE code = ?"
        db.execute(sql, [me, json.dumps(copy), code])
        return {"event": copy, "id": logs.name_of(db, live.log).removeprefix("desk:")}

    with guessing():
        return store().write(work)


def give_stored_events_logs(database: Store) -> None:
    """Once, for the events that the first release stored."""
    for row in database.reader.execute("SELECT code FROM events WHERE log IS NULL").fetchall():
        try:
            database.write(partial(_give_log, code=row[0]))
        except RuleError as error:
            _log.warning("event %s waits for its desk to send it again: %s", row[0], error)


def _give_log(db: Database, code: str) -> None:
    row = one(db, "SELECT key, copy FROM events WHERE code = ? AND log IS NULL", code)
    if row is None:  # another process got there first
        return
    given, log = json.loads(row[1]), _new_log(db, row[0])
    copy = desk_event(given)
    sql = "UPDATE events SET log = ?, event = ? WHERE code = ?"
    db.execute(sql, [log, json.dumps(copy), code])
    logs.add_edits(db, log, edits_from_copy(Log(), copy))

    def read_inbox(event: Event) -> None:
        for arrival in live_events.sign_ins(db, code):
            if arrival["id"] not in given.get("signed", []):
                person = from_phone(event, "", arrival["name"], "", "")
                person.pop("phone", None)
                answer(event, person, "here")
        for report in live_events.reports(db, code):
            if match := find_match(event, report["token"]):
                hear(event, match, report)

    live_events.change_event(db, live_events.live_event(db, code), read_inbox)
