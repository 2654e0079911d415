"""Tournament nights that are live. A row holds what its desk's log adds up to, ready to serve."""

import json
import logging
import secrets
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import NotRequired

from engine.codes import new_code
from engine.errors import RuleError
from engine.tournament.event import all_matches, event_score, is_pending
from engine.tournament.imports import MOST_DESK_EDITS
from engine.tournament.registers import differences, registers_of
from engine.tournament.replay import blank_event
from engine.tournament.results import find_match, hear
from engine.tournament.types import Event, EventMatch, Report
from server.refusal import Refusal
from server.store.connection import Database, one
from server.sync import logs

MOST_DESK_BYTES = 3 * 2**20
_MOST_CHANGES_OF_MIND = 20
_log = logging.getLogger(__name__)


class KeptReport(Report):
    by: NotRequired[str]
    changes: NotRequired[int]
    """How often the table has changed the desk's log."""


@dataclass
class Live:
    code: str
    log: int
    event: Event
    ahead_by: int
    """How far an older app's desk has its clock ahead of ours, in milliseconds."""


def event_time(ahead_by: int) -> int:
    return round(time.time() * 1000) + ahead_by


def add_event(db: Database, code: str | None, key: str, log: int) -> str:
    """A code that this database has lost can be taken again. `key` is that of the log."""
    while code is None or one(db, "SELECT 1 FROM events WHERE code = ?", code):
        code = new_code(secrets.randbelow)
    db.execute(
        "INSERT INTO events (code, desk, key, changed, event, log) VALUES (?, '', ?, ?, ?, ?)",
        [code, key, time.time(), json.dumps(blank_event()), log],
    )
    return code


def save_event(db: Database, code: str, event: Event) -> None:
    sql = "UPDATE events SET event = ?, day = ? WHERE code = ?"
    db.execute(sql, [json.dumps(event), event.get("date"), code])
    _touch(db, code)


def _touch(db: Database, code: str) -> None:
    sql = "UPDATE events SET changed = max(?, changed + 0.001) WHERE code = ?"
    db.execute(sql, [time.time(), code])


def version_of(db: Database, code: str) -> tuple[str, int]:
    """Something that differs after every change, and `ahead_by`, without reading the event."""
    row = one(db, "SELECT changed, ahead_by FROM events WHERE code = ?", code)
    if row is None:
        raise Refusal("no_such_code")
    return str(round(row[0] * 10_000)), row[1]


def stored_event(db: Database, column: str, value: object) -> Live | None:
    """By its `code` or its `log`, even if it was deleted."""
    sql = f"SELECT code, log, event, ahead_by FROM events WHERE {column} = ? AND log IS NOT NULL"
    row = one(db, sql, value)
    return row and Live(row[0], row[1], json.loads(row[2]), row[3])


def live_event(db: Database, code: str) -> Live:
    live = stored_event(db, "code", code)
    if live is None or live.event.get("deleted"):
        raise Refusal("no_such_code")
    return live


def has_room(db: Database, log: int, share: float = 1) -> bool:
    """Whether a log is within some share of its limits, which keep it quick to replay."""
    edits, size = one(db, "SELECT edits, bytes FROM logs WHERE number = ?", log)
    return edits < share * MOST_DESK_EDITS and size < share * MOST_DESK_BYTES


def change_event(db: Database, live: Live, change: Callable[[Event], object]) -> bool:
    """The server acts as one more official. Returns whether anything changed."""
    before = registers_of(live.event)
    change(live.event)
    changes = differences(before, registers_of(live.event))
    return bool(changes and logs.append(db, live.log, changes))


def table_of(db: Database, code: str, token: str) -> tuple[Live, EventMatch]:
    live = live_event(db, code)
    match = find_match(live.event, token)
    if match is None or (token.startswith("imported") and not _may_be_scanned(db, live, match)):
        raise Refusal("no_such_code")
    return live, match


def _may_be_scanned(db: Database, live: Live, match: EventMatch) -> bool:
    """The first release gives imported matches tokens that anyone can guess, and cannot be given
    others. So they work only where that desk may have put them on a table as a QR code."""
    if "online" in match and live.event.get("in_app"):
        return False
    return is_pending(match) or last_report(db, live.code, match) is not None


