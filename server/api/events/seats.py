"""Phones that ask the desk for a seat at an online table, and the desk's answers."""

from functools import partial

from flask import Blueprint

from engine.fields import one_of, required, string
from engine.tournament.event import is_pending, latest_matches
from engine.tournament.people import person_named
from engine.tournament.types import Event, EventMatch, SeatRequest
from server.api.events.officials import as_official
from server.api.requests import body, relay, store
from server.events import live_events
from server.events.policy import phones_of, seats_at
from server.refusal import Refusal
from server.relay.event_tables import answer_request, seat_requests

routes = Blueprint("seats", __name__)


def _online_matches(event: Event) -> list[EventMatch]:
    return [match for match in latest_matches(event) if "online" in match and is_pending(match)]


@routes.get("/<code>/seats")
def list_seat_requests(code: str) -> dict[str, list[SeatRequest]]:
    db = store().reader
    event = as_official(code).event
    found: list[SeatRequest] = []
    phones = phones_of(event)
    for match in _online_matches(event):
        for asked in seat_requests(db, match["online"]):
            name = seats_at(event, match, phones).names[asked["seat"]]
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
    """Lets a phone sit, or refuses it. One that sits is that player's for the whole night."""
    message = body()
    table, asking = [string(required(message, name), name, 64) for name in ("online", "id")]
    approves = one_of(required(message, "approve"), "approve", (False, True))
    event = as_official(code).event
    matches = [match for match in _online_matches(event) if match["online"] == table]
    requests = [each for each in seat_requests(store().reader, table) if each["id"] == asking]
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
