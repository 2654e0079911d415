"""Logs of edits of any kind, and the accounts that hold them.

A log is private to the account that holds it, until it has a key: all who present one name and
one key share one log. A kind's `Policy` may instead make the name alone the log.
"""

import json
import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from sqlite_utils import Database

from engine.edits.log import Log
from engine.edits.types import Edit
from engine.sync.token_sets import PAD, end_all, subject_of
from engine.sync.types import TokenSet
from server.codes import digest
from server.store.database import one
from server.sync.cursors import new_change
from server.sync.moves import define_move, start_move
from server.sync.token_sets import change_holds, fresh_hold, on_holds_changed, tokens_on

MOST_KEYS = 8
_MOVED_AT_ONCE = 200
_MOVED_BYTES = 300_000


@dataclass(frozen=True)
class Access:
    """Who is asking for which log."""

    log: int
    name: str
    device: str
    account: str
    key: str | None
    is_new: bool
    """The server had no such log: this is its first upload, or the database was lost."""


class Policy:
    """What differs between kinds of log. Each method runs inside a write, so must be quick."""

    is_global = False
    spares_the_unseen = False
    """Whether a deletion is undone by edits from a linked device that the deleter had not seen."""

    def admit(self, db: Database, access: Access, edits: list[Edit]) -> None:
        """Raises Refusal to refuse the log. With no edits, `db` may be only for reading."""

    def check(self, db: Database, access: Access, edit: Edit) -> None:
        """Raises Refusal or RuleError to refuse one new edit."""

    def may_retire(self, name: str, key: str) -> bool:
        """Whether the key stops admitting anyone once a device that knew it is removed."""
        return not self.is_global

    def added(self, db: Database, log: int, edits: list[Edit]) -> None:
        """After edits were stored. There are none when it is a holder that is new."""

    def united(self, db: Database, old: int, new: int) -> None:
        """Two logs turned out to be one, and the number `old` is retired."""

    def abandoned(self, db: Database, log: int) -> bool:
        """The last holder has let go. Returns whether to delete the log."""
        return True


_policies: dict[str, Policy] = {"puzzles": Policy(), "daily": Policy()}


def define_kind(kind: str, policy: Policy) -> None:
    _policies[kind] = policy


def policy_for(name: str) -> Policy | None:
    return _policies.get(name.partition(":")[0])


def _policy(db: Database, log: int) -> Policy:
    return policy_for(name_of(db, log)) or Policy()


def name_of(db: Database, log: int) -> str:
    return one(db, "SELECT name FROM logs WHERE number = ?", log)[0]


def version(db: Database, log: int) -> int:
    """Goes up with every edit."""
    return one(db, "SELECT change FROM logs WHERE number = ?", log)[0]


def holders(db: Database, log: int) -> list[str]:
    sql = "SELECT account FROM log_holders WHERE log = ?"
    return [row[0] for row in db.execute(sql, [log]).fetchall()]


def keys_held(db: Database, account: str, name: str) -> list[str]:
    row = one(db, "SELECT keys FROM log_holders WHERE account = ? AND name = ?", account, name)
    return json.loads(row[0]) if row else []


def read_log(db: Database, log: int, prefixes: Iterable[str] | None = None) -> Log:
    """The whole log, or only the keys that start with one of the prefixes."""
    found = Log()
    sql = "SELECT edit FROM log_edits WHERE log = ?1 AND key >= ?2 AND key < ?2 || char(1114111)"
    for prefix in [""] if prefixes is None else prefixes:
        rows = db.execute(sql + " ORDER BY key, seq", [log, prefix]).fetchall()
        found.add(json.loads("[" + ",".join(row[0] for row in rows) + "]"))
    found.clock = one(db, "SELECT clock FROM logs WHERE number = ?", log)[0]
    return found


def append(db: Database, log: int, changes: Mapping[str, object]) -> list[Edit]:
    """The server's own edits, which replace whatever stands."""
    made = read_log(db, log, changes).write(changes, "server", lambda: secrets.token_hex(8))
    return add_edits(db, log, made)


def add_edits(db: Database, log: int, edits: Iterable[Edit]) -> list[Edit]:
    """Stores them unchecked, and returns those that were new."""
    added = [edit for edit in edits if insert_edit(db, log, edit)]
    tell_of(db, log, added)
    return added


