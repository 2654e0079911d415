"""Accounts: the nameless groups of devices that share one history."""

import json
import secrets
import time
from collections.abc import Callable
from functools import partial

from sqlite_utils import Database

from engine.codes import new_code
from engine.sync.token_sets import end_all, fresh, unite
from engine.sync.types import Account, LinkedDevice, TokenSet
from server.codes import digest
from server.refusal import Refusal, define_refusals
from server.store.database import one
from server.sync.cursors import latest_cursor, new_change
from server.sync.forks import adopt_match
from server.sync.logs import adopt_log, log_name_of
from server.sync.moves import define_move, start_move
from server.sync.quotas import MOST_DEVICES
from server.sync.token_sets import (
    add_tokens,
    change_holds,
    joined_holds,
    move_tokens,
    owner_of_token,
    take_tokens,
    tokens_on,
)
from server.sync.unseen import has_unseen_play

LINK_SECONDS = 600
_PHRASE, _REMOVED = "/phrase", "/removed"

Hook = Callable[[Database, str, str], None]
_merge_hooks: list[Hook] = []
_removal_hooks: list[Hook] = []

define_refusals(
    {
        "already_linked": (409, "that code is for the history that this device already has"),
        "too_many_devices": (409, f"a history may have at most {MOST_DEVICES} devices"),
        "relinked": (503, "this device was linked or removed meanwhile; try again"),
    }
)


def on_merge(hook: Hook) -> None:
    """It is given the old account and the one that takes it in."""
    _merge_hooks.append(hook)


def on_remove(hook: Hook) -> None:
    """It is given the device and the account that it has left."""
    _removal_hooks.append(hook)


def author_of(device: str) -> str:
    """What the device writes as `by` in its edits."""
    return device[:16]


def known_account(db: Database, device: str) -> str | None:
    row = one(db, "SELECT account FROM devices WHERE id = ?", device)
    return row and row[0]


def account_in_epoch(db: Database, device: str, link_epoch: int) -> str | None:
    """None if the device is a stranger, or has been removed since it last introduced itself."""
    sql = "SELECT account FROM devices WHERE id = ? AND stint = ? AND vouches IS NOT NULL"
    row = one(db, sql, device, link_epoch)
    return row and row[0]


def require_account(db: Database, device: str, account: str) -> None:
    """For a write that was prepared by reading."""
    if known_account(db, device) != account:
        raise Refusal("relinked")


def account_of(db: Database, device: str) -> str:
    """A device that has not been seen before gets an account of its own."""
    return known_account(db, device) or _give_new_account(db, device)


def _give_new_account(db: Database, device: str) -> str:
    account = secrets.token_hex(12)
    db.execute("INSERT INTO accounts (id) VALUES (?)", [account])
    db.execute(
        """INSERT INTO devices (id, account, home, label, added, vouches, is_caught_up)
        VALUES (?1, ?2, ?2, '', ?3, '[]', 1)
        ON CONFLICT DO UPDATE SET account = ?2, home = ?2, added = ?3""",
        [device, account, time.time()],
    )
    new_change(db, account)
    return account


def linked_devices(db: Database, device: str) -> list[str]:
    sql = "SELECT id FROM devices WHERE account = (SELECT account FROM devices WHERE id = ?)"
    return [row[0] for row in db.execute(sql, [device]).fetchall()]


def _link_epoch(db: Database, device: str) -> int:
    return (one(db, "SELECT stint FROM devices WHERE id = ?", device) or [0])[0]


def describe_account(db: Database, device: str) -> Account:
    account = known_account(db, device)
    sql = "SELECT id, label, added FROM devices WHERE account = ? ORDER BY added"
    devices: list[LinkedDevice] = [
        {"id": other, "label": label, "added": added, "this": other == device}
        for other, label, added in db.execute(sql, [account]).fetchall()
    ]
    phrases = tokens_on(db, account, _PHRASE)
    return {
        "devices": devices,
        "recovery": next(iter(phrases["live"]), None),
        "phrases": phrases,
        "removed": tokens_on(db, account, _REMOVED)["ended"],
        "stint": _link_epoch(db, device),
        "seen": latest_cursor(db, account),
    }


def _merge(db: Database, old: str, new: str, kind: str) -> None:
    """The devices move at once, and what they had follows in steps."""
    db.execute("UPDATE devices SET account = ? WHERE account = ?", [new, old])
    db.execute("UPDATE devices SET is_caught_up = 0 WHERE account = ?", [new])
    db.execute("UPDATE link_codes SET account = ? WHERE account = ?", [new, old])
    db.execute("DELETE FROM accounts WHERE id = ?", [old])
    for subject in (_PHRASE, _REMOVED):
        move_tokens(db, old, new, subject)
    new_change(db, new)
    for hook in _merge_hooks:
        hook(db, old, new)
    start_move(db, kind, old, new)


