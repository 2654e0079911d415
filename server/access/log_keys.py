"""Retiring the keys that a removed device knows.

A retired key lets nobody new into its log. Those who hold the log already go on as they were, and
whichever of them next invites someone makes a new key.
"""

from sqlite_utils import Database

from server.access.accounts import on_remove
from server.refusal import define_refusals
from server.sync import logs
from server.sync.cursors import new_change
from server.sync.moves import define_move, start_move

_RETIRED_AT_ONCE = 200

define_refusals({"old_code": (403, "that code was ended when a device was removed")})


def usable_keys(db: Database, name: str, keys: list[str], account: str) -> list[str]:
    """A retired key is left only to an account that is in its log already."""
    held, retired = logs.find_log(db, name, account=account), logs.retired_keys(db, name, keys)
    return [key for key in keys if retired.get(key, held) == held]


def _retire_some(db: Database, _device: str, account: str) -> bool:
    sql = """SELECT DISTINCT log FROM log_holders JOIN log_keys USING (log)
        WHERE account = ? AND NOT retired LIMIT ?"""
    found = db.execute(sql, [account, _RETIRED_AT_ONCE]).fetchall()
    for (log,) in found:
        db.execute("UPDATE log_keys SET retired = 1 WHERE log = ?", [log])
        db.execute("UPDATE logs SET change = ? WHERE number = ?", [new_change(db), log])
    return len(found) == _RETIRED_AT_ONCE


def _shut_out(db: Database, device: str, account_left: str) -> None:
    db.execute(
        """UPDATE events SET desk = ''
        WHERE desk = ? AND log IN (SELECT log FROM log_holders WHERE account = ?)""",
        [device, account_left],
    )
    start_move(db, "keys", device, account_left)


define_move("keys", _retire_some)
on_remove(_shut_out)
