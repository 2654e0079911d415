"""A table's own line to the desk, for whoever has its token."""

from flask import Blueprint

from engine.fields import one_of, required
from engine.pad.types import EventTable, Report, Ruling
from engine.tournament.event import is_pending, read_score, winner_in
from server.api.requests import body, device, guessing, store
from server.events import live_events
from server.store.connection import Database

routes = Blueprint("tables", __name__)


@routes.get("/<code>/matches/<token>")
def describe_table(code: str, token: str) -> EventTable:
    db = store().reader
    with guessing():
        live, match = live_events.table_of(db, code, token)
    event, teams, last = live.event, match["teams"], live_events.last_report(db, code, match)
    winner, now = winner_in(event, match), live_events.event_time(live.ahead_by)
    result: Ruling = {
        "score": match.get("score", [0, 0]),
        "winner": None if winner is None else teams.index(winner),
        "forfeit": "forfeit" in match,
    }
    return {
        "title": event["title"],
        "rules": event["rules"],
        "options": event["options"],
        "teams": [event["teams"][team] for team in teams],
        "members": [event["members"][team] or [event["teams"][team]] for team in teams],
        "round": next(n for n, matches in enumerate(event["rounds"], 1) if match in matches),
        "table": match["table"],
        "clock": max(0, match["clock"] - now) if "clock" in match else None,
        "score": match.get("score"),
        "result": None if is_pending(match) else result,
        "reported": _as_reported(last) if last else None,
    }


def _as_reported(kept: live_events.KeptReport) -> Report:
    said: Report = {"score": kept["score"], "is_final": kept["is_final"]}
    if "conceded" in kept:
        said["conceded"] = kept["conceded"]
    return said


@routes.put("/<code>/matches/<token>")
def report(code: str, token: str) -> dict[str, bool]:
    me, message = device(), body()
    said: live_events.KeptReport = {
        "token": token,
        "score": read_score(required(message, "score")),
        "is_final": one_of(message.get("is_final", False), "is_final", (False, True)),
        "by": me,
    }
    if (conceded := one_of(message.get("conceded"), "conceded", (None, 0, 1))) is not None:
        said["conceded"] = conceded
    is_shared = one_of(message.get("shared", False), "shared", (False, True))

    def work(db: Database) -> None:
        live_events.take_report(db, *live_events.table_of(db, code, token), said, is_shared)

    with guessing():
        store().write(work)
    return {"ok": True}
