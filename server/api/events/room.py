"""The event as anyone may read it, and players answering from their own phones."""

import gzip
import json
import secrets
from functools import lru_cache
from typing import TypedDict

from flask import Blueprint, Response, jsonify, request

from engine.fields import one_of, required, string
from engine.tournament.event import all_matches, is_pending
from engine.tournament.people import PRESENCES, answer, from_phone, person_with
from engine.tournament.types import Event, Person, Presence
from server.api.requests import body, device, guessing, spend, store
from server.codes import tidy_text
from server.events import live_events
from server.refusal import Refusal
from server.store.connection import Database

routes = Blueprint("room", __name__)
_PUBLIC = """title rules options teams members players removed disqualified draw prizes rounds
    rounds_planned byes sign_in_open minutes date time place capacity note club""".split()
_SHARE_FOR_GUESTS = 0.5


@lru_cache(64)
def _public(db: Database, code: str, version: str) -> str:
    """No table's token and nobody's phone, and a score so far on each match that has one."""
    event = live_events.live_event(db, code).event
    so_far = {report["token"]: report["score"] for report in live_events.reports(db, code)}
    for match in all_matches(event):
        for token in [match.pop("token", ""), *match.pop("other_tokens", [])]:
            if token in so_far and is_pending(match):
                match["so_far"] = so_far[token]
    public = {key: value for key, value in event.items() if key in _PUBLIC}
    public["people"] = [
        {"id": person["id"], "name": person["name"], "state": person["state"]}
        for person in event["people"]
        if person["state"] != "left"
    ]
    return json.dumps(public, separators=(",", ":"))


def _reply(db: Database, code: str, version: str, now: int) -> bytes:
    return f'{{"now":{now},"version":"{version}","event":{_public(db, code, version)}}}'.encode()


@lru_cache(64)
def _gzipped(db: Database, code: str, version: str, second: int) -> bytes:
    return gzip.compress(_reply(db, code, version, second * 1000), 5)


@routes.get("/<code>")
def read(code: str) -> Response:
    db = store().reader
    with guessing():
        version, ahead_by = live_events.version_of(db, code)
        now = live_events.event_time(ahead_by)
        if request.if_none_match.contains_weak(version):
            response = Response(status=304)
        elif request.args.get("seen") == version:
            response = jsonify(now=now, version=version)
        elif request.accept_encodings["gzip"]:
            response = Response(_gzipped(db, code, version, now // 1000))
            response.content_encoding = "gzip"
        else:
            response = Response(_reply(db, code, version, now))
    response.content_type = "application/json"
    response.vary.add("Accept-Encoding")
    response.set_etag(version, weak=True)
    return response


class _SignedIn(TypedDict):
    ok: bool
    person: str
    name: str
    state: Presence


@routes.post("/<code>/players")
def sign_in(code: str) -> _SignedIn:
    me, message = device(), body()
    name = tidy_text(required(message, "name"), "name", 40)
    state = one_of(message.get("state", "here"), "state", PRESENCES)
    member, person_id = [string(message.get(key) or "", key, 64) for key in ("member", "person")]
    spend("create")

    def work(db: Database) -> Person:
        live = live_events.live_event(db, code)
        event, here = live.event, set(live.event["players"])
        _require_open(event, state, me, person_id)
        if not live_events.has_room(db, live.log, _SHARE_FOR_GUESTS):
            raise Refusal("too_large")
        answered: list[Person] = []

        def change(event: Event) -> None:
            answered.append(
                from_phone(event, me, name, member if "club" in event else "", person_id)
            )
            answer(event, answered[0], state)

        live_events.change_event(db, live, change)
        for arrived in set(event["players"]) - here:
            arrival = {"id": secrets.token_hex(8), "name": arrived}
            live_events.leave_message(db, code, "person " + answered[0]["id"], arrival)
        return answered[0]

    with guessing():
        person = store().write(work)
    return {"ok": True, "person": person["id"], "name": person["name"], "state": person["state"]}


def _require_open(event: Event, state: str, me: str, person_id: str) -> None:
    if state == "left":
        person = person_with(event, person_id)
        is_allowed = person is not None and person.get("phone") == me
    else:
        is_planned = state == "coming" and "date" in event and not event["teams"]
        is_allowed = is_planned or bool(event.get("sign_in_open"))
    if not is_allowed:
        raise Refusal("not_now")
