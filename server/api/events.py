"""A tournament night's live side: the desk publishes, the room reads, and tables write back."""

import time
from functools import partial

from flask import Blueprint, request
from sqlite_utils import Database

from engine.codes import tidy_code
from engine.fields import one_of, required, sequence, string, whole
from engine.games import rules_for
from engine.tournament.desk import desk_event, find_match
from engine.tournament.event import event_score, is_pending, latest_matches
from engine.types import Json
from server.api.requests import body, device, guessing, relay, spend, store
from server.codes import digest, tidy_text
from server.refusal import Refusal
from server.relay.clock import heed_desk
from server.store import events
from server.store.database import one
from server.store.tables import create_table, table_state

routes = Blueprint("events", __name__, url_prefix="/api/events")
_LARGEST_EVENT = 2**20
_PUBLIC = (
    "title",
    "rules",
    "options",
    "teams",
    "members",
    "players",
    "removed",
    "draw",
    "prizes",
    "rounds_planned",
    "sign_in_open",
)


def _desk_time(event: Json) -> int:
    return round(time.time() * 1000) + event["ahead_by"]


def _reports(db: Database, code: str, event: Json) -> list[Json]:
    """What score pads have sent, and the scores at the latest round's online tables."""
    reports = [message for message in events.messages_for(db, code) if "token" in message]
    for match in latest_matches(event):
        table = table_state(db, match.get("online", "")) or {}
        if summary := table.get("summary"):
            score = event_score(event["rules"], summary)
            is_final = summary["winner"] is not None or table.get("stopped") == "time"
            reports.append({"token": match["token"], "score": score, "is_final": is_final})
    return reports


def _clocks(event: Json) -> dict[str, int | None]:
    """Each online table that is still to be decided, and when its time runs out by the desk."""
    matches = (match for matches in event["rounds"] for match in matches)
    return {m["online"]: m.get("clock") for m in matches if "online" in m and is_pending(m)}


def _tell_tables(code: str, before: Json, event: Json) -> None:
    old, new = _clocks(before), _clocks(event)
    for table in old.keys() | new.keys():
        if old.get(table, "decided") != new.get(table, "decided"):
            clock = new.get(table)
            ends = clock and (clock - event["ahead_by"]) / 1000
            relay().change_table(table, partial(heed_desk, code, ends, table not in new))


@routes.put("")
def publish() -> Json:
    me, message = device(), body()
    key = tidy_text(required(message, "key"), "key", 64)
    event = desk_event(required(message, "event"))
    event["ahead_by"] = whole(required(message, "now"), "now", 0, 10**15) - round(
        time.time() * 1000
    )
    code = tidy_code(message.get("code") or "")[:12] or None
    if len(request.get_data()) > _LARGEST_EVENT:
        raise Refusal("too_large")
    before: Json = {"rounds": []}
    if code and one(store().reader, "SELECT 1 FROM events WHERE code = ?", code):
        before = events.read_event(store().reader, code)
    else:
        spend("create")
    published = store().write(lambda db: events.publish_event(db, me, key, code, event))
    _tell_tables(published, before, event)
    return {"code": published}


@routes.post("/<code>/desk")
def take_desk(code: str) -> Json:
    me, key = device(), tidy_text(required(body(), "key"), "key", 64)
    with guessing():
        return {"event": store().write(lambda db: events.take_desk(db, me, key, code))}


@routes.get("/<code>/desk")
def inbox(code: str) -> Json:
    db = store().reader
    if not events.is_desk(db, device(), code):  # nobody else's guesses may lock the desk out
        with guessing():
            events.require_desk(db, device(), code)
    sign_ins = [message for message in events.messages_for(db, code) if "name" in message]
    return {"sign_ins": sign_ins, "reports": _reports(db, code, events.read_event(db, code))}


@routes.post("/<code>/tables")
def open_table(code: str) -> Json:
    me, message = device(), body()
    names = [
        tidy_text(name, "a name", 200)[:40]
        for name in sequence(required(message, "names"), "names", 4)
    ]
    spend("create")

    def work(db: Database) -> str:
        events.require_desk(db, me, code)
        event = events.read_event(db, code)
        rules = rules_for(event["rules"], event["options"])
        return create_table(db, rules, reserved=names, event=code)

    return {"code": store().write(work)}


@routes.get("/<code>")
def read(code: str) -> Json:
    """For the room: no table's token, and a score so far on each match that has one."""
    db = store().reader
    with guessing():
        event = events.read_event(db, code)
    so_far = {report["token"]: report["score"] for report in _reports(db, code, event)}
    for match in (match for matches in event["rounds"] for match in matches):
        token = match.pop("token", None)
        if token in so_far and is_pending(match):
            match["so_far"] = so_far[token]
    public = {key: event[key] for key in (*_PUBLIC, "rounds") if key in event}
    return {"event": public, "now": _desk_time(event)}


@routes.post("/<code>/players")
def sign_in(code: str) -> Json:
    me, name = device(), tidy_text(required(body(), "name"), "name", 40)
    slot = digest(me + name.lower())[:16]
    spend("create")

    def work(db: Database) -> None:
        if not events.read_event(db, code).get("sign_in_open"):
            raise Refusal("not_now")
        events.leave_message(db, code, slot, {"id": slot, "name": name})

    with guessing():
        store().write(work)
    return {"ok": True}


def _table(db: Database, code: str, token: str) -> tuple[Json, Json]:
    event = events.read_event(db, code)
    match = find_match(event, string(token, "token", 64))
    if match is None:
        raise Refusal("no_such_code")
    return event, match


@routes.get("/<code>/matches/<token>")
def describe_table(code: str, token: str) -> Json:
    with guessing():
        event, match = _table(store().reader, code, token)
    members = [event["members"][team] for team in match["teams"]]
    return {
        "rules": event["rules"],
        "options": event["options"],
        "members": members,
        "table": match["table"],
        "clock": max(0, match["clock"] - _desk_time(event)) if "clock" in match else None,
        "score": match.get("score"),
    }


@routes.put("/<code>/matches/<token>")
def report(code: str, token: str) -> Json:
    me, message = device(), body()
    score = [
        whole(points, "a score", 0, 10**6)
        for points in sequence(required(message, "score"), "score", 2)
    ]
    is_final = one_of(message.get("is_final", False), "is_final", (False, True))

    def work(db: Database) -> None:
        _table(db, code, token)
        said = {"token": token, "score": score, "is_final": is_final}
        events.leave_report(db, code, digest(f"{me} {token}")[:16], said)

    with guessing():
        store().write(work)
    return {"ok": True}
