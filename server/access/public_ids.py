"""Public ids: what others know a person by.

Each device has one for each link epoch, which is a one-way hash, so it needs no database to be
made. An account answers to those of its devices, and of the devices that it has removed or
replaced. So an id outlasts linking, stays behind when its device is removed, and comes back with
the devices after a lost database. The view `people` says whose each one is.
"""

from server.codes import digest
from server.store.connection import Database, column, one

ID_LENGTH = 20


def _id_of(device: str, link_epoch: int) -> str:
    return digest(f"person {device} {link_epoch}")[:ID_LENGTH]


def _link_epoch(db: Database, device: str) -> int:
    return (one(db, "SELECT stint FROM devices WHERE id = ?", device) or [0])[0]


def public_id(db: Database, device: str) -> str:
    return _id_of(device, _link_epoch(db, device))


def index_id(db: Database, device: str, link_epoch: int | None = None) -> None:
    """Notes where an id comes from, so that it can be looked up. By default it is the latest."""
    link_epoch = _link_epoch(db, device) if link_epoch is None else link_epoch
    sql = "INSERT OR IGNORE INTO public_ids VALUES (?, ?, ?)"
    db.execute(sql, [_id_of(device, link_epoch), device, link_epoch])


def index_removed(db: Database, tokens: list[str]) -> None:
    """Notes the ids of an account's removed devices, each given as `DEVICE.EPOCH` or `DEVICE.r`."""
    for token in tokens:
        device, _, epoch = token.partition(".")
        index_id(db, device, int(epoch) if epoch.isdecimal() and len(epoch) < 10 else 0)


def account_known_as(db: Database, person: str) -> str | None:
    row = one(db, "SELECT account FROM people WHERE id = ?", person)
    return row and row[0]


def ids_of(db: Database, account: str | None) -> list[str]:
    """Every id that an account answers to."""
    sql = """SELECT id FROM people WHERE account = ?1 AND device IN (
        SELECT id FROM devices WHERE account = ?1
        UNION SELECT substr(token, 1, instr(token, '.') - 1) FROM marks
        WHERE account = ?1 AND subject = '/removed')"""
    return column(db, sql, account)


def ids_on(db: Database, device: str) -> list[str]:
    """Every id of a device's owner, even if the server has not met the device."""
    row = one(db, "SELECT account FROM devices WHERE id = ?", device)
    return ids_of(db, row[0]) if row else [public_id(db, device)]