def blank_history(db: Database, log: int, key: str, value: object) -> None:
    """Overwrites every value that a key has had, as for a name that must be forgotten."""
    sql = "UPDATE log_edits SET edit = json_set(edit, '$.value', json(?)) WHERE log = ? AND key = ?"
    db.execute(sql, [json.dumps(value), log, key])


def has_edit(db: Database, log: int, edit_id: str) -> bool:
    return one(db, "SELECT 1 FROM log_edits WHERE log = ? AND id = ?", log, edit_id) is not None


def insert_edit(db: Database, log: int, edit: Edit) -> bool:
    """`tell_of` must follow."""
    text = json.dumps(edit, separators=(",", ":"))
    sql = "INSERT OR IGNORE INTO log_edits (log, id, key, edit) VALUES (?, ?, ?, ?)"
    key = edit["key"].encode(errors="replace").decode()
    if not db.execute(sql, [log, edit["id"], key, text]).rowcount:
        return False
    db.execute(
        """UPDATE logs SET clock = max(clock, ?), edits = edits + 1, bytes = bytes + ?
        WHERE number = ?""",
        [edit["clock"], len(text), log],
    )
    return True


def tell_of(db: Database, log: int, added: list[Edit]) -> None:
    if added:
        db.execute("UPDATE logs SET change = ? WHERE number = ?", [new_change(db), log])
        _policy(db, log).added(db, log, added)


def _digests(name: str, keys: Iterable[str]) -> list[str]:
    policy = policy_for(name)
    if policy is not None and policy.is_global:
        return [digest(name)]
    return [digest(f"{name} {key}") for key in keys]


def retired_keys(db: Database, name: str, keys: list[str]) -> dict[str, int]:
    """Each with the log that it led to."""
    policy, sql = policy_for(name), "SELECT log FROM log_keys WHERE digest = ? AND retired"
    secret = [key for key in keys if policy and policy.may_retire(name, key)]
    rows = [one(db, sql, each) for each in _digests(name, secret)]
    return {key: row[0] for key, row in zip(secret, rows) if row}


def logs_reached(db: Database, name: str, keys: list[str], account: str | None) -> list[int | None]:
    """For each key, and then the account if there is one, the log that it leads to."""
    sql = "SELECT log FROM log_keys WHERE digest = ?"
    rows = [one(db, sql, each) for each in _digests(name, keys)]
    if account is not None:
        sql = "SELECT log FROM log_holders WHERE account = ? AND name = ?"
        rows.append(one(db, sql, account, name))
    return [row and row[0] for row in rows]


def find_log(
    db: Database, name: str, key: str | None = None, account: str | None = None
) -> int | None:
    """With only an account, it is the log that the account holds."""
    reached = logs_reached(db, name, [key] if key else [], account)
    return reached[-1] if account and not key else next(filter(None, reached), None)


def ensure_log(db: Database, name: str, key: str | None = None, account: str | None = None) -> int:
    """With an account, it becomes a holder, and its devices get the log."""
    keys = [key] if key else []
    log = join_up(db, name, keys, account)
    if account is not None:
        if not tokens_on(db, account, subject_of(name))["live"]:
            change_holds(db, account, subject_of(name), fresh_hold())
        hold(db, log, account, keys)
    return log


def join_up(db: Database, name: str, keys: list[str], account: str | None) -> int:
    """The one log that the keys and the account lead to from now on."""
    found = list(dict.fromkeys(filter(None, logs_reached(db, name, keys, account))))
    if not found:
        sql = "INSERT INTO logs (name, change) VALUES (?, ?)"
        found = [db.execute(sql, [name, new_change(db)]).lastrowid or 0]
    log = found[0]
    for other in found[1:]:
        log = _unite(db, log, other)
    for each in _digests(name, keys):
        db.execute("INSERT OR IGNORE INTO log_keys (digest, log) VALUES (?, ?)", [each, log])
    return log


