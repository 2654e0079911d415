"""An account's `people` log: whom it has blocked or removed, and its standing tables.

The server writes it, and the account's devices hold it, so it outlasts a lost database.
"""

from collections.abc import Mapping

from server.access.accounts import account_of
from server.access.public_ids import ids_of
from server.refusal import Refusal
from server.store.connection import Database
from server.sync import logs
from server.sync.quotas import ACCESS_ROOM, has_room

LOG_NAME = "people:mine"
BLOCKED, REMOVED, STANDING, LEFT = "blocked/", "removed/", "standing/", "left/"


def in_log(db: Database, log: int | None, prefix: str) -> dict[str, object]:
    """The values under a prefix, by the rest of their keys. They may be of any shape."""
    items = logs.read_log(db, log, [prefix]).items() if log else []
    return {key.removeprefix(prefix): value for key, value in items}


def chosen(db: Database, account: str | None, prefix: str) -> dict[str, object]:
    return in_log(db, logs.held_log(db, LOG_NAME, account), prefix)


def about(db: Database, account: str | None, prefix: str, other: str | None) -> dict[str, object]:
    """What an account has written of another, under any of that one's ids."""
    values = chosen(db, account, prefix)
    return {each: values[each] for each in ids_of(db, other) if each in values} if values else {}


def is_blocked_between(db: Database, first: str | None, second: str | None) -> bool:
    return bool(about(db, first, BLOCKED, second) or about(db, second, BLOCKED, first))


def choose(db: Database, device: str, changes: Mapping[str, object]) -> None:
    """Writes to the log of a device's account, which is made if need be."""
    account = account_of(db, device)
    if (log := logs.held_log(db, LOG_NAME, account)) is None:
        log = logs.join_up(db, LOG_NAME, [], account, device)
        logs.let_in(db, log, account)
    if not has_room(db, log, ACCESS_ROOM if all(BLOCKED in key for key in changes) else 1):
        raise Refusal("over_quota")
    logs.append(db, log, changes)
