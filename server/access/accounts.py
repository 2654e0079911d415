"""Accounts: the nameless groups of devices that share one history."""

import json
import secrets
import time
from typing import cast

from engine.codes import new_code
from engine.sync.token_sets import end_all, fresh
from engine.sync.types import Account, LinkedDevice, TokenSet
from server.access.public_ids import index_id, index_removed
from server.access.succession import disinherit, proofs_for
from server.codes import digest
from server.refusal import Refusal
from server.store import grants
from server.store.connection import Database, column, one
from server.sync.cursors import latest_cursor, new_change
from server.sync.forks import adopt_match
from server.sync.logs import adopt_log
from server.sync.moves import start_move
from server.sync.quotas import MOST_DEVICES
from server.sync.token_sets import add_tokens, joined_holds, take_tokens, tokens_on
from server.sync.unseen import has_unseen_play

LINK_SECONDS = 600
MOVE = "move"
"""The subject of a link code whose claimer takes the place of the device that made it."""
_REMOVED = "/removed"
_FEW_HOLDS = 30


def author_of(device: str) -> str:
    """What the device writes as `by` in its edits."""
    return device[:16]


def known_account(db: Database, device: str) -> str | None:
    row = one(db, "SELECT account FROM devices WHERE id = ?", device)
    return row and row[0]


def account_in_epoch(db: Database, device: str, link_epoch: int) -> str | None:
    """A device's account, unless it is a stranger or was removed since it introduced itself."""
    sql = "SELECT account FROM devices WHERE id = ? AND stint = ? AND vouches IS NOT NULL"
    row = one(db, sql, device, link_epoch)
    return row and row[0]


def require_account(db: Database, device: str, account: str) -> None:
    """Refuses a write that was prepared for an account which the device has since left."""
    if known_account(db, device) != account:
        raise Refusal("relinked")


def account_of(db: Database, device: str) -> str:
    """A device's account. One that has not been seen before is given its own."""
    return known_account(db, device) or _give_new_account(db, device)


def _give_new_account(db: Database, device: str) -> str:
    account = secrets.token_hex(12)
    db.execute("INSERT INTO accounts (id) VALUES (?)", [account])
    db.execute(
        """INSERT INTO devices (id, account, home, label, added, last_seen, vouches, is_caught_up)
        VALUES (?1, ?2, ?2, '', ?3, ?3, '[]', 1)
        ON CONFLICT DO UPDATE SET account = ?2, home = ?2, added = ?3""",
        [device, account, time.time()],
    )
    index_id(db, device)
    new_change(db, account)
    return account


def linked_devices(db: Database, device: str) -> list[str]:
    sql = "SELECT id FROM devices WHERE account = (SELECT account FROM devices WHERE id = ?)"
    return column(db, sql, device)


def devices_of(db: Database, account: str) -> list[str]:
    return column(db, "SELECT id FROM devices WHERE account = ?", account)


def _link_epoch(db: Database, device: str) -> int:
    return (one(db, "SELECT stint FROM devices WHERE id = ?", device) or [0])[0]


def describe_account(db: Database, device: str) -> Account:
    account = known_account(db, device)
    sql = "SELECT id, label, name, added, last_seen FROM devices WHERE account = ? ORDER BY added"
    devices = [
        cast(LinkedDevice, {**row, "this": row["id"] == device}) for row in db.query(sql, [account])
    ]
    phrases = grants.token_set(db, "phrase", account)
    return {
        "devices": devices,
        "recovery": next(iter(phrases["live"]), None),
        "phrases": phrases,
        "removed": tokens_on(db, account, _REMOVED)["ended"],
        "replaced": proofs_for(db, device),
        "stint": _link_epoch(db, device),
        "seen": latest_cursor(db, account),
    }


def _merge(db: Database, old: str, new: str, kind: str) -> None:
    """Joins two accounts. The devices move at once, and what they had follows in steps."""
    db.execute("UPDATE devices SET account = ? WHERE account = ?", [new, old])
    db.execute("UPDATE devices SET is_caught_up = 0 WHERE account = ?", [new])
    db.execute("DELETE FROM accounts WHERE id = ?", [old])
    grants.pass_on(db, "link_code", old, new)
    grants.pass_on(db, "link_code", old, new, MOVE)
    grants.pass_on(db, "phrase", old, new)
    grants.pass_on(db, "cookie", old, new)
    add_tokens(db, new, _REMOVED, take_tokens(db, old, _REMOVED))
    new_change(db, new)
    for policy in db.wiring.policies.values():
        policy.devices_changed(db, new, None)
    start_move(db, kind, old, new)


