"""Logs of edits: pads, desks, clubs, and a player's own progress."""

import json
from functools import partial

from flask import Blueprint

from engine.edits.edit import check_edit, is_plain
from engine.errors import RuleError
from engine.fields import mapping, required, sequence, string, wrong
from engine.sync.logs import MOST_KEYS
from engine.sync.token_sets import check_token_set
from engine.sync.types import LogAnswer, LogOffer
from server import gate
from server.access.accounts import account_in_epoch, require_account
from server.api.compression import compressed
from server.api.requests import allowance_for, body, cursor_in, device, link_epoch_in, store
from server.limits import yield_to_tables
from server.refusal import Refusal
from server.store.connection import Database
from server.sync import exchange
from server.sync.moves import finish_moves
from server.sync.quotas import Allowance
from server.sync.token_sets import tokens_on
from server.sync.unseen import entered_from

routes = Blueprint("logs", __name__, url_prefix="/api")
routes.after_request(compressed)
MOST_OFFERS = 50
MOST_OFFERED_EDITS = 200
_LARGEST_BODY = 2**20
_SHORTEST_KEY = 12


@routes.post("/logs")
def exchange_logs() -> dict[str, object]:
    """Answers each offered log, and names the device's other logs that have changed."""
    me, message, db = device(), body(_LARGEST_BODY), store().reader
    offered = sequence(message.get("logs", []), "logs")
    if len(offered) > MOST_OFFERS:
        raise Refusal("too_large")
    faults: dict[str, list[list[str]]] = {}
    offers = [_offer(each, faults) for each in offered]
    if sum(len(offer["edits"]) for offer in offers) > MOST_OFFERED_EDITS:
        raise Refusal("too_large")
    link_epoch, feed = link_epoch_in(message), cursor_in(message, "feed")
    account = account_in_epoch(db, me, link_epoch)
    if account is None or (after := exchange.feed_place(db, account, feed)) is None:
        return {"reset": True}
    answers, size, allowance = [], 0, allowance_for(account)
    for offer in offers:
        if size < exchange.PAGE_BYTES:  # the device asks about the others again
            answers.append(_answer(me, account, allowance, offer))
            if offer["name"] in faults:
                answers[-1].setdefault("refused", []).extend(faults[offer["name"]])
            size += len(json.dumps(answers[-1]))
            yield_to_tables()
    finish_moves(store())
    changed, feed, more = exchange.changed_since(db, account, after)
    is_read = partial(exchange.is_up_to_date, db, account)
    up_to_date = {answer["name"] for answer in answers if is_read(answer)}
    changed = [name for name in changed if name not in up_to_date]
    return {"logs": answers, "changed": changed, "feed": feed, "more": more}


def _answer(me: str, account: str, allowance: Allowance, offer: LogOffer) -> LogAnswer:
    db = store().reader
    try:
        if exchange.only_reads(db, account, offer):
            return exchange.read_for(db, me, account, offer)
        taken = store().write(partial(_take, me, account, allowance, offer))
        if taken.get("reset") or not taken["holds"]["live"]:
            return taken
        answer = exchange.read_for(db, me, account, offer)
        answer["refused"] = taken["refused"]
        if "over_quota" in [code for _, code in taken["refused"]]:
            answer["refusal"] = "over_quota"
        return answer
    except Refusal as refusal:
        if refusal.status >= 500 or refusal.code in ("too_fast", "too_large"):
            raise
        holds = tokens_on(db, account, offer["name"])
        return {"name": offer["name"], "holds": holds, "refusal": refusal.code}


def _take(me: str, account: str, allowance: Allowance, offer: LogOffer, db: Database) -> LogAnswer:
    require_account(db, me, account)
    return exchange.take_offer(db, me, account, allowance, offer)


def _offer(outside: object, faults: dict[str, list[list[str]]]) -> LogOffer:
    """Reads one offer. A malformed edit is noted in `faults`, and holds up nothing else."""
    found = mapping(outside, "a log")
    name = string(required(found, "name"), "name", 90)
    kind, _, log_id = name.partition(":")
    if not is_plain(kind) or not is_plain(log_id) or len(log_id) > 64:
        raise wrong("name", "letters, digits and dashes", name)
    keys = [string(key, "a key", 64) for key in sequence(found.get("keys", []), "keys")]
    if any(len(key) < _SHORTEST_KEY or not key.isascii() for key in keys):
        raise Refusal("bad_message")
    made = (
        [key for key in keys if key in sequence(found["made"], "made")] if "made" in found else None
    )
    edits = []
    for edit in sequence(found.get("edits", []), "edits")[: MOST_OFFERED_EDITS + 1]:
        try:
            edits.append(check_edit(edit))
        except RuleError as error:
            edit_id = string(required(mapping(edit, "an edit"), "id"), "id", 200)
            faults.setdefault(name, []).append([edit_id, error.code])
        yield_to_tables()
    gate.check_log(name, edits)
    return {
        "name": name,
        "keys": keys[:MOST_KEYS],
        "made": made,
        "holds": check_token_set(required(found, "holds"), "holds"),
        "links": check_token_set(found.get("links", {}), "links"),
        "cursor": cursor_in(found, "cursor"),
        "edits": edits,
        "entered": entered_from(found),
    }
