"""What every API route needs from a request."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

from flask import current_app, request

from engine.types import Json
from server.codes import device_of
from server.limits import Limits
from server.refusal import Refusal
from server.relay.relay import Relay
from server.store.database import Store

LARGEST_BODY = 8 * 2**20
_DEEPEST = 24


def store() -> Store:
    return current_app.extensions["store"]


def relay() -> Relay:
    return current_app.extensions["relay"]


def spend(kind: str) -> None:
    limits: Limits = current_app.extensions["limits"]
    limits.spend(kind, request.remote_addr or "")


@contextmanager
def guessing() -> Iterator[None]:
    """Around a look-up by code: wrong guesses use up the address's allowance."""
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


def body() -> Json:
    try:
        value = json.loads(request.get_data(), parse_constant=_refuse, parse_float=_finite)
    except (ValueError, RecursionError):
        raise Refusal("bad_message") from None
    if not isinstance(value, dict) or _is_too_deep(value):
        raise Refusal("bad_message")
    return value


def _refuse(text: str) -> None:
    raise ValueError(text)


def _finite(text: str) -> float:
    """A browser could not read back the infinity that 1e999 becomes."""
    if abs(number := float(text)) == float("inf"):
        raise ValueError(text)
    return number


def _is_too_deep(value: object) -> bool:
    level = [value]
    for _ in range(_DEEPEST):
        groups = [
            each.values() if isinstance(each, dict) else each
            for each in level
            if isinstance(each, dict | list)
        ]
        level = [item for group in groups for item in group]
    return bool(level)
