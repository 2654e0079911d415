"""The people whom a device's owner knows, invitations, standing tables, and what a code is for."""

from flask import Blueprint, current_app

from engine.codes import CODE_LENGTH, tidy_code
from engine.fields import required, sequence, whole
from engine.people.types import Acquaintance, Candidates, Circle, CodeKind, Person
from engine.tournament.imports import KEY_LENGTH
from server.access.accounts import known_account
from server.access.public_ids import public_id
from server.api.requests import body, device, guessing, spend, store
from server.clubs.club_index import require_member
from server.codes import digest
from server.people import circle
from server.people.company import company_of
from server.people.invitations import lobby_of
from server.people.people import People
from server.people.schedule import checked_id, checked_person, checked_standing
from server.people.standing import standing_tables_for
from server.refusal import Refusal
from server.relay.guests import name_in
from server.squads.access import is_of_squads
from server.store import grants
from server.store.tables import stored_version

routes = Blueprint("people", __name__, url_prefix="/api")
_SMALL_BODY = 20_000


def _people() -> People:
    return current_app.extensions["people"]


def _acquaintances(account: str | None) -> dict[str, Acquaintance]:
    return circle.acquaintances(store().reader, account, company_of(store(), account))


@routes.get("/people")
def my_circle() -> Circle:
    db = store().reader
    account = known_account(db, device())
    company = company_of(store(), account)
    people = circle.acquaintances(db, account, company)
    return {
        "people": list(people.values()),
        "blocked": circle.blocked_people(db, account),
        "again": circle.last_table(db, account, company, people) if account else None,
        "standing": standing_tables_for(db, account),
    }


@routes.get("/people/club/<club>")
def club_mates(club: str) -> dict[str, dict[str, Person]]:
    require_member(store().reader, club, device())
    return {"members": circle.club_mates(store().reader, club)}


@routes.put("/people/<any(blocked, removed):how>/<person>")
def shun(how: str, person: str) -> Circle:
    other = checked_person({**body(_SMALL_BODY), "person": person})
    spend("create")
    _people().shun(device(), other, how == "blocked")
    return my_circle()


@routes.delete("/people/blocked/<person>")
def unblock(person: str) -> Circle:
    spend("create")
    _people().unblock(device(), person)
    return my_circle()


@routes.get("/invitations/<code>")
def candidates(code: str) -> Candidates:
    db, account = store().reader, known_account(store().reader, device())
    line = lobby_of(db, device(), tidy_code(code))
    return circle.candidates(db, account, line, list(_acquaintances(account).values()))


@routes.post("/invitations/<code>")
def invite(code: str) -> Candidates:
    message = body(_SMALL_BODY)
    name_in(message)
    _people().keep_seat(tidy_code(code), device(), checked_person(message))
    return candidates(code)


@routes.delete("/invitations/<code>")
def decline(code: str) -> dict[str, bool]:
    _people().decline(device(), tidy_code(code))
    return {"ok": True}


@routes.put("/standing/<table_id>")
def save_standing(table_id: str) -> Circle:
    me, message = device(), body(_SMALL_BODY)
    seats = sequence(required(message, "seats"), "seats")
    seat = whole(required(message, "seat"), "seat", 0, len(seats) - 1)
    name = name_in(message)
    seats[seat] = {"person": public_id(store().reader, me), "name": name}
    _people().save_standing(me, checked_id(table_id), checked_standing(message))
    return my_circle()


@routes.delete("/standing/<table_id>")
def end_standing(table_id: str) -> Circle:
    _people().end_standing(device(), table_id)
    return my_circle()


@routes.get("/codes/<typed>")
def kinds_of_code(typed: str) -> dict[str, list[CodeKind]]:
    """What a code is for. It opens nothing, and uses nothing up."""
    db, code = store().reader, tidy_code(typed)
    event = grants.look_up(db, "event_code", code[:CODE_LENGTH])
    is_squads = event is not None and is_of_squads(db, event.log)
    found: dict[CodeKind, object] = {
        "table": stored_version(db, code) is not None,
        "event": event and not is_squads and len(code) == CODE_LENGTH,
        "desk": event and not is_squads and len(code) == CODE_LENGTH + KEY_LENGTH,
        "squads": (is_squads and len(code) == CODE_LENGTH) or grants.look_up(db, "role_code", code),
        "club": grants.look_up(db, "invitation", code),
        "device": grants.find(db, "link_code", digest(code)),
        "takeover": grants.find(db, "takeover", digest(code)),
    }
    with guessing():
        if not any(found.values()):
            raise Refusal("no_such_code")
    return {"kinds": [kind for kind in found if found[kind]]}
