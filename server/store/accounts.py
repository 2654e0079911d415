"""Accounts: the nameless groups of devices that share one history."""

import json
import secrets
import time

from sqlite_utils import Database

from engine.codes import new_code
from engine.types import Json
from server.codes import digest
from server.refusal import Refusal
from server.store.database import one
from server.store.history import adopt_history

LINK_SECONDS = 600


def known_account(db: Database, device: str) -> str | None:
    row = one(db, "SELECT account FROM devices WHERE id = ?", device)
    return row and row[0]


def account_of(db: Database, device: str) -> str:
    """A device that has not been seen before gets an account of its own."""
    return known_account(db, device) or _give_new_account(db, device)


def _give_new_account(db: Database, device: str) -> str:
    account = secrets.token_hex(12)
    db.execute("INSERT INTO accounts (id) VALUES (?)", [account])
    db.execute(
        """INSERT OR REPLACE INTO devices (id, account, label, added, vouches)
        VALUES (?, ?, '', ?, '[]')""",
        [device, account, time.time()],
    )
    return account


def linked_devices(db: Database, device: str) -> list[str]:
    sql = "SELECT id FROM devices WHERE account = (SELECT account FROM devices WHERE id = ?)"
    return [row[0] for row in db.execute(sql, [device]).fetchall()]


def describe_account(db: Database, device: str) -> Json:
    account = known_account(db, device)
    sql = "SELECT id, label, added FROM devices WHERE account = ? ORDER BY added"
    devices = [{**row, "this": row["id"] == device} for row in db.query(sql, [account])]
    recovery = one(db, "SELECT recovery FROM accounts WHERE id = ?", account)
    return {"devices": devices, "recovery": recovery and recovery[0]}


def merge(db: Database, device: str, into: str) -> None:
    """Move the device's whole account, with its history and its other devices, into another."""
    old = account_of(db, device)
    if old != into:
        adopt_history(db, old, into)
        db.execute("UPDATE devices SET account = ? WHERE account = ?", [into, old])
        db.execute("UPDATE link_codes SET account = ? WHERE account = ?", [into, old])
        db.execute(
            """UPDATE accounts SET recovery = coalesce(recovery, (
                SELECT recovery FROM accounts WHERE id = ?)) WHERE id = ?""",
            [old, into],
        )
        db.execute("DELETE FROM accounts WHERE id = ?", [old])


def new_link_code(db: Database, device: str) -> str:
    code, account = new_code(secrets.randbelow, 8), account_of(db, device)
    db.execute("DELETE FROM link_codes WHERE account = ? OR expires < ?", [account, time.time()])
    db.execute(
        "INSERT INTO link_codes VALUES (?, ?, ?)",
        [digest(code), account, time.time() + LINK_SECONDS],
    )
    return code


def claim(db: Database, device: str, code: str) -> None:
    """Join the account that a link code or a recovery phrase belongs to."""
    key = digest(code)
    row = one(db, "SELECT account FROM link_codes WHERE id = ? AND expires > ?", key, time.time())
    row = row or one(db, "SELECT id FROM accounts WHERE recovery = ? ORDER BY rowid", key)
    if row is None:
        raise Refusal("no_such_code")
    db.execute("DELETE FROM link_codes WHERE id = ?", [key])
    merge(db, device, row[0])


def set_recovery(db: Database, device: str, phrase: str) -> None:
    account = account_of(db, device)
    db.execute("UPDATE accounts SET recovery = ? WHERE id = ?", [digest(phrase), account])


def remove_device(db: Database, device: str, other: str) -> None:
    if other not in linked_devices(db, device):
        raise Refusal("not_found")
    db.execute("UPDATE devices SET vouches = '[]' WHERE account = ?", [account_of(db, device)])
    _give_new_account(db, other)
    db.execute("UPDATE devices SET vouches = NULL WHERE id = ?", [other])


def restore_links(
    db: Database, device: str, label: str, siblings: list[str], recovery: str | None
) -> None:
    """After the database was lost: devices that each remember the other are linked again."""
    account = account_of(db, device)
    db.execute("UPDATE devices SET label = ? WHERE id = ?", [label, device])
    if one(db, "SELECT vouches FROM devices WHERE id = ?", device)[0] is None:
        return  # it was removed from its account, whatever it remembers
    db.execute("UPDATE devices SET vouches = ? WHERE id = ?", [json.dumps(siblings), device])
    if not one(db, "SELECT 1 FROM accounts WHERE recovery = ?", recovery):
        db.execute(
            "UPDATE accounts SET recovery = coalesce(recovery, ?) WHERE id = ?", [recovery, account]
        )
    for sibling in siblings:
        row = one(db, "SELECT account, vouches FROM devices WHERE id = ?", sibling)
        if row and device in json.loads(row[1] or "[]"):
            merge(db, device, row[0])
