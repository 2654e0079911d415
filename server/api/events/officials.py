"""Joining a desk, listing its officials, and removing one."""

from flask import Blueprint, current_app

from engine.edits.log import Log
from engine.fields import required
from engine.tournament.officials import signature_of
from engine.tournament.types import Event, ListedOfficial
from server.access import accounts
from server.api.requests import body, device, guessing, store
from server.api.site import is_open_to_the_network
from server.codes import digest, tidy_text
from server.events import live_events, night_passes, officials
from server.events.club_hooks import ClubHooks
from server.events.officials import Official
from server.refusal import Refusal
from server.store import grants
from server.store.connection import Database, one
from server.sync import logs
from server.sync.keys import key_grants

routes = Blueprint("officials", __name__)


def club_hooks() -> ClubHooks:
    return current_app.extensions["event_clubs"]


def as_official(code: str) -> live_events.Live:
    """The event, if this request's device holds its desk. Nobody's guesses can lock a desk out."""
    db = store().reader
    account, log = accounts.known_account(db, device()), live_events.log_of_code(db, code)
    if log is not None and account in logs.holders(db, log):
        return live_events.live_event(db, code)
    with guessing():
        live = live_events.live_event(db, code)
    is_removed = officials.was_removed(db, live.log, account)
    raise Refusal("removed_official" if is_removed else "not_organiser")


@routes.post("/<code>/desk")
def exchange_desk_code(code: str) -> dict[str, object]:
    """Answers a live desk code with the id of its desk, and whether that is for tonight only."""
    me, key = device(), digest(tidy_text(required(body(), "key"), "key", 64))
    is_plain = is_open_to_the_network()

    def work(db: Database) -> dict[str, object]:
        live = live_events.live_event(db, code)
        log, account = live.log, accounts.known_account(db, me)
        name = logs.name_of(db, log)
        [grant] = key_grants(db, logs.policy_of(db, log), name, [key])
        if grant is None or grant.log != log:
            raise Refusal("no_such_code")
        if grant.ended:
            raise Refusal("old_code")
        grants.note_use(db, "log_key", grant.token, me)
        officials.forgive(db, log, account)
        has_pass = me in night_passes.devices_with_a_pass(db, log)
        if is_plain and not has_pass and account not in logs.holders(db, log):
            night_passes.give_pass(db, log, me, live.event.get("date"))
            has_pass = True
        return {"id": name.removeprefix("desk:"), **({"tonight": True} if has_pass else {})}

    with guessing():
        return store().write(work)


def _id_of(log: int, official: Official) -> str:
    return digest(f"{log} {official.account}")[:16]


def _name_of(db: Database, event: Event, signed: Log, official: Official) -> str:
    """The name that an official's club knows them by, or that they gave the room or the desk."""
    club = event["club"]["id"] if "club" in event else ""
    names = [club_hooks().member_name(db, club, each) for each in official.devices]
    names += [signature_of(signed, accounts.author_of(each))[0] for each in official.devices]
    names += [each["name"] for each in event["people"] if each.get("phone") in official.devices]
    return next(filter(None, names), "")


@routes.get("/<code>/officials")
def list_officials(code: str) -> dict[str, list[ListedOfficial]]:
    live, me, db = as_official(code), device(), store().reader
    found = officials.officials_of(db, live.log, club_hooks())
    asker = next((each for each in found if me in each.devices), None)
    signed = logs.read_log(db, live.log, ["official/"])
    passes = set(night_passes.devices_with_a_pass(db, live.log))
    listed: list[ListedOfficial] = []
    for official in found:
        giver = [e for e in found if official.given_by in e.devices and official.role == "guest"]
        times = [signature_of(signed, accounts.author_of(each))[1] for each in official.devices]
        sql = "SELECT label FROM devices WHERE id = ?"
        listed.append(
            {
                "id": _id_of(live.log, official),
                "name": _name_of(db, live.event, signed, official),
                "devices": [one(db, sql, each)[0] for each in official.devices],
                "role": official.role,
                "since": min(filter(None, times), default=None),
                "let_in_by": _id_of(live.log, giver[0]) if giver else None,
                "tonight": official.role == "guest" and not passes.isdisjoint(official.devices),
                "is_you": official is asker,
                "may_remove": officials.may_remove(found, asker, official),
            }
        )
    return {"officials": listed}


@routes.delete("/<code>/officials/<official_id>")
def remove_official(code: str, official_id: str) -> dict[str, list[ListedOfficial]]:
    log, me, clubs = as_official(code).log, device(), club_hooks()

    def work(db: Database) -> None:
        found = officials.officials_of(db, log, clubs)
        remover = next((each for each in found if me in each.devices), None)
        other = next((each for each in found if _id_of(log, each) == official_id), None)
        if other is None:
            raise Refusal("not_found")
        if remover is None or not officials.may_remove(found, remover, other):
            raise Refusal("may_not_remove")
        officials.remove(db, log, other.account, remover)

    store().write(work)
    return list_officials(code)