def hold(db: Database, log: int, account: str, keys: list[str]) -> None:
    name = name_of(db, log)
    before = find_log(db, name, account=account), keys_held(db, account, name)
    retired = retired_keys(db, name, before[1] + keys)
    keys = sorted(dict.fromkeys(before[1] + keys), key=lambda key: key in retired)[:MOST_KEYS]
    if (log, keys) != before:
        row = [account, name, log, json.dumps(keys), new_change(db, account)]
        db.execute("INSERT OR REPLACE INTO log_holders VALUES (?, ?, ?, ?, ?)", row)
    if log != before[0]:
        _policy(db, log).added(db, log, [])


def release(db: Database, log: int, account: str) -> None:
    """The account's devices delete their copies."""
    subject = subject_of(name_of(db, log))
    change_holds(db, account, subject, end_all(tokens_on(db, account, subject)))


def _unite(db: Database, log: int, other: int) -> int:
    sql = "SELECT number FROM logs WHERE number IN (?, ?) ORDER BY edits, number DESC"
    (old,), (new,) = db.execute(sql, [log, other]).fetchall()
    db.execute("UPDATE log_keys SET log = ? WHERE log = ?", [new, old])
    db.execute("UPDATE log_holders SET log = ? WHERE log = ?", [new, old])
    db.execute("UPDATE logs SET change = ? WHERE number = ?", [new_change(db), new])
    policy = _policy(db, new)
    policy.united(db, old, new)
    start_move(db, "edits", old, new)
    policy.added(db, new, [])
    return new


def edits_after(
    db: Database, log: int, seq: int, most: int, room: int
) -> tuple[list[Edit], int, bool]:
    """A page of at least one edit, the `seq` of its last, and whether more follow."""
    sql = "SELECT seq, edit FROM log_edits WHERE log = ? AND seq > ? ORDER BY seq"
    rows = db.execute(sql, [log, seq])
    texts: list[str] = []
    while len(texts) < most and room > 0 and (row := rows.fetchone()):
        seq, room = row[0], room - len(row[1])
        texts.append(row[1])
    more = rows.fetchone() is not None
    rows.close()
    return json.loads("[" + ",".join(texts) + "]"), seq, more


def _move_edits(db: Database, old: int, new: int | None) -> bool:
    """With no new log, they are deleted."""
    edits, last, more = edits_after(db, old, 0, _MOVED_AT_ONCE, _MOVED_BYTES)
    db.execute("DELETE FROM log_edits WHERE log = ? AND seq <= ?", [old, last])
    if new is not None:
        add_edits(db, new, edits)
    if not more:
        db.execute("DELETE FROM logs WHERE number = ?", [old])
    return more


def adopt_log(db: Database, old: str, new: str, name: str) -> None:
    """One account's hold on a log passes to another."""
    log, keys = find_log(db, name, account=old), keys_held(db, old, name)
    db.execute("DELETE FROM log_holders WHERE account = ? AND name = ?", [old, name])
    if log is not None and tokens_on(db, new, subject_of(name))["live"]:
        theirs = find_log(db, name, account=new)
        hold(db, log if theirs in (None, log) else _unite(db, log, theirs), new, keys)
        return
    row = [new, name, new_change(db, new)]
    db.execute("INSERT OR IGNORE INTO log_holders VALUES (?, ?, NULL, '[]', ?)", row)
    if log is not None:
        drop_if_abandoned(db, log)


def log_name_of(subject: str) -> str:
    return subject if ":" in subject else PAD + subject


def _holds_changed(db: Database, account: str, subject: str, holds: TokenSet) -> None:
    name = log_name_of(subject)
    row = one(db, "SELECT log FROM log_holders WHERE account = ? AND name = ?", account, name)
    if row is None:
        return
    letting_go = "" if holds["live"] else ", log = NULL, keys = '[]'"
    sql = f"UPDATE log_holders SET change = ?{letting_go} WHERE account = ? AND name = ?"
    db.execute(sql, [new_change(db, account), account, name])
    if letting_go and row[0] is not None:
        drop_if_abandoned(db, row[0])


def drop_if_abandoned(db: Database, log: int) -> None:
    is_held = one(db, "SELECT 1 FROM log_holders WHERE log = ? LIMIT 1", log)
    if not is_held and _policy(db, log).abandoned(db, log):
        db.execute("DELETE FROM log_keys WHERE log = ?", [log])
        start_move(db, "edits", log, None)


define_move("edits", _move_edits)
on_holds_changed(_holds_changed)
