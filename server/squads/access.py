"""Who is in a club match or a league, and the codes that let people in.

The log itself lists each device's roles, so its holders can bring them back after a restore.
"""

import secrets

from engine.codes import new_code
from engine.squads.roles import DESK, LEAGUE, MATCH, OWNER, PHONE, phone_in, phones_in
from engine.squads.types import Phone
from engine.squads.values import LONGEST_NAME
from server.access.accounts import account_of, author_of, devices_of, linked_devices
from server.access.removal import renew_codes
from server.refusal import Refusal
from server.store import grants
from server.store.connection import Database, column, one
from server.sync import logs
from server.sync.keys import key_grants

ROLE_CODE_LENGTH = 10
MOST_HOLDERS = 100


def is_of_squads(db: Database, log: int | None) -> bool:
    """Whether a log is a club match or a league."""
    row = one(db, "SELECT name FROM logs WHERE number = ?", log)
    return bool(row and row[0].startswith((MATCH, LEAGUE)))


def entry_of(db: Database, log: int, devices: list[str]) -> Phone | None:
    """The name and all the roles that a log gives to these linked devices."""
    authors = [author_of(device) for device in devices]
    found = logs.read_log(db, log, [PHONE + author for author in authors])
    phones = [phone for author in authors if (phone := phone_in(found, author))]
    roles = sorted({role for phone in phones for role in phone["roles"]})
    return {"name": phones[0]["name"], "roles": roles} if roles else None


def roles_held(db: Database, log: int, device: str) -> list[str]:
    entry = entry_of(db, log, linked_devices(db, device))
    return entry["roles"] if entry else []


def is_believed(db: Database, log: int, device: str, account: str) -> bool:
    """Whether a device brought this log to the server, and nobody else holds it yet."""
    name = logs.name_of(db, log)
    [grant] = key_grants(db, logs.policy_for(db, name), name, [])
    return bool(grant and grant.giver == device) and {*logs.holders(db, log)} <= {account}


def name_devices(db: Database, log: int, account: str) -> None:
    """Gives each of an account's devices the roles that any of them has."""
    devices = devices_of(db, account)
    if entry := entry_of(db, log, devices):
        logs.append(db, log, {PHONE + author_of(device): entry for device in devices})


def put_out(db: Database, log: int, author: str) -> None:
    """Completes a device's removal: those linked to it go too, and the codes that it knew end."""
    if entry_of(db, log, [author]):  # it has been let in again since
        return
    for device in column(db, "SELECT id FROM devices WHERE id > ?1 AND id < ?1 || 'g'", author):
        others = [each for each in linked_devices(db, device) if entry_of(db, log, [each])]
        logs.append(db, log, {PHONE + author_of(each): None for each in others})
    renew_codes(db, log)


def code_for(db: Database, log: int, role: str) -> str:
    """The live code that gives a role. It is made if there is none."""
    sql = "SELECT token FROM grants WHERE log = ? AND kind = 'role_code' AND subject = ?"
    if row := one(db, sql + " AND NOT ended", log, role):
        return row[0]
    code = new_code(secrets.randbelow, ROLE_CODE_LENGTH)
    grants.give(db, "role_code", code, log=log, subject=role)
    return code


def _give_roles(db: Database, log: int, device: str, roles: list[str], name: str = "") -> None:
    account = account_of(db, device)
    devices = devices_of(db, account)
    (label,) = one(db, "SELECT label FROM devices WHERE id = ?", device)
    entry = entry_of(db, log, devices) or {"name": label[:LONGEST_NAME], "roles": []}
    entry = {"name": name or entry["name"], "roles": sorted({*entry["roles"], *roles})}
    logs.append(db, log, {PHONE + author_of(each): entry for each in devices})
    logs.let_in(db, log, account)


def join(db: Database, device: str, code: str, name: str) -> tuple[str, str]:
    """Gives a device's account the role of a code. Returns the log's name and the role."""
    grant = grants.look_up(db, "role_code", code)
    if grant is None:
        raise Refusal("no_such_code")
    log, account = grant.log, account_of(db, device)
    holders = logs.holders(db, log)
    if grant.ended and grant.subject not in roles_held(db, log, device):
        raise Refusal("old_code")
    if len(holders) >= MOST_HOLDERS and account not in holders:
        raise Refusal("squads_crowded")
    _give_roles(db, log, device, [grant.subject], name)
    return logs.name_of(db, log), grant.subject


def make_owner(db: Database, log: int, device: str) -> None:
    """Gives a log to a device on the host's word. Its owner until now stays as an official."""
    for author, phone in phones_in(logs.read_log(db, log, [PHONE])):
        roles = [role for role in phone["roles"] if role != OWNER]
        logs.append(db, log, {PHONE + author: {**phone, "roles": roles}})
    _give_roles(db, log, device, [DESK, OWNER])


def follow_public_code(db: Database, log: int) -> None:
    """Makes the code in the log its only public one. One that cannot be had is replaced."""
    code = logs.read_log(db, log, ["code"]).value("code")
    grant = grants.look_up(db, "event_code", str(code))
    if grant and grant.log == log and not grant.ended:
        return
    grants.end(db, "event_code", log=log)
    if grant:
        logs.append(db, log, {"code": new_code(secrets.randbelow)})
    elif code:
        grants.give(db, "event_code", str(code), log=log)
