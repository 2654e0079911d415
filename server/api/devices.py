"""Devices: introducing, linking, recovering and removing them."""

from flask import Blueprint

from engine.codes import tidy_code
from engine.fields import required, sequence
from engine.records.shuffle import hex_text
from engine.sync.token_sets import check_token_set, fresh
from engine.sync.types import Account
from server.access import accounts, removal
from server.api.requests import (
    body,
    device,
    guessing,
    link_epoch_in,
    relay,
    spend,
    storage_meter,
    store,
)
from server.codes import new_phrase, tidy_text
from server.refusal import Refusal
from server.store.connection import Database
from server.sync.moves import finish_moves
from server.sync.quotas import MOST_DEVICES, ROW_BYTES

routes = Blueprint("devices", __name__, url_prefix="/api")

_SMALL_BODY = 100_000


def _account_now() -> Account:
    finish_moves(store())
    return accounts.describe_account(store().reader, device())


@routes.put("/device")
def introduce() -> Account:
    me, message = device(), body(_SMALL_BODY)
    link_epoch, label = link_epoch_in(message), tidy_text(required(message, "label"), "label", 60)
    listed = sequence(message.get("siblings", []), "siblings")[:MOST_DEVICES]
    siblings = [hex_text(each, "a device") for each in listed]
    recovery = hex_text(message.get("recovery") or "", "recovery")
    phrases = fresh(recovery) if recovery else fresh()
    if "phrases" in message:
        phrases = check_token_set(message["phrases"], "phrases")
    removed = check_token_set({"ended": message.get("removed", [])}, "removed")["ended"]
    storage_meter()(ROW_BYTES + 4 * len(str(message)))

    def work(db: Database) -> list[str]:
        tables = []
        if accounts.has_missed_removal(db, me, link_epoch):
            tables += removal.remove_device(db, me, me)
        if accounts.introduce(db, me, label, link_epoch):
            accounts.remember(db, me, siblings, phrases, removed)
        for other in accounts.wrongly_linked(db, me):
            tables += removal.remove_device(db, other, me)
        return tables

    relay().refresh(store().write(work))
    return _account_now()


@routes.delete("/devices/<other>")
def remove_device(other: str) -> Account:
    me = device()
    spend("create")

    def work(db: Database) -> list[str]:
        if other not in accounts.linked_devices(db, me):
            raise Refusal("not_found")
        return removal.remove_device(db, other, me)

    relay().refresh(store().write(work))
    return _account_now()


@routes.post("/link")
def link_code() -> dict[str, object]:
    me = device()
    spend("create")
    code = store().write(lambda db: accounts.new_link_code(db, me))
    return {"code": code, "seconds": accounts.LINK_SECONDS}


@routes.post("/recovery")
def recovery_phrase() -> dict[str, object]:
    me, phrase = device(), new_phrase()
    spend("create")
    store().write(lambda db: accounts.set_recovery(db, me, tidy_code(phrase)))
    return {"phrase": phrase, "account": _account_now()}


@routes.post("/claim")
def claim() -> Account:
    me, code = device(), tidy_code(required(body(_SMALL_BODY), "code"))
    with guessing():
        store().write(lambda db: accounts.claim(db, me, code))
    return _account_now()
