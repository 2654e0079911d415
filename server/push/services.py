"""Speaking to push services. All of it may block, so it runs on a thread.

The libraries take a while to import, and a café with no internet never needs them.
"""

import base64
import hashlib
import json
import re
import time
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from werkzeug.http import parse_date

from engine.online.types import PushNotice
from server.store.push import Subscription

_KNOWN = re.compile(
    r"fcm\.googleapis\.com|jmt17\.google\.com"
    r"|([a-z0-9-]+\.)+(push\.services\.mozilla\.com|push\.apple\.com|notify\.windows\.com)"
)
_ADDRESS = re.compile(r"https://([a-z0-9.:-]+)/[\w./%?=&:+~@,;!*()$-]*", re.ASCII)
_PATIENCE = 10
_THROTTLED = (406, 429)  # the first is Microsoft's
_TOKEN_SECONDS = 12 * 3600
_MOST_TOKENS = 500
_tokens: dict[tuple[str, str, str], tuple[float, str]] = {}


class Answer(NamedTuple):
    outcome: Literal["sent", "dead", "refused", "try_again"]
    wait: float = 0
    """For how many seconds the service wants to be left alone."""


def is_trusted(endpoint: str, further_service: str | None) -> bool:
    """Whether an endpoint is at a known push service. A device could name any server at all."""
    address = _ADDRESS.fullmatch(endpoint)
    if address is None:
        return False
    is_further = f"https://{address[1]}" == (further_service or "").rstrip("/")
    return is_further or _KNOWN.fullmatch(address[1]) is not None


def decoded(text: str) -> bytes:
    return base64.urlsafe_b64decode(text + "==")


def _encoded(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def new_private_key() -> str:
    from cryptography.hazmat.primitives.asymmetric import ec

    number = ec.generate_private_key(ec.SECP256R1()).private_numbers().private_value
    return _encoded(number.to_bytes(32))


def public_key(private_key: str) -> str:
    """Derives the public key, encoded as a browser wants its `applicationServerKey`."""
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    key = ec.derive_private_key(int.from_bytes(decoded(private_key)), ec.SECP256R1())
    return _encoded(key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def _token(private_key: str, service: str, contact: str) -> str:
    """The `Authorization` for a service. Apple asks that one be used for an hour at least."""
    from py_vapid import Vapid

    key, now = (private_key, service, contact), time.time()
    made, token = _tokens.get(key, (0.0, ""))
    if 0 <= now - made < _TOKEN_SECONDS / 2:
        return token
    if token or len(_tokens) >= _MOST_TOKENS:
        _tokens.pop(key if token else next(iter(_tokens)), None)
    signer = Vapid.from_raw(private_key.encode())
    signer.conf = {"no-strict": True}  # its check of the contact refuses an address with a path
    signed = signer.sign({"sub": contact, "aud": service, "exp": int(now) + _TOKEN_SECONDS})
    return _tokens.setdefault(key, (now, signed["Authorization"]))[1]


def _seconds_to_wait(retry_after: str) -> float:
    if retry_after.isdecimal():
        return float(retry_after)
    moment = parse_date(retry_after)
    return max(0, moment.timestamp() - time.time()) if moment else 0


def deliver(
    subscription: Subscription, notice: PushNotice, until: float, private_key: str, contact: str
) -> Answer:
    """Sends one notice. It replaces any with the same tag that the phone has yet to fetch."""
    import requests

    from server.push.encryption import encrypted

    payload = json.dumps(notice, ensure_ascii=False).encode()
    try:
        body = encrypted(payload, decoded(subscription.p256dh), decoded(subscription.auth))
    except ValueError:  # its key is no point on the curve
        return Answer("dead")
    service = f"https://{urlsplit(subscription.endpoint).netloc}"
    headers = {
        "Authorization": _token(private_key, service, contact),
        "Content-Encoding": "aes128gcm",
        "TTL": str(max(0, int(until - time.time()))),
        "Topic": hashlib.sha256(notice["tag"].encode()).hexdigest()[:32],
        "Urgency": "high",
    }
    try:
        # A redirect could lead anywhere.
        reply = requests.post(
            subscription.endpoint, body, headers=headers, timeout=_PATIENCE, allow_redirects=False
        )
    except requests.RequestException:
        return Answer("try_again")
    status = reply.status_code
    if status in _THROTTLED or status >= 500:
        return Answer("try_again", _seconds_to_wait(reply.headers.get("Retry-After", "")))
    return Answer("sent" if status < 300 else "dead" if status in (404, 410) else "refused")