def adopt_one(is_link: bool, db: Database, old: str, new: str) -> bool:
    """The move that passes one match or log to the account that took in another."""
    sql = """SELECT subject FROM marks WHERE account = ? AND subject NOT GLOB '/*'
        ORDER BY subject DESC LIMIT 1"""
    row = one(db, sql, old)
    if row is None:
        db.execute("DELETE FROM marks WHERE account = ?", [old])
        return False
    subject = row[0]
    holds = joined_holds(db, old, new, subject, is_link or has_unseen_play(db, old, new, subject))
    (adopt_log if ":" in subject else adopt_match)(db, old, new, subject, holds)
    take_tokens(db, old, subject)
    return True


def new_link_code(db: Database, device: str, subject: str = "") -> str:
    """Makes a code that links one device, and ends the account's unused ones of its sort."""
    code, account = new_code(secrets.randbelow, 8), account_of(db, device)
    grants.end(db, "link_code", account=account, subject=subject, used_by="")
    token, until = digest(code), time.time() + LINK_SECONDS
    grants.give(db, "link_code", token, account=account, subject=subject, giver=device, until=until)
    return code


def claim(db: Database, device: str, code: str) -> str | None:
    """Joins the account of a link code or a phrase. Returns the device to replace, if any."""
    token, ours = digest(code), account_of(db, device)
    link = grants.find(db, "link_code", token)
    if link and (link.account, link.used_by) == (ours, device):
        return None  # a second tap, or the first answer was lost
    grant = link or grants.find(db, "phrase", token)
    if grant is None or (link and link.used_by):
        raise Refusal("no_such_code")
    if grant.account == ours and (link is None or link.giver == device):
        raise Refusal("already_linked")
    grants.note_use(db, "link_code" if link else "phrase", token, device)
    join(db, device, grant.account, grant.subject == MOVE)
    return grant.giver if grant.subject == MOVE else None


def join(db: Database, device: str, account: str, will_replace: bool) -> None:
    """Links a device to an account, unless it is in it already."""
    ours = account_of(db, device)
    if ours == account:
        return
    sql = "SELECT count(*) FROM devices WHERE account IN (?, ?)"
    if one(db, sql, ours, account)[0] - will_replace > MOST_DEVICES:
        raise Refusal("too_many_devices")
    if will_replace and _is_small(db, account) and not _is_small(db, ours):
        # A long history stays where it is. The short one comes whole, so that its clubs name the
        # heir before the old device ends.
        _merge(db, account, ours, "link")
        while adopt_one(True, db, account, ours):
            pass
    else:
        _merge(db, ours, account, "link")


def _is_small(db: Database, account: str) -> bool:
    return not one(
        db, "SELECT 1 FROM marks WHERE account = ? LIMIT 1 OFFSET ?", account, _FEW_HOLDS
    )


def rename(db: Database, device: str, name: str) -> None:
    db.execute("UPDATE devices SET name = ? WHERE id = ?", [name, device])
    new_change(db, account_of(db, device))


def last_seen(db: Database, device: str) -> float | None:
    """When a device last made a request, if it is known. Refuses one that has been replaced."""
    row = one(db, "SELECT last_seen, is_replaced FROM devices WHERE id = ?", device)
    if row and row[1]:
        raise Refusal("moved")
    return row and row[0]


def note_seen(db: Database, device: str) -> None:
    db.execute("UPDATE devices SET last_seen = ? WHERE id = ?", [time.time(), device])


def set_recovery(db: Database, device: str, phrase: str) -> None:
    """Gives the account a phrase, and ends its earlier ones: linking may have brought several."""
    account = account_of(db, device)
    grants.end(db, "phrase", account=account)
    grants.give(db, "phrase", digest(phrase), account=account, giver=device)
    new_change(db, account)


