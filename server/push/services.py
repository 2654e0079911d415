"""Speaking to push services. All of it may block, so it runs on a thread.

The libraries take a while to import, and a café with no internet never needs them.
"""

import base64
import hashlib
import re
import time
from typing import Literal
from urllib.parse import urlsplit

from server.store.push import Subscription

Delivery = Literal["sent", "dead", "refused", "try_again"]
_KNOWN = re.compile(
    r"fcm\.googleapis\.com|jmt17\.google\.com"
    r"|([a-z0-9-]+\.)+(push\.services\.mozilla\.com|push\.apple\.com|notify\.windows\.com)"
)
_ADDRESS = re.compile(r"https://([a-z0-9.:-]+)/[\w./%?=&:+~@,;!*()$-]*", re.ASCII)
_PATIENCE = 10
_LIFE_SECONDS = 3 * 86_400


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


def deliver(
    subscription: Subscription, payload: str, topic: str, private_key: str, contact: str | None
) -> Delivery:
    """Sends one notice. It replaces any on the same topic that the phone has yet to fetch."""
    import requests
    from py_vapid import Vapid
    from pywebpush import WebPusher

    signer = Vapid.from_raw(private_key.encode())
    signer.conf = {"no-strict": True}  # its check of the contact refuses an address with a path
    claims = {
        "sub": contact or f"https://{subscription.site}",
        "aud": f"https://{urlsplit(subscription.endpoint).netloc}",
        "exp": int(time.time()) + 12 * 3600,
    }
    headers = {"Urgency": "high", "Topic": hashlib.sha256(topic.encode()).hexdigest()[:32]}
    keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    try:
        with requests.Session() as session:
            session.max_redirects = 0  # a redirect could lead anywhere
            pusher = WebPusher({"endpoint": subscription.endpoint, "keys": keys}, session)
            status = pusher.send(
                payload, {**headers, **signer.sign(claims)}, _LIFE_SECONDS, timeout=_PATIENCE
            ).status_code
    except requests.TooManyRedirects:
        return "refused"
    except requests.RequestException:
        return "try_again"
    except ValueError:  # its key is no point on the curve
        return "dead"
    if status in (404, 410):
        return "dead"
    return "sent" if status < 300 else "try_again" if status == 429 or status >= 500 else "refused"