def table_exists(db: Database, code: str, token: str) -> bool:
    try:
        table_of(db, code, token)
    except Refusal:
        return False
    return True


def leave_message(db: Database, code: str, slot: str, body: Mapping[str, object]) -> None:
    """A later message in the same slot replaces the earlier one."""
    sql = "INSERT OR REPLACE INTO event_messages (event, slot, body) VALUES (?, ?, ?)"
    db.execute(sql, [code, slot, json.dumps(body)])
    _touch(db, code)


def _messages(db: Database, code: str) -> list[str]:
    sql = "SELECT body FROM event_messages WHERE event = ? ORDER BY id"
    return [row[0] for row in db.execute(sql, [code]).fetchall()]


def sign_ins(db: Database, code: str) -> list[dict[str, str]]:
    """For an older app's desk, which adds the names itself."""
    return [each for each in map(json.loads, _messages(db, code)) if "name" in each]


def reports(db: Database, code: str) -> list[KeptReport]:
    return [each for each in map(json.loads, _messages(db, code)) if "token" in each]


def _slot(match: EventMatch) -> str:
    return "table " + min([match.get("token", ""), *match.get("other_tokens", [])])


def last_report(db: Database, code: str, match: EventMatch) -> KeptReport | None:
    sql = "SELECT body FROM event_messages WHERE event = ? AND slot = ?"
    row = one(db, sql, code, _slot(match))
    return row and json.loads(row[0])


def take_report(
    db: Database, live: Live, match: EventMatch, report: KeptReport, shared: bool
) -> None:
    """A table has one slot, so it can crowd out no other. A score after a final one retracts it.

    Unless the sheet is `shared`, each phone has its own, and cannot undo what another has sent.
    """
    last = last_report(db, live.code, match)
    if last is not None:
        is_own = shared or last.get("by") == report.get("by")
        if not (is_own or report["is_final"]) and (last["is_final"] or not any(report["score"])):
            return
        retracts = last["score"] if last["is_final"] else last.get("retracts")
        if retracts and not (report["is_final"] and report["score"] == retracts):
            if not (report["is_final"] and last["is_final"]):
                report["retracts"] = retracts
    report["changes"] = last.get("changes", 0) if last else 0
    if report["is_final"] or "retracts" in report:
        if change_event(db, live, lambda event: hear(event, match, report)):
            report["changes"] += 1
            if report["changes"] > _MOST_CHANGES_OF_MIND or not has_room(db, live.log):
                raise Refusal("too_large")
    leave_message(db, live.code, _slot(match), report)


def hear_table(
    db: Database,
    code: str,
    table: str,
    summary: Mapping[str, object],
    is_time_up: bool,
    conceded: int | None,
) -> None:
    """The score at one of an event's online tables. It never holds up that table's own write."""
    try:
        live = live_event(db, code)
        for match in [each for each in all_matches(live.event) if each.get("online") == table][:1]:
            played = summary if conceded is None else {**summary, "winner": None}
            report: KeptReport = {
                "token": match.get("token", table),
                "score": event_score(live.event["rules"], played),
                "is_final": is_time_up or summary["winner"] is not None,
            }
            if conceded is not None:
                report["conceded"] = conceded
            take_report(db, live, match, report, True)
    except (Refusal, RuleError) as error:
        _log.info("an event did not take its table's score: %s", error)


def delete_event(db: Database, code: str) -> None:
    db.execute("DELETE FROM events WHERE code = ?", [code])
    db.execute("DELETE FROM event_messages WHERE event = ?", [code])


def expire_events(db: Database, since: float) -> None:
    """A night that is still to come stays. A log that devices hold outlives its event."""
    sql = "SELECT code, log FROM events WHERE changed < ? AND coalesce(day, '') < ? LIMIT 50"
    day = date.fromtimestamp(max(since, 86_400)).isoformat()
    for code, log in db.execute(sql, [since, day]).fetchall():
        delete_event(db, code)
        if log is not None:
            logs.drop_if_abandoned(db, log)
