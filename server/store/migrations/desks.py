"""Events that a desk sent whole become logs, and event codes become grants."""

import hashlib
import json
import logging
from contextlib import suppress

from sqlite_utils import Database, Migrations

from engine.edits.edit import fixed_edit
from engine.edits.log import Log
from engine.errors import RuleError
from engine.tournament.files import desk_event
from engine.tournament.imports import edits_from_copy
from engine.tournament.people import answer, from_phone
from engine.tournament.registers import match_at, match_key
from engine.tournament.replay import changes_for, event_in
from engine.tournament.results import hear
from engine.tournament.types import Event
from engine.types import Json
from server.store.migrations.log_edits import add_edits, random_token, read_log

migrations = Migrations("desks")
_log = logging.getLogger(__name__)


@migrations()
def whole_events_into_logs(db: Database) -> None:
    """Gives a log to each event of format 1, with what its desk had not yet read."""
    for code, key, copy in db.execute(
        "SELECT code, key, copy FROM events WHERE log IS NULL"
    ).fetchall():
        sql = "SELECT body FROM event_messages WHERE event = ? ORDER BY id"
        unread = [json.loads(body) for (body,) in db.execute(sql, [code]).fetchall()]
        try:
            log = _log_of(code, json.loads(copy), unread)
        except RuleError as error:
            _log.warning("event %s waits for its desk to bring it back: %s", code, error)
            db.execute("DELETE FROM events WHERE code = ?", [code])
            db.execute("DELETE FROM event_messages WHERE event = ?", [code])
            continue
        number = _new_log(db, key)
        add_edits(db, number, log.edits())
        db.execute("UPDATE events SET log = ? WHERE code = ?", [number, code])
    for sql in (
        "DELETE FROM event_messages WHERE json_extract(body, '$.token') IS NULL",
        "DROP INDEX idx_events_key",
        *[f"ALTER TABLE events DROP COLUMN {name}" for name in ("desk", "key", "copy", "ahead_by")],
        "INSERT INTO grants (kind, token, log) SELECT 'event_code', code, log FROM events",
    ):
        db.execute(sql)


def _log_of(code: str, given: Json, unread: list[Json]) -> Log:
    copy = desk_event(given)
    log = Log([fixed_edit("about/code", code, 0), *edits_from_copy(Log(), copy)])
    places = {
        match.get("token"): match_key(copy, number, checked)
        for number, rounds in enumerate(zip(given.get("rounds", []), copy["rounds"]), 1)
        for match, checked in zip(*rounds)
    }

    def read(event: Event) -> None:
        for message in unread:
            with suppress(RuleError):
                if "name" in message and message["id"] not in given.get("signed", []):
                    person = from_phone(event, "", message["name"], "", "")
                    person.pop("phone", None)
                    answer(event, person, "here")
                elif "token" in message and message["token"] in places:
                    if match := match_at(event, places[message["token"]]):
                        hear(event, match, message)  # type: ignore[arg-type]

    log.write(changes_for(log, read), "server", random_token)
    return log


def _new_log(db: Database, key: str) -> int:
    """Makes the log that a desk's key leads to, or one of another name if that is taken."""
    name = "desk:" + key[:16]
    if db.execute("SELECT 1 FROM logs WHERE name = ?", [name]).fetchall():
        name = "desk:" + random_token()
    number = db.execute("INSERT INTO logs (name) VALUES (?)", [name]).lastrowid
    token = hashlib.sha256(f"{name} {key}".encode()).hexdigest()
    db.execute("INSERT INTO grants (kind, token, log) VALUES ('log_key', ?, ?)", [token, number])
    return number or 0


@migrations()
def secret_table_tokens(db: Database) -> None:
    """Replaces the tokens that anyone could guess, and works out each event again from its log."""
    for code, number in db.execute("SELECT code, log FROM events").fetchall():
        log = read_log(db, number)
        event = event_in(log)
        tokens = {
            "token/" + match_key(event, round_number, match): random_token()
            for round_number, matches in enumerate(event["rounds"], 1)
            for match in matches
            if len(match["teams"]) == 2 and "token" not in match
        }
        add_edits(db, number, log.write(tokens, "server", random_token))
        event = {**event_in(log), "code": code}
        db.execute("UPDATE events SET event = ? WHERE code = ?", [json.dumps(event), code])


@migrations()
def reserve_open_seats(db: Database) -> None:
    """A seat at an event's table that went to whoever came first now needs the desk's leave."""
    for seat in range(4):
        db.execute(
            """UPDATE tables SET state = json_set(state, ?1, json('[]'))
            WHERE json_type(state, ?1) = 'null'""",
            [f"$.reservation.holders[{seat}]"],
        )