def _adopt_one(is_link: bool, db: Database, old: str, new: str) -> bool:
    """Every match and log has holds. The subjects that start with `/` sort before nearly all."""
    sql = """SELECT subject FROM marks WHERE account = ? AND subject NOT GLOB '/*'
        ORDER BY subject DESC LIMIT 1"""
    row = one(db, sql, old)
    if row is None:
        db.execute("DELETE FROM marks WHERE account = ?", [old])
        return False
    subject = row[0]
    holds = joined_holds(db, old, new, subject, is_link or has_unseen_play(db, old, new, subject))
    change_holds(db, new, subject, holds)
    name = log_name_of(subject)
    if one(db, "SELECT 1 FROM log_holders WHERE account = ? AND name = ?", old, name):
        adopt_log(db, old, new, name)
    if ":" not in subject:
        adopt_match(db, old, new, subject, holds)
    take_tokens(db, old, subject)
    return True


define_move("link", partial(_adopt_one, True))
define_move("reunion", partial(_adopt_one, False))


def new_link_code(db: Database, device: str) -> str:
    code, account = new_code(secrets.randbelow, 8), account_of(db, device)
    sql = "DELETE FROM link_codes WHERE account = ? AND used_by IS NULL OR expires < ?"
    db.execute(sql, [account, time.time()])
    db.execute(
        "INSERT INTO link_codes (id, account, expires, made_by) VALUES (?, ?, ?, ?)",
        [digest(code), account, time.time() + LINK_SECONDS, device],
    )
    return code


def claim(db: Database, device: str, code: str) -> None:
    """Join the account that a link code or a recovery phrase belongs to."""
    key, ours = digest(code), account_of(db, device)
    sql = "SELECT account, used_by FROM link_codes WHERE id = ? AND expires > ?"
    theirs, used_by = one(db, sql, key, time.time()) or (None, None)
    if (theirs, used_by) == (ours, device):
        return  # a second tap, or the first answer was lost
    if theirs is None and (found := owner_of_token(db, key, _PHRASE)):
        theirs = found[0]
    if theirs is None or used_by is not None:
        raise Refusal("no_such_code")
    if theirs == ours:
        raise Refusal("already_linked")
    sql = "SELECT count(*) FROM devices WHERE account IN (?, ?)"
    if one(db, sql, ours, theirs)[0] > MOST_DEVICES:
        raise Refusal("too_many_devices")
    db.execute("UPDATE link_codes SET used_by = ? WHERE id = ?", [device, key])
    _merge(db, ours, theirs, "link")


def set_recovery(db: Database, device: str, phrase: str) -> None:
    """It ends the account's earlier phrases, of which linking may have brought several."""
    account = account_of(db, device)
    earlier = end_all(tokens_on(db, account, _PHRASE))
    add_tokens(db, account, _PHRASE, unite(earlier, fresh(digest(phrase))))
    new_change(db, account)


def remove_device(db: Database, device: str) -> None:
    """It gets an empty account, and learns of it by its stint."""
    account = account_of(db, device)
    add_tokens(
        db, account, _REMOVED, {"live": [], "ended": [f"{device}.{_link_epoch(db, device)}"]}
    )
    db.execute(
        "UPDATE devices SET vouches = '[]' WHERE account = ? AND vouches NOT NULL", [account]
    )
    db.execute("DELETE FROM link_codes WHERE account = ?", [account])
    _give_new_account(db, device)
    db.execute("UPDATE devices SET vouches = NULL, stint = stint + 1 WHERE id = ?", [device])
    new_change(db, account)
    for hook in _removal_hooks:
        hook(db, device, account)


def has_missed_removal(db: Database, device: str, link_epoch: int) -> bool:
    """Whether a restore has undone a removal that the device itself remembers."""
    return link_epoch > _link_epoch(db, device) and len(linked_devices(db, device)) > 1


def introduce(db: Database, device: str, label: str, link_epoch: int | None) -> bool:
    """Whether what the device remembers of its account still holds. An older app has no stint."""
    account_of(db, device)
    sql = "SELECT stint, vouches IS NULL FROM devices WHERE id = ?"
    stored, is_removed = one(db, sql, device)
    db.execute("UPDATE devices SET label = ? WHERE id = ?", [label, device])
    if link_epoch is None:
        db.execute("UPDATE devices SET is_caught_up = 0 WHERE id = ?", [device])
        return not is_removed
    if is_removed and link_epoch == stored == 0:
        stored = 1  # it was removed before stints were counted
    db.execute(
        """UPDATE devices SET stint = ?, vouches = coalesce(vouches, '[]'), is_caught_up = 0
        WHERE id = ?""",
        [max(link_epoch, stored), device],
    )
    return link_epoch >= stored


def remember(
    db: Database, device: str, siblings: list[str], phrases: TokenSet, removed: list[str]
) -> None:
    """After the database was lost or restored: devices that name each other are linked again."""
    db.execute("UPDATE devices SET vouches = ? WHERE id = ?", [json.dumps(siblings), device])
    account = account_of(db, device)
    new_change(db, account)  # so that the device notices if this too is lost
    removals: TokenSet = {"live": [], "ended": removed}
    for subject, tokens in ((_PHRASE, phrases), (_REMOVED, removals)):
        add_tokens(db, account, subject, tokens)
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
    """The holds that an upload without any stands for. An older app knows nothing of them.

    After a link or a reset it sends everything again, graves too, and until it has caught up it
    speaks only for the account in which it began, its `home`.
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
