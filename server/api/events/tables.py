"""The routes of one table at an event, for whoever has its token."""

import time

from flask import Blueprint

from engine.fields import one_of, required
from engine.pad.table_ids import table_key, table_pad_id
from engine.pad.types import EventTable, Report
from engine.tournament.event import read_score
from server.api.requests import body, device, guessing, store
from server.events.table_pads import members_at, round_of, ruling_on, teams_at
from server.events.table_reports import as_reported, last_report, refuse_the_removed, take_report
from server.events.table_tokens import table_of, token_in_use
from server.store.connection import Database

routes = Blueprint("tables", __name__)


@routes.get("/<code>/matches/<token>")
def describe_table(code: str, token: str) -> EventTable:
    db = store().reader
    with guessing():
        live, match = table_of(db, code, token)
    event, last, token = live.event, last_report(db, code, match), token_in_use(db, live, match)
    return {
        "title": event["title"],
        "rules": event["rules"],
        "options": event["options"],
        "teams": teams_at(event, match),
        "members": members_at(event, match),
        "round": round_of(event, match),
        "table": match["table"],
        "clock": max(0, match["clock"] - round(time.time() * 1000)) if "clock" in match else None,
        "score": match.get("score"),
        "result": ruling_on(event, match),
        "reported": as_reported(last) if last else None,
        "pad": table_pad_id(code, token),
        "key": table_key(code, token),
    }


@routes.put("/<code>/matches/<token>")
def report(code: str, token: str) -> dict[str, bool]:
    """Takes a score from a program that keeps no pad. The app reports through the pad's log."""
    me, message = device(), body()
    said: Report = {
        "score": read_score(required(message, "score")),
        "is_final": one_of(message.get("is_final", False), "is_final", (False, True)),
    }
    for name in ("winner", "conceded"):
        if (side := one_of(message.get(name), name, (None, 0, 1))) is not None:
            said[name] = side
    is_shared = one_of(message.get("shared", False), "shared", (False, True))

    def work(db: Database) -> None:
        live, match = table_of(db, code, token)
        refuse_the_removed(db, live, me)
        last = last_report(db, code, match)
        if last and last.get("by") != me and not (is_shared or said["is_final"]):
            if last["is_final"] or not any(said["score"]):  # it would undo another's work
                return
        take_report(db, live, match, said, me)

    with guessing():
        store().write(work)
    return {"ok": True}
