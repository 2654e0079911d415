"""Matches: uploads, the feed of changes, and sharing."""

from collections.abc import Mapping

from flask import Blueprint, request

from engine.fields import required, sequence
from server import gate
from server.access import accounts
from server.api.compression import compressed
from server.api.requests import body, cursor_in, device, link_epoch_in, store
from server.api.uploads import Uploads
from server.refusal import Refusal
from server.sync import links, matches
from server.sync.cursors import find_change, latest_cursor
from server.sync.moves import finish_moves

routes = Blueprint("matches", __name__, url_prefix="/api")
routes.after_request(compressed)
MOST_UPLOADS = 50
Reply = Mapping[str, object]


def _place(me: str, message: Mapping[str, object], field: str) -> int | None:
    """Where a cursor stands in the device's feed. None tells it to start over.

    A cursor from before a link starts the feed again.
    """
    db, link_epoch = store().reader, link_epoch_in(message)
    if accounts.account_in_epoch(db, me, link_epoch) is None:
        return None
    # A device adds to `seen` what it was told on linking or on making a phrase.
    changes = [find_change(db, cursor) for cursor in cursor_in(message, field).split(",")]
    found = None if None in changes else changes[0]
    if found is None or found[1] in (None, accounts.known_account(db, me)):
        return found and found[0]
    return 0


def _account(me: str) -> str:
    known = accounts.known_account(store().reader, me)
    return known or store().write(lambda db: accounts.account_of(db, me))


@routes.post("/matches")
def upload() -> Reply:
    me, message = device(), body()
    gate.check_sync(message)
    uploads = sequence(required(message, "matches"), "matches")
    if len(uploads) > MOST_UPLOADS:
        raise Refusal("too_large")
    gate.check_uploads(uploads)
    if _place(me, message, "seen") is None:
        return {"reset": True}
    account = _account(me)
    results = Uploads(me, account).results_for(uploads)
    finish_moves(store())
    return {"results": results, "seen": latest_cursor(store().reader, account)}


@routes.get("/matches")
def download() -> Reply:
    db, me = store().reader, device()
    finish_moves(store())
    if accounts.is_behind(db, me) and _place(me, request.args, "seen") is not None:
        store().write(lambda db: accounts.note_caught_up(db, me))
    cursor, _, place = cursor_in(request.args, "cursor").partition(matches.PLACE_MARK)
    change = _place(me, {**request.args.to_dict(), "cursor": cursor}, "cursor")
    if change is None or _place(me, request.args, "seen") is None:
        return {"reset": True}
    page = matches.page_after(db, accounts.known_account(db, me), change, place)
    return {**page._asdict(), "account": accounts.describe_account(db, me)}


@routes.route("/matches/<match_id>/share", methods=["PUT", "DELETE"])
def share(match_id: str) -> Reply:
    me, shared = device(), request.method == "PUT"
    tokens = store().write(
        lambda db: links.set_sharing(db, accounts.account_of(db, me), match_id, shared)
    )
    return {"share": next(iter(tokens["live"]), None), "links": tokens}


@routes.get("/shared/<token>")
def shared(token: str) -> Reply:
    return links.shared_match(store().reader, token)
