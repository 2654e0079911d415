"""History: uploads, the feed of changes, sharing, and linking devices."""

from functools import partial
from typing import Any

import gevent
from flask import Blueprint, request
from sqlite_utils import Database

from engine.codes import tidy_code
from engine.errors import RuleError
from engine.fields import mapping, required, sequence, string
from engine.games import rules_for
from engine.records.record import write_record
from engine.records.referee import Referee, check_labels
from engine.records.shuffle import hex_text
from engine.types import Json
from server.api.requests import body, device, guessing, relay, spend, store
from server.codes import new_phrase, tidy_text
from server.refusal import Refusal, refusal_json
from server.relay.presence import hand_over_seat
from server.store import accounts, history
from server.store.tables import tables_naming

routes = Blueprint("sync", __name__, url_prefix="/api")
MOST_UPLOADS = 50
_LONGEST_LOG = 2_000_000


def _refereed(upload: Json) -> Referee:
    head = mapping(required(upload, "head"), "head")
    text = string(required(upload, "log"), "log", _LONGEST_LOG)
    rules_for(required(head, "rules"))
    check_labels(head)
    for hand in sequence(head.get("hands", []), "hands"):
        mapping(mapping(hand, "a hand").get("outcome", {}), "outcome")
    referee = Referee(write_record(head, text.split("\n") if text else []))
    for _ in referee.follow_in_slices():
        gevent.sleep(0)
    return referee


def _storing(upload: Json) -> Any:
    """The write that an upload calls for, as a function of the database and the account."""
    try:
        if upload.get("deleted"):
            return partial(history.delete_match, match_id=tidy_text(upload.get("id"), "id", 64))
        referee = _refereed(upload)
    except RuleError as error:
        fault = {**refusal_json(error), "hand": error.hand, "action": error.action}
        return lambda *_: {"status": "refused", "reason": fault}
    summary = referee.progress.summary
    return partial(history.offer_match, head=referee.head, log=referee.log, summary=summary)


@routes.post("/matches")
def upload() -> Json:
    me, message = device(), body()
    uploads = sequence(required(message, "matches"), "matches")
    seen = tidy_text(message.get("seen") or "-", "seen", 64).strip("-")
    if len(uploads) > MOST_UPLOADS:
        raise Refusal("too_large")
    writes = [_storing(mapping(each, "a match")) for each in uploads]

    def work(db: Database) -> Json:
        account = accounts.account_of(db, me)
        known = history.change_of(db, account, seen)
        if known is None:
            return {"reset": True}
        results = [write(db, account) for write in writes]
        latest = max([known, *(result.get("change", 0) for result in results)])
        return {"results": results, "seen": history.cursor_at(db, latest) if latest else ""}

    return store().write(work)


@routes.get("/matches")
def download() -> Json:
    db, me = store().reader, device()
    account = accounts.known_account(db, me)
    change = history.change_of(db, account, request.args.get("cursor", ""))
    if change is None or history.change_of(db, account, request.args.get("seen", "")) is None:
        return {"reset": True}
    return {
        **history.changes_since(db, account, change),
        "account": accounts.describe_account(db, me),
    }


@routes.route("/matches/<match_id>/share", methods=["PUT", "DELETE"])
def share(match_id: str) -> Json:
    me, shared = device(), request.method == "PUT"
    return {
        "share": store().write(
            lambda db: history.set_sharing(db, accounts.account_of(db, me), match_id, shared)
        )
    }


@routes.get("/shared/<token>")
def shared(token: str) -> Json:
    return history.shared_match(store().reader, token)


@routes.put("/device")
def introduce() -> Json:
    me, message = device(), body()
    label = tidy_text(required(message, "label"), "label", 60)
    siblings = [
        hex_text(each, "a device")
        for each in sequence(message.get("siblings", []), "siblings")[:50]
    ]
    recovery = hex_text(message.get("recovery") or "", "recovery") or None
    store().write(lambda db: accounts.restore_links(db, me, label, siblings, recovery))
    return accounts.describe_account(store().reader, me)


@routes.delete("/devices/<other>")
def remove_device(other: str) -> Json:
    me = device()
    spend("create")
    store().write(lambda db: accounts.remove_device(db, me, other))
    for code in tables_naming(store().reader, other) if other != me else ():
        relay().change_table(code, partial(hand_over_seat, other, me))
    return accounts.describe_account(store().reader, me)


@routes.post("/link")
def link_code() -> Json:
    me = device()
    spend("create")
    code = store().write(lambda db: accounts.new_link_code(db, me))
    return {"code": code, "seconds": accounts.LINK_SECONDS}


@routes.post("/recovery")
def recovery_phrase() -> Json:
    me, phrase = device(), new_phrase()
    store().write(lambda db: accounts.set_recovery(db, me, tidy_code(phrase)))
    return {"phrase": phrase}


@routes.post("/claim")
def claim() -> Json:
    me, code = device(), tidy_code(required(body(), "code"))
    with guessing():
        store().write(lambda db: accounts.claim(db, me, code))
    return accounts.describe_account(store().reader, me)
