"""A desk that was joined over plain HTTP is held for that night only.

The device's secret and the desk's key have both crossed the network for anyone to read.
"""

import secrets
import time
from datetime import datetime, timedelta

from server.access.accounts import known_account
from server.access.removal import shut_out
from server.events.club_hooks import ClubHooks
from server.events.officials import officials_of
from server.store import grants
from server.store.connection import Database, column

_AT_LEAST = timedelta(hours=12)
_MORNING_AFTER = timedelta(days=1, hours=6)
_EARLY = 60
"""Passes end this many seconds early, before `grants.forget_expired` can drop them unheeded."""


def give_pass(db: Database, log: int, device: str, day: str | None) -> None:
    """Lets a device's account hold a desk until the morning after the event's `day`."""
    until = datetime.now() + _AT_LEAST
    if day:
        until = max(until, datetime.fromisoformat(min(day, "2999-01-01")) + _MORNING_AFTER)
    token = secrets.token_hex(8)
    grants.give(db, "night_pass", token, log=log, giver=device, until=until.timestamp())


def devices_with_a_pass(db: Database, log: int) -> list[str]:
    return column(db, "SELECT giver FROM grants WHERE log = ? AND kind = 'night_pass'", log)


def hand_on_passes(db: Database, device: str, heir: str) -> None:
    sql = "UPDATE grants SET giver = ? WHERE kind = 'night_pass' AND giver = ?"
    db.execute(sql, [heir, device])


def end_passes(db: Database, clubs: ClubHooks) -> None:
    """Shuts out each guest whose night is over. One who now runs the desk keeps it."""
    sql = "DELETE FROM grants WHERE kind = 'night_pass' AND until < ? RETURNING log, giver"
    for log, device in db.execute(sql, [time.time() + _EARLY]).fetchall():
        account = known_account(db, device)
        for official in officials_of(db, log, clubs):
            if official.account == account and official.role == "guest":
                shut_out(db, log, account)
