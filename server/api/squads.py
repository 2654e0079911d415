"""Club matches and leagues: their public pages, and the codes that give a role."""

import json
from functools import lru_cache

from flask import Blueprint, Response, request

from engine.codes import tidy_code
from engine.fields import required, sequence, string
from engine.squads.league import League
from engine.squads.match import ClubMatch
from engine.squads.roles import DESK, LEAGUE
from engine.squads.values import LONGEST_NAME, MOST_SQUADS
from server.access.accounts import known_account
from server.api.compression import compressed
from server.api.requests import body, device, guessing, store
from server.codes import tidy_text
from server.events.live_events import event_time, log_of_code
from server.refusal import Refusal
from server.squads import access
from server.store.connection import Database
from server.sync import logs
from server.sync.cursors import cursor_at

routes = Blueprint("squads", __name__, url_prefix="/api/squads")
routes.after_request(compressed)
_SMALL_BODY = 2000


@lru_cache(64)
def _public(db: Database, log: int, version: str) -> str:
    """What anyone may see, as JSON. It has no log's id, no phone and no captain's note."""
    found, is_league = logs.read_log(db, log), logs.name_of(db, log).startswith(LEAGUE)
    if found.value("terms") is None or (is_league and found.value("about") is None):
        raise Refusal("no_such_code")
    view = League(found).public() if is_league else ClubMatch(found).board()
    return json.dumps(view, separators=(",", ":"))


@routes.get("/<code>")
def read(code: str) -> Response:
    db = store().reader
    with guessing():
        log = log_of_code(db, tidy_code(code))
        if log is None or not access.is_of_squads(db, log):
            raise Refusal("no_such_code")
    version = cursor_at(db, logs.version(db, log))
    view = "" if request.args.get("seen") == version else ',"event":' + _public(db, log, version)
    text = f'{{"now":{event_time()},"version":"{version}"{view}}}'
    return Response(text, content_type="application/json")


@routes.post("/<code>")
def join(code: str) -> dict[str, object]:
    """Takes the role that a code gives. The log then comes by sync."""
    me, typed = device(), body(_SMALL_BODY).get("name")
    name = tidy_text(typed, "name", LONGEST_NAME) if typed else ""
    with guessing():
        log, role = store().write(lambda db: access.join(db, me, tidy_code(code), name))
    return {"log": log, "role": role, "now": event_time()}


@routes.post("/codes")
def codes() -> dict[str, object]:
    """The live code of each role that is asked for. Only the desk may ask for another's."""
    me, message = device(), body(_SMALL_BODY)
    name = string(required(message, "log"), "log", 90)
    listed = sequence(required(message, "roles"), "roles")[: MOST_SQUADS + 1]
    wanted = [string(role, "roles", 12) for role in listed]
    for role in wanted:
        kind, _, number = role.partition("-")
        is_numbered = number in map(str, range(MOST_SQUADS)) and kind in ("table", "captain")
        if role != DESK and not is_numbered:
            raise Refusal("bad_message")

    def work(db: Database) -> dict[str, str]:
        log = logs.held_log(db, name, known_account(db, me))
        if log is None or not access.is_of_squads(db, log):
            raise Refusal("not_found")
        roles = access.roles_held(db, log, me)
        if DESK not in roles and not {*wanted} <= {*roles}:
            raise Refusal("not_organiser")
        return {role: access.code_for(db, log, role) for role in wanted}

    return {"codes": store().write(work), "now": event_time()}
