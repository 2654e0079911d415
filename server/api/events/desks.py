"""What only a desk may read or ask for."""

from functools import partial
from typing import TypedDict

from flask import Blueprint

from engine.fields import one_of, required, string
from engine.tournament.event import is_pending, latest_matches, with_lead
from engine.tournament.people import person_named
from engine.tournament.types import Event, EventMatch, Report, SeatRequest
from server.access import accounts
from server.api.requests import body, device, guessing, relay, store
from server.events import live_events
from server.events.policy import phones_of, seats_at
from server.refusal import Refusal
from server.relay.event_tables import answer_request, event_table_status
from server.store.connection import Database, one
from server.sync import logs

routes = Blueprint("desks", __name__)


class _Inbox(TypedDict):
    sign_ins: list[dict[str, str]]
    reports: list[Report]


def _as_desk(db: Database, me: str, code: str) -> live_events.Live:
    """For the older app that has the desk, and any device that holds its log."""
    row = one(db, "SELECT desk, log FROM events WHERE code = ?", code)
    if row and (row[0] == me or accounts.known_account(db, me) in logs.holders(db, row[1])):
        return live_events.live_event(db, code)  # nobody else's guesses may lock the desk out
    with guessing():
        live_events.live_event(db, code)
    raise Refusal("not_organiser")


def _for_an_older_desk(kept: Report) -> Report:
    """It knows no concessions, so the winners must lead."""
    score = with_lead(kept["score"], 1 - kept["conceded"]) if "conceded" in kept else kept["score"]
    report: Report = {"token": kept["token"], "score": score, "is_final": kept["is_final"]}
    if "retracts" in kept:
        report["retracts"] = kept["retracts"]
    return report


def _online_matches(event: Event) -> list[EventMatch]:
    return [match for match in latest_matches(event) if "online" in match and is_pending(match)]


@routes.get("/<code>/seats")
def seat_requests(code: str) -> dict[str, list[SeatRequest]]:
    db = store().reader
    event = _as_desk(db, device(), code).event
    found: list[SeatRequest] = []
    phones = phones_of(event)
    for match in _online_matches(event):
        status = event_table_status(db, match["online"])
        for asked in status["requests"] if status else ():
            name = seats_at(event, match, phones, True).names[asked["seat"]]
            found.append(
                {
                    "online": match["online"],
                    "id": asked["id"],
                    "name": name,
                    "table": match["table"],
                    "replaces": name in phones,
                }
            )
    return {"requests": found}


@routes.post("/<code>/seats")
def answer_seat_request(code: str) -> dict[str, bool]:
    """A phone that is let in is that player's for the rest of the night."""
    me, message = device(), body()
    table, asking = [string(required(message, name), name, 64) for name in ("online", "id")]
    approves = one_of(required(message, "approve"), "approve", (False, True))
    db = store().reader
    event, status = _as_desk(db, me, code).event, event_table_status(db, table)
    matches = [match for match in _online_matches(event) if match["online"] == table]
    requests = [each for each in status["requests"] if each["id"] == asking] if status else []
    if not (matches and requests):
        raise Refusal("not_now")
    relay().change_table(table, partial(answer_request, code, asking, approves))
    seat = requests[0]["seat"]
    members = event["members"][matches[0]["teams"][seat % 2]]

    def hand_over(event: Event) -> None:
        for name in members[seat // 2 :][:1]:
            if person := person_named(event, name):
                person["phone"] = requests[0]["device"]

    if approves:
        store().write(
            lambda db: live_events.change_event(db, live_events.live_event(db, code), hand_over)
        )
    return {"ok": True}
