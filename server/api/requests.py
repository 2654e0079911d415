"""What every API route needs from a request."""

import json
import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial

from flask import current_app, request

from engine.fields import string, whole
from engine.types import Json
from server import gate
from server.codes import device_of
from server.limits import Limits, yield_to_tables
from server.refusal import Refusal
from server.relay.relay import Relay
from server.store.database import Store
from server.sync.quotas import Allowance

LARGEST_BODY = 8 * 2**20
_DEEPEST = 24
_MOST_VALUES = 100_000


def store() -> Store:
    return current_app.extensions["store"]


def relay() -> Relay:
    return current_app.extensions["relay"]


def spend(kind: str) -> None:
    limits: Limits = current_app.extensions["limits"]
    limits.spend(kind, request.remote_addr or "")


@contextmanager
def guessing() -> Iterator[None]:
    """Wraps a look-up by code, so that wrong guesses use up the address's allowance."""
    limits: Limits = current_app.extensions["limits"]
    limits.check("guess", request.remote_addr or "")
    try:
        yield
    except Refusal as refusal:
        if refusal.status == 404:
            # Only a POST carries a code or a key in its body.
            secret = request.get_data() if request.method == "POST" else b""
            limits.note_wrong_guess(request.remote_addr or "", (request.path, secret))
        raise


def device() -> str:
    return device_of(request.headers.get("Authorization", "").removeprefix("Bearer "))


def storage_meter() -> Callable[[int], None]:
    """Charges bytes to this request's address. It works inside a write too."""
    limits: Limits = current_app.extensions["limits"]
    return partial(limits.spend, "stored", request.remote_addr or "")


def allowance_for(account: str) -> Allowance:
    return Allowance(store().reader, account, storage_meter())


def link_epoch_in(message: Mapping[str, object]) -> int:
    """How often the device knows that it has been removed from an account."""
    gate.check_sync(message)
    given = message["stint"]
    is_from_query = isinstance(given, str) and given.isdecimal() and len(given) < 9
    return whole(int(str(given)) if is_from_query else given, "stint", 0, 10**8)


def cursor_in(message: Mapping[str, object], field: str) -> str:
    return string(message.get(field) or "", field, 100).encode("ascii", "replace").decode()


def body(largest: int = LARGEST_BODY) -> Json:
    """The request's JSON. What would be slow to parse, and so stall tables, is refused first."""
    if (request.content_length or 0) > largest:
        raise Refusal("too_large")
    data = request.get_data()
    if len(data) > largest or sum(map(data.count, (b",", b"[", b"{"))) > _MOST_VALUES:
        raise Refusal("too_large")
    yield_to_tables()
    try:
        value = json.loads(data, parse_constant=_refuse)
    except (ValueError, RecursionError):
        raise Refusal("bad_message") from None
    if not isinstance(value, dict) or not _is_storable(value):
        raise Refusal("bad_message")
    return value


def _refuse(text: str) -> None:
    raise ValueError(text)


def _is_storable(message: Json) -> bool:
    """Whether it is shallow enough, and free of the infinity that 1e999 becomes."""
    level: list[object] = [message]
    for _ in range(_DEEPEST):
        below: list[object] = []
        for first in range(0, len(level), 2000):
            yield_to_tables()
            for each in level[first : first + 2000]:
                if isinstance(each, dict | list):
                    below += each.values() if isinstance(each, dict) else each
                elif isinstance(each, float) and math.isinf(each):
                    return False
        if not (level := below):
            return True
    return False
