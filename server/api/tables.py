"""A device's tables, and its push subscription."""

import re
from functools import partial
from urllib.parse import urlsplit

from flask import Blueprint, current_app, request

from engine.codes import tidy_code
from engine.fields import mapping, required, string, wrong
from engine.types import Json
from server.access.accounts import known_account, linked_devices
from server.api.requests import body, device, relay, spend, store
from server.people.invitations import invitations_for
from server.push.messages import is_zone
from server.push.pusher import Pusher
from server.push.services import decoded
from server.refusal import Refusal
from server.relay.table import Table
from server.relay.table_lists import device_tables
from server.site.catalogues import nearest_language
from server.store import push
from server.store.tables import tables_listed_for

routes = Blueprint("tables", __name__, url_prefix="/api")


def pusher() -> Pusher:
    return current_app.extensions["pusher"]


@routes.get("/tables")
def list_tables() -> Json:
    db, me = store().reader, device()
    invitations = invitations_for(db, known_account(db, me))
    return {
        "tables": device_tables(db, me),
        **({"invitations": invitations} if invitations else {}),
    }


@routes.delete("/tables/<code>")
def dismiss(code: str) -> dict[str, bool]:
    """Leaves a table. The answer is the same for a wrong code, so codes cannot be guessed here."""
    me = device()
    devices = [me, *linked_devices(store().reader, me)]

    def leave(table: Table, now: float) -> None:
        for each in devices:
            if member := table.roster.members.get(each):
                table.leave(member)

    if tidy_code(code) in tables_listed_for(store().reader, devices):
        relay().change_table(tidy_code(code), leave)
    return {"ok": True}


@routes.get("/push")
def push_key() -> dict[str, str]:
    return {"key": pusher().public_key()}


@routes.put("/push")
def subscribe() -> dict[str, bool]:
    me, message = device(), body()
    given = mapping(required(message, "subscription"), "subscription")
    endpoint = string(required(given, "endpoint"), "endpoint", 2000)
    keys = mapping(required(given, "keys"), "keys")
    subscription = push.Subscription(
        me,
        endpoint,
        _key(keys, "p256dh", 65),
        _key(keys, "auth", 16),
        nearest_language(string(message.get("language", "en"), "language", 40)),
        urlsplit(request.host_url).hostname or "localhost",
        zone if is_zone(zone := string(message.get("zone", ""), "zone", 64)) else "",
    )
    if not pusher().trusts(endpoint):
        raise Refusal("bad_push_service")
    if not push.is_subscribed(store().reader, me):
        spend("create")
    store().write(partial(push.subscribe, subscription=subscription))
    return {"ok": True}


@routes.delete("/push")
def unsubscribe() -> dict[str, bool]:
    store().write(partial(push.unsubscribe, device=device()))
    return {"ok": True}


def _key(keys: Json, name: str, size: int) -> str:
    text = string(required(keys, name), name, 100).rstrip("=")
    if (
        not re.fullmatch(r"[\w-]+", text, re.ASCII)
        or len(text) % 4 == 1
        or len(decoded(text)) != size
    ):
        raise wrong(name, "base64url", text)
    return text
