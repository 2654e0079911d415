"""The cookie by which a browser whose storage was wiped gets its account back.

Safari deletes what a site's scripts stored after a week unused, but not a cookie from its server.
"""

import secrets
import time

from server.access import accounts
from server.access.removal import replace_device
from server.codes import digest
from server.store import grants
from server.store.connection import Database

LIFE_SECONDS = 400 * 86_400
"""The longest that browsers keep a cookie."""
_RENEWED_AFTER = 86_400


def is_current(db: Database, device: str, cookie: str) -> bool:
    """Whether a cookie is this device's own, and needs no renewing."""
    grant = grants.find(db, "cookie", digest(cookie))
    if grant is None or grant.giver != device:
        return False
    return (grant.until or 0) > time.time() + LIFE_SECONDS - _RENEWED_AFTER


def recognise(db: Database, device: str, cookie: str, sort: str) -> tuple[str, list[str]]:
    """Acts on a browser's cookie. Returns the one to set, and the tables to `refresh`.

    A device with another's cookie takes that one's place. But an app installed from Safari starts
    with a copy of Safari's cookies and storage of its own, so one of another `sort` only links.
    """
    token, until, tables = digest(cookie), time.time() + LIFE_SECONDS, []
    grant = grants.find(db, "cookie", token)
    if grant and grant.giver == device:
        grants.extend(db, "cookie", token, until)
        return cookie, []
    if grant:
        was_wiped = cookie.startswith(sort + ".")
        grants.note_use(db, "cookie", token, device)
        accounts.join(db, device, grant.account, was_wiped)
        if was_wiped:
            tables = replace_device(db, grant.giver, device)
    cookie, account = f"{sort}.{secrets.token_hex(16)}", accounts.account_of(db, device)
    grants.give(db, "cookie", digest(cookie), account=account, giver=device, until=until)
    return cookie, tables
