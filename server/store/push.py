"""Web Push: the server's own key, and one subscription for each device."""

import json
import time
from typing import NamedTuple

from server.store.connection import Database, one

_KEPT_SECONDS = 365 * 86_400


class Subscription(NamedTuple):
    device: str
    endpoint: str
    p256dh: str
    auth: str
    language: str
    site: str
    """The host that the app was loaded from."""
    zone: str = ""


def signing_key(db: Database) -> str | None:
    row = one(db, "SELECT private_key FROM push_key")
    return row and row[0]


def keep_signing_key(db: Database, new_key: str) -> str:
    """Stores the key unless another process has made one first, and returns the stored one."""
    db.execute("INSERT OR IGNORE INTO push_key VALUES (1, ?)", [new_key])
    return one(db, "SELECT private_key FROM push_key")[0]


def subscribe(db: Database, subscription: Subscription) -> None:
    """Stores a subscription, in place of the device's last and any with the same endpoint."""
    sql = """INSERT OR REPLACE INTO push_subscriptions VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?8,
        coalesce(nullif(?7, ''), (SELECT zone FROM push_subscriptions WHERE device = ?1), ''))"""
    db.execute(sql, [*subscription, time.time()])


def unsubscribe(db: Database, device: str) -> None:
    db.execute("DELETE FROM push_subscriptions WHERE device = ?", [device])


def drop_endpoint(db: Database, endpoint: str) -> None:
    db.execute("DELETE FROM push_subscriptions WHERE endpoint = ?", [endpoint])


def is_subscribed(db: Database, device: str) -> bool:
    return one(db, "SELECT 1 FROM push_subscriptions WHERE device = ?", device) is not None


def subscriptions_of(db: Database, devices: list[str]) -> list[Subscription]:
    """The subscriptions of these devices and of the devices linked to them."""
    sql = """WITH named AS (SELECT value AS id FROM json_each(?))
        SELECT device, endpoint, p256dh, auth, language, site, zone FROM push_subscriptions
        WHERE device IN (
            SELECT id FROM named UNION SELECT id FROM devices
            WHERE account IN (SELECT account FROM devices WHERE id IN named))"""
    return [Subscription(*row) for row in db.execute(sql, [json.dumps(devices)]).fetchall()]


def expire_subscriptions(db: Database) -> None:
    db.execute("DELETE FROM push_subscriptions WHERE renewed < ?", [time.time() - _KEPT_SECONDS])