def set_apart(db: Database, device: str, is_replaced: bool) -> None:
    """Gives a device an empty account of its own. It learns of that from its link epoch.

    One that was replaced counts as removed only once its heir is, so that no restore renews codes.
    """
    account, ended = account_of(db, device), [f"{device}.r"]
    if not is_replaced:
        gone = [(device, _link_epoch(db, device)), *disinherit(db, device)]
        ended = [f"{each}.{link_epoch}" for each, link_epoch in gone]
    add_tokens(db, account, _REMOVED, {"live": [], "ended": ended})
    db.execute(
        "UPDATE devices SET vouches = '[]' WHERE account = ? AND vouches NOT NULL", [account]
    )
    _give_new_account(db, device)
    db.execute("UPDATE devices SET vouches = NULL, stint = stint + 1 WHERE id = ?", [device])
    index_id(db, device)
    new_change(db, account)


def has_missed_removal(db: Database, device: str, link_epoch: int) -> bool:
    """Whether a restore has undone a removal that the device itself remembers."""
    return link_epoch > _link_epoch(db, device) and len(linked_devices(db, device)) > 1


def introduce(db: Database, device: str, label: str, name: str, link_epoch: int) -> bool:
    """Notes a device's names and link epoch. Returns whether its memory of its account holds."""
    account_of(db, device)
    sql = "SELECT stint, vouches IS NULL FROM devices WHERE id = ?"
    stored, is_removed = one(db, sql, device)
    sql = "UPDATE devices SET label = ?, name = iif(name = '', ?, name) WHERE id = ?"
    db.execute(sql, [label, name, device])
    if is_removed and link_epoch == stored == 0:
        stored = 1  # it was removed before link epochs were counted
    db.execute(
        """UPDATE devices SET stint = ?, vouches = coalesce(vouches, '[]'), is_caught_up = 0
        WHERE id = ?""",
        [max(link_epoch, stored), device],
    )
    index_id(db, device)
    return link_epoch >= stored


def remember(
    db: Database, device: str, siblings: list[str], phrases: TokenSet, removed: list[str]
) -> None:
    """Takes in what a device knows after a loss or a restore, and relinks mutual siblings."""
    db.execute("UPDATE devices SET vouches = ? WHERE id = ?", [json.dumps(siblings), device])
    account = account_of(db, device)
    new_change(db, account)  # so that the device notices if this too is lost
    grants.add_token_set(db, "phrase", account, "", phrases)
    add_tokens(db, account, _REMOVED, {"live": [], "ended": removed})
    index_removed(db, removed)
    for sibling in siblings:
        row = one(db, "SELECT account, vouches FROM devices WHERE id = ?", sibling)
        ours = account_of(db, device)
        if row and row[0] != ours and device in json.loads(row[1] or "[]"):
            if not _was_removed(db, row[0], device) and not _was_removed(db, ours, sibling):
                _merge(db, ours, row[0], "reunion")


def wrongly_linked(db: Database, device: str) -> list[str]:
    """Devices that the account is known to have removed, and that a restore has brought back."""
    account = account_of(db, device)
    return [other for other in linked_devices(db, device) if _was_removed(db, account, other)]


def _was_removed(db: Database, account: str, device: str) -> bool:
    return f"{device}.{_link_epoch(db, device)}" in tokens_on(db, account, _REMOVED)["ended"]


def unmarked_holds(db: Database, device: str, match_id: str, is_deletion: bool) -> TokenSet:
    """The holds of an upload that names none: a program's, or a match stored in format 1.

    After a link or a reset a device sends everything again, tombstones too. Until it has caught up,
    these speak only for the account in which it began, its `home`.
    """
    sql = "SELECT account, home, is_caught_up FROM devices WHERE id = ?"
    account, home, is_caught_up = one(db, sql, device)
    stored = tokens_on(db, account, match_id)
    holds = stored if is_caught_up and stored != fresh() else fresh(home)
    return end_all(holds) if is_deletion else holds


def is_behind(db: Database, device: str) -> bool:
    return one(db, "SELECT 1 FROM devices WHERE id = ? AND NOT is_caught_up", device) is not None


def note_caught_up(db: Database, device: str) -> None:
    db.execute("UPDATE devices SET is_caught_up = 1 WHERE id = ?", [device])
