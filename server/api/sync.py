"""History: uploads, the feed of changes, sharing, and linking devices."""

from collections.abc import Mapping

from flask import Blueprint, request
from sqlite_utils import Database

from engine.codes import tidy_code
from engine.fields import required, sequence
from engine.records.shuffle import hex_text
from engine.sync.token_sets import check_token_set, fresh
from engine.sync.types import Account
from server.access import accounts
from server.api.history_disguise import disguised
from server.api.requests import (
    body,
    cursor_in,
    device,
    guessing,
    link_epoch_in,
    relay,
    spend,
    storage_meter,
    store,
)
from server.api.uploads import Uploads
from server.codes import new_phrase, tidy_text
from server.refusal import Refusal
from server.relay.removed_devices import unlink_device
from server.sync import matches
from server.sync.cursors import find_change, latest_cursor
from server.sync.moves import finish_moves
from server.sync.quotas import MOST_DEVICES, ROW_BYTES

routes = Blueprint("sync", __name__, url_prefix="/api")
MOST_UPLOADS = 50
_SMALL_BODY = 100_000
Reply = Mapping[str, object]


def _place(me: str, message: Mapping[str, object], field: str) -> int | None:
    """Where a cursor stands in the device's feed. None tells it to start over.

    A cursor from before a link starts the feed again. An older app starts over even for that.
    """
    db, link_epoch = store().reader, link_epoch_in(message)
    if link_epoch is not None and accounts.account_in_epoch(db, me, link_epoch) is None:
        return None
    # A device adds to `seen` what it was told on linking or on making a phrase.
    changes = [find_change(db, cursor) for cursor in cursor_in(message, field).split(",")]
    found = None if None in changes else changes[0]
    if found is None or found[1] in (None, accounts.known_account(db, me)):
        return found and found[0]
    return None if link_epoch is None else 0


def _account(me: str) -> str:
    known = accounts.known_account(store().reader, me)
    return known or store().write(lambda db: accounts.account_of(db, me))


@routes.post("/matches")
def upload() -> Reply:
    me, message = device(), body()
    uploads = sequence(required(message, "matches"), "matches")
    if len(uploads) > MOST_UPLOADS:
        raise Refusal("too_large")
    if _place(me, message, "seen") is None:
        return {"reset": True}
    account = _account(me)
    results = Uploads(me, account, link_epoch_in(message) is not None).results_for(uploads)
    finish_moves(store())
    return {"results": results, "seen": latest_cursor(store().reader, account)}


@routes.get("/matches")
def download() -> Reply:
    db, me = store().reader, device()
    finish_moves(store())
    if accounts.is_behind(db, me) and _place(me, request.args, "seen") is not None:
        store().write(lambda db: accounts.note_caught_up(db, me))
    change = _place(me, request.args, "cursor")
    if change is None or _place(me, request.args, "seen") is None:
        return {"reset": True}
    copies, cursor, more = matches.changes_since(db, accounts.known_account(db, me), change)
    if "seen" in request.args and "stint" not in request.args:  # as the first release asks
        copies = [disguised(copy) for copy in copies]
    account = accounts.describe_account(db, me)
    return {"matches": copies, "cursor": cursor, "more": more, "account": account}


@routes.get("/matches/<match_id>/copies")
def copies(match_id: str) -> Reply:
    db = store().reader
    return {"records": matches.copies_of(db, accounts.known_account(db, device()), match_id)}


@routes.route("/matches/<match_id>/share", methods=["PUT", "DELETE"])
def share(match_id: str) -> Reply:
    me, shared = device(), request.method == "PUT"
    links = store().write(
        lambda db: matches.set_sharing(db, accounts.account_of(db, me), match_id, shared)
    )
    return {"share": next(iter(links["live"]), None), "links": links}


@routes.get("/shared/<token>")
def shared(token: str) -> Reply:
    return matches.shared_match(store().reader, token)


@routes.put("/device")
def introduce() -> Account:
    me, message = device(), body(_SMALL_BODY)
    label, link_epoch = tidy_text(required(message, "label"), "label", 60), link_epoch_in(message)
    listed = sequence(message.get("siblings", []), "siblings")[:MOST_DEVICES]
    siblings = [hex_text(each, "a device") for each in listed]
    recovery = hex_text(message.get("recovery") or "", "recovery")
    phrases = fresh(recovery) if recovery else fresh()
    if "phrases" in message:
        phrases = check_token_set(message["phrases"], "phrases")
    removed = check_token_set({"ended": message.get("removed", [])}, "removed")["ended"]
    storage_meter()(ROW_BYTES + 4 * len(request.get_data()))

    def work(db: Database) -> list[str]:
        codes = []
        if link_epoch is not None and accounts.has_missed_removal(db, me, link_epoch):
            codes += _remove(db, me, me)
        if accounts.introduce(db, me, label, link_epoch):
            accounts.remember(db, me, siblings, phrases, removed)
        for other in accounts.wrongly_linked(db, me):
            codes += _remove(db, other, me)
        return codes

    relay().refresh(store().write(work))
    finish_moves(store())
    return accounts.describe_account(store().reader, me)


def _remove(db: Database, other: str, heir: str) -> list[str]:
    """Returns the tables at which it has lost a seat."""
    codes = unlink_device(db, other, heir)
    accounts.remove_device(db, other)
    return codes


@routes.delete("/devices/<other>")
def remove_device(other: str) -> Account:
    me = device()
    spend("create")

    def work(db: Database) -> list[str]:
        if other not in accounts.linked_devices(db, me):
            raise Refusal("not_found")
        return _remove(db, other, me)

    relay().refresh(store().write(work))
    finish_moves(store())
    return accounts.describe_account(store().reader, me)


@routes.post("/link")
def link_code() -> Reply:
    me = device()
    spend("create")
    code = store().write(lambda db: accounts.new_link_code(db, me))
    return {"code": code, "seconds": accounts.LINK_SECONDS}


@routes.post("/recovery")
def recovery_phrase() -> Reply:
    me, phrase = device(), new_phrase()
    spend("create")
    store().write(lambda db: accounts.set_recovery(db, me, tidy_code(phrase)))
    return {"phrase": phrase, "account": accounts.describe_account(store().reader, me)}


@routes.post("/claim")
def claim() -> Account:
    me, code = device(), tidy_code(required(body(_SMALL_BODY), "code"))
    with guessing():
        store().write(lambda db: accounts.claim(db, me, code))
    finish_moves(store())
    return accounts.describe_account(store().reader, me)
