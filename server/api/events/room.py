"""The event as anyone may read it, and players answering from their own phones."""

import gzip
import json
import time
from contextlib import suppress
from functools import lru_cache
from typing import TypedDict

from flask import Blueprint, Response, jsonify, request

from engine.fields import one_of, required, string
from engine.lists.names import name_key
from engine.people.types import Person as Profile
from engine.tournament.about import club_tag
from engine.tournament.calendar import calendar_id
from engine.tournament.event import all_matches, is_pending
from engine.tournament.people import PRESENCES, answer, from_phone, namesake_of, person_with
from engine.tournament.types import Event, Person, Presence
from server.access.accounts import linked_devices
from server.access.public_ids import public_id
from server.api.events.officials import club_hooks
from server.api.requests import body, device, guessing, spend, store
from server.codes import tidy_text
from server.events import live_events, phones
from server.events.table_reports import scores_so_far
from server.people.looks import as_now
from server.refusal import Refusal
from server.store import grants
from server.store.connection import Database
from server.sync.logs import name_of

routes = Blueprint("room", __name__)
_PUBLIC = """title rules options teams members players removed disqualified draw prizes rounds
    rounds_planned byes sign_in_open minutes date time place capacity note revision
    system legs playoff in_app""".split()
_PUBLIC_OF_A_PERSON = ("id", "name", "state", "promised")
_SHARE_FOR_GUESTS = 0.5


@routes.before_request
def recognise_phone() -> None:
    """Has a phone's first look at the room undo a restore that lost whose sign-in is whose."""
    with suppress(Refusal):  # the room can be read with no secret, and with a full disk
        me, db = device(), store().reader
        grant = grants.look_up(db, "event_code", (request.view_args or {})["code"])
        if grant and phones.is_forgotten(db, grant.log, me):
            store().write(lambda db: phones.recognise(db, grant.log, me))


@lru_cache(2048)
def _profile_on(db: Database, phone: str, minute: int) -> Profile:
    """Kept for a minute, since every score at every table has the room written out again."""
    return as_now(db, public_id(db, phone), None)


def _for_the_room(db: Database, person: Person) -> dict[str, object]:
    """Someone on the list. Phones are lent, so a phone's face goes only with its owner's name."""
    shown = {key: each for key, each in person.items() if key in _PUBLIC_OF_A_PERSON}
    if "phone" in person:
        owner = _profile_on(db, person["phone"], int(time.time() // 60))
        if name_key(owner["name"]).split()[:1] == name_key(person["name"]).split()[:1]:
            shown |= {key: each for key, each in owner.items() if key in ("face", "flag")}
    return shown


@lru_cache(64)
def _public(db: Database, code: str, version: str) -> str:
    """The room's JSON, with scores so far. It has no token, phone, or club's or member's id."""
    live = live_events.live_event(db, code)
    event, so_far = live.event, scores_so_far(db, live.code)
    for match in all_matches(event):
        for token in [match.pop("token", ""), *match.pop("other_tokens", [])]:
            if token in so_far and is_pending(match):
                match["so_far"] = so_far[token]
    public = {key: value for key, value in event.items() if key in _PUBLIC}
    public["calendar_id"] = calendar_id(name_of(db, live.log).removeprefix("desk:"))
    if "club" in event:
        public["club"] = {"id": club_tag(event["club"]["id"]), "name": event["club"]["name"]}
    public["people"] = [
        _for_the_room(db, person) for person in event["people"] if person["state"] != "left"
    ]
    return json.dumps(public, separators=(",", ":"))


def _reply(db: Database, code: str, version: str, now: int) -> bytes:
    return f'{{"now":{now},"version":"{version}","event":{_public(db, code, version)}}}'.encode()


@lru_cache(64)
def _gzipped(db: Database, code: str, version: str, second: int) -> bytes:
    return gzip.compress(_reply(db, code, version, second * 1000), 5)


def _refusal_of(db: Database, code: str) -> Refusal:
    """The answer to a code that opens nothing. A phone that has a place is told the new one."""
    grant = grants.look_up(db, "event_code", code)
    live = live_events.stored_event(db, "log", grant.log) if grant else None
    if live and not live.event.get("deleted") and "Authorization" in request.headers:
        listed = [each.get("phone") for each in live.event["people"] if each["state"] != "left"]
        if {device(), *linked_devices(db, device())} & {*listed}:
            return Refusal("new_code", new_code=live.code)
    return Refusal("no_such_code")


@routes.get("/<code>")
def read(code: str) -> Response:
    db = store().reader
    with guessing():
        version, now = live_events.version_of(db, code), live_events.event_time()
        if version is None:
            raise _refusal_of(db, code)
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
    spend("sign_in")
    clubs = club_hooks()

    def work(db: Database) -> Person:
        live = live_events.live_event(db, code)
        own_ids = clubs.member_ids(db, live.event, me)
        listed = person_with(live.event, person_id) or namesake_of(live.event, name)
        phone = listed["phone"] if listed and listed.get("phone") in linked_devices(db, me) else me
        _require_open(live.event, state, phone, person_id)
        if not live_events.has_room(db, live.log, _SHARE_FOR_GUESTS):
            raise Refusal("too_large")
        answered: list[Person] = []

        def change(event: Event) -> None:
            # A member's place can be taken only by that member, or by the desk.
            barred = [
                each["id"]
                for each in event["people"]
                if "member" in each and each["member"] not in own_ids
                if each.get("phone") != phone and (each["state"], state) != ("here", "here")
            ]
            person = from_phone(event, phone, name, member if member in own_ids else "", person_id)
            if person["id"] in barred:
                raise Refusal("not_now")
            answer(event, person, state)
            answered.append(person)

        live_events.change_event(db, live, change)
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
