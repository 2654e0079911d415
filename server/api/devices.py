"""Devices: introducing, naming, linking, recovering and removing them."""

import time
from contextlib import suppress
from urllib.parse import urlsplit

from flask import Blueprint, Response, jsonify, request

from engine.codes import tidy_code
from engine.fields import required, sequence, string
from engine.records.shuffle import hex_text
from engine.sync.token_sets import check_token_set, fresh
from engine.sync.types import Account
from engine.types import Json
from server import takeover
from server.access import accounts, cookies, removal
from server.access.succession import MOST_PROOFS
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
_LONGEST_NAME = 60
_SEEN_TO_SECONDS = 300
"""How closely a device's last request is timed. Each new time costs a write."""


@routes.before_app_request
def note_device() -> None:
    """Refuses a secret that has ended, and notes when any other was last used."""
    if not request.path.startswith("/api/"):
        return
    try:
        me = device()
    except Refusal:  # a route that needs a secret says so itself
        return
    seen = accounts.last_seen(store().reader, me)
    if seen is not None and seen < time.time() - _SEEN_TO_SECONDS:
        with suppress(Refusal):  # a full disk must not stop those who only read
            store().write(lambda db: accounts.note_seen(db, me))


def _account_now() -> Account:
    finish_moves(store())
    return accounts.describe_account(store().reader, device())


@routes.put("/device")
def introduce() -> Account:
    me, message = device(), body(_SMALL_BODY)
    link_epoch, label = link_epoch_in(message), tidy_text(required(message, "label"), "label", 60)
    name = tidy_text(message["name"], "name", _LONGEST_NAME) if message.get("name") else ""
    listed = sequence(message.get("siblings", []), "siblings")[:MOST_DEVICES]
    siblings = [hex_text(each, "a device") for each in listed]
    recovery = hex_text(message.get("recovery") or "", "recovery")
    phrases = fresh(recovery) if recovery else fresh()
    if "phrases" in message:
        phrases = check_token_set(message["phrases"], "phrases")
    removed = check_token_set({"ended": message.get("removed", [])}, "removed")["ended"]
    listed = sequence(message.get("replaced", []), "replaced")[:MOST_PROOFS]
    proofs = [string(each, "replaced", 100) for each in listed]
    storage_meter()(ROW_BYTES + 4 * len(str(message)))

    def work(db: Database) -> list[str]:
        tables = []
        if accounts.has_missed_removal(db, me, link_epoch):
            tables += removal.remove_device(db, me, me)
        if accounts.introduce(db, me, label, name, link_epoch):
            tables += removal.replace_again(db, me, proofs)
            accounts.remember(db, me, siblings, phrases, removed)
        for other in accounts.wrongly_linked(db, me):
            tables += removal.remove_device(db, other, me)
        return tables

    relay().refresh(store().write(work))
    return _account_now()


@routes.post("/device/cookie")
def device_cookie() -> Response:
    """Sets this browser's cookie, and gives it its account back if its storage was wiped."""
    me, sort = device(), "app" if body(_SMALL_BODY).get("standalone") else "tab"
    # Browsers share cookies between a host's ports and schemes. Only HTTPS can set `__Secure-`.
    name = f"{'__Secure-' * request.is_secure}knock-{urlsplit(request.host_url).port or 'device'}"
    cookie = request.cookies.get(name, "")
    if not cookies.is_current(store().reader, me, cookie):
        storage_meter()(2 * ROW_BYTES)
        cookie, tables = store().write(lambda db: cookies.recognise(db, me, cookie, sort))
        relay().refresh(tables)
        finish_moves(store())
    response = jsonify({})
    response.set_cookie(
        name,
        cookie,
        max_age=cookies.LIFE_SECONDS,
        path=None,  # so that it is sent to this route alone, wherever a proxy has put it
        secure=request.is_secure,
        httponly=True,
        samesite="Lax",
    )
    return response


@routes.put("/devices/<other>")
def rename_device(other: str) -> Account:
    me, name = device(), tidy_text(required(body(_SMALL_BODY), "name"), "name", _LONGEST_NAME)
    spend("create")

    def work(db: Database) -> None:
        if other not in accounts.linked_devices(db, me):
            raise Refusal("not_found")
        accounts.rename(db, other, name)

    store().write(work)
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
    me, is_move = device(), request.content_length and body(_SMALL_BODY).get("move")
    spend("create")
    subject = accounts.MOVE if is_move else ""
    code = store().write(lambda db: accounts.new_link_code(db, me, subject))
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

    def work(db: Database) -> list[str]:
        replaced = accounts.claim(db, me, code)
        return removal.replace_device(db, replaced, me) if replaced else []

    with guessing():
        relay().refresh(store().write(work))
    return _account_now()


@routes.get("/takeover/<code>")
def takeover_offer(code: str) -> Json:
    with guessing():
        return takeover.describe_takeover(store().reader, tidy_code(code), device())


@routes.post("/takeover/<code>")
def take_over(code: str) -> dict[str, str]:
    me, message = device(), body(_SMALL_BODY)
    member, name = [string(message.get(each) or "", each, 100) for each in ("member", "name")]
    with guessing():
        go = store().write(lambda db: takeover.take_over(db, tidy_code(code), me, member, name))
    finish_moves(store())
    return {"go": go}
