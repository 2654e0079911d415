"""Removing a device or a person: the one place that ends what they held, gave or knew."""

from server.access import accounts, succession
from server.store import grants
from server.store.connection import Database, column, one
from server.store.tables import note_unlinked
from server.sync import logs
from server.sync.moves import start_move

_KNOWN_TO_HOLDERS: tuple[grants.Kind, ...] = ("log_key", "invitation", "table_token", "role_code")
"""What anyone who holds a log can read or has been told."""
_LOGS_IN_A_STEP = 20


def remove_device(db: Database, device: str, heir: str) -> list[str]:
    """Takes a device out of its account, and gives its seats to the heir.

    Returns the tables at which it has lost a seat, which the relay must then `refresh`.
    """
    account, linked = accounts.account_of(db, device), accounts.linked_devices(db, device)
    if len(linked) > 1:  # with no other, the phrase is the only way back to the history
        _end_ways_in(db, account, device)
    tables = _unlink(db, device, heir, is_replaced=False)
    start_move(db, "keys", one(db, "SELECT coalesce(max(id), 0) FROM grants")[0], account)
    return tables


def replace_device(db: Database, device: str, heir: str) -> list[str]:
    """Has a linked device take another's place, and ends the old one's secret and cookies.

    They are one phone, so no code is renewed: the heir now counts as knowing what the old one knew.
    Returns the tables that the relay must `refresh`.
    """
    account = accounts.account_of(db, device)
    db.execute(
        """UPDATE devices SET name = iif(devices.name = '', old.name, devices.name),
        added = min(devices.added, old.added)
        FROM devices AS old WHERE devices.id = ? AND old.id = ?""",
        [heir, device],
    )
    grants.end(db, "link_code", account=account, giver=device, used_by="")
    tables = _unlink(db, device, heir, is_replaced=True)
    db.execute(
        """UPDATE grants SET giver = replace(giver, ?1, ?2), used_by = replace(used_by, ?1, ?2)
        WHERE (account = ?3 OR log IN (SELECT log FROM log_holders WHERE account = ?3))
        AND (giver = ?1 OR instr(used_by, ?1)) AND kind != 'link_code' """,
        [device, heir, account],
    )
    succession.note_heir(db, device, heir)
    return tables


def replace_again(db: Database, heir: str, proofs: list[str]) -> list[str]:
    """Repeats the replacements that a restore has undone. Returns the tables to `refresh`."""
    tables = []
    for proof in proofs:
        if device := succession.forgotten_device(db, heir, proof):
            accounts.join(db, heir, accounts.account_of(db, device), True)
            tables += replace_device(db, device, heir)
    return tables


def _unlink(db: Database, device: str, heir: str, is_replaced: bool) -> list[str]:
    account, linked = accounts.account_of(db, device), accounts.linked_devices(db, device)
    tables = note_unlinked(db, device, heir, linked)
    grants.end(db, "cookie", account=account, giver=device)
    accounts.set_apart(db, device, is_replaced)
    if others := [each for each in linked if each != device]:
        successor = heir if heir in others else others[0]
        db.execute("UPDATE log_holders SET given_by = ? WHERE given_by = ?", [successor, device])
        for policy in db.wiring.policies.values():
            policy.pass_on(db, device, successor)
    for policy in db.wiring.policies.values():
        policy.devices_changed(db, account, device)
    return tables


def _end_ways_in(db: Database, account: str, device: str) -> None:
    """Ends the account's link codes, and each phrase or cookie that the device may know."""
    grants.end(db, "link_code", account=account)
    db.execute(
        """UPDATE grants SET ended = 1 WHERE account = ?1 AND kind IN ('phrase', 'cookie')
        AND (giver IN ('', ?2) OR instr(used_by, ?2))""",
        [account, device],
    )


def renew_some_codes(db: Database, last_known: int, account: str) -> bool:
    """The move that renews the codes of an account's logs, up to the last grant of the time."""
    sql = """SELECT DISTINCT log FROM log_holders AS held JOIN grants USING (log)
        WHERE held.account = ? AND id <= ? AND NOT ended AND kind IN (?, ?, ?, ?) LIMIT ?"""
    found = column(db, sql, account, last_known, *_KNOWN_TO_HOLDERS, _LOGS_IN_A_STEP)
    for log in found:
        renew_codes(db, log)
    return len(found) == _LOGS_IN_A_STEP


def renew_codes(db: Database, log: int) -> None:
    """Ends every code that a log's holders know. Those who hold it stay, and get new ones."""
    for kind in _KNOWN_TO_HOLDERS:
        grants.end(db, kind, log=log)
    logs.touch(db, log)
    logs.policy_of(db, log).renew_codes(db, log)


def shut_out(db: Database, log: int, account: str, remover: str = "") -> None:
    """Takes a log from an account, and from all whom it let in but the `remover` account."""
    leaving = [account]
    for each in leaving:
        sql = """SELECT account FROM log_holders
            WHERE log = ? AND given_by IN (SELECT id FROM devices WHERE account = ?)"""
        leaving += [a for a in column(db, sql, log, each) if a not in (remover, *leaving)]
    renew_codes(db, log)
    for each in leaving:
        logs.release(db, log, each)
