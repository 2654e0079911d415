"""Logs of edits of any kind, and the accounts that hold them.

A log is private to the account that holds it, until it has a key: all who present one name and
one key share one log. A kind's `Policy` may instead make the name alone the log.
"""

import json
import secrets
from collections.abc import Iterable, Mapping

from engine.edits.log import Log
from engine.edits.receipts import bundles_of, keys_in, needless, new_receipts
from engine.edits.types import Edit
from engine.sync.logs import MOST_KEYS
from engine.sync.token_sets import end_all
from engine.sync.types import TokenSet
from server.refusal import Refusal
from server.store import grants
from server.store.connection import Database, Policy, column, one
from server.sync.cursors import new_change
from server.sync.keys import ended_keys, give_keys, is_guarded, key_grants
from server.sync.moves import start_move
from server.sync.token_sets import add_tokens, fresh_hold, tokens_on

_MOVED_AT_ONCE = 200
_MOVED_BYTES = 300_000


def policy_for(db: Database, name: str) -> Policy:
    """The policy for a log's name. Raises Refusal for a kind that this server lacks."""
    policy = db.wiring.policies.get(name.partition(":")[0])
    if policy is None:
        raise Refusal("not_found")
    return policy


def policy_of(db: Database, log: int) -> Policy:
    return policy_for(db, name_of(db, log))


def touch(db: Database, log: int) -> None:
    """Has the log's holders ask about it again."""
    db.execute("UPDATE logs SET change = ? WHERE number = ?", [new_change(db), log])


def name_of(db: Database, log: int) -> str:
    return one(db, "SELECT name FROM logs WHERE number = ?", log)[0]


def version(db: Database, log: int) -> int:
    """The number of a log's latest change, which goes up with every edit."""
    return one(db, "SELECT change FROM logs WHERE number = ?", log)[0]


def holders(db: Database, log: int) -> list[str]:
    return column(db, "SELECT account FROM log_holders WHERE log = ?", log)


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
    """Writes values as the server's own edits, which replace whatever stands."""
    made = read_log(db, log, changes).write(changes, "server", lambda: secrets.token_hex(8))
    return add_edits(db, log, made)


def add_edits(db: Database, log: int, edits: Iterable[Edit]) -> list[Edit]:
    """Stores edits unchecked, and returns those that were new."""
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
    """Stores one edit, and returns whether it was new. `tell_of` must follow."""
    text = json.dumps(edit, separators=(",", ":"))
    sql = "INSERT OR IGNORE INTO log_edits (log, id, key, edit) VALUES (?, ?, ?, ?)"
    if not db.execute(sql, [log, edit["id"], _storable(edit["key"]), text]).rowcount:
        return False
    db.execute(
        """UPDATE logs SET clock = max(clock, ?), edits = edits + 1, bytes = bytes + ?
        WHERE number = ?""",
        [edit["clock"], len(text), log],
    )
    return True


def tell_of(db: Database, log: int, added: list[Edit]) -> None:
    """Tells a log's holders and its policy of new edits."""
    if added:
        touch(db, log)
        shrink(db, log, [edit["key"] for edit in added])
        policy_of(db, log).added(db, log, added)


def shrink(db: Database, log: int, keys: Iterable[str]) -> None:
    """Swaps some keys' spent edits for receipts, which tell devices to drop them too."""
    name = name_of(db, log)
    sql = "SELECT edit FROM log_edits WHERE log = ? AND key BETWEEN ? AND ?"
    for bundle in bundles_of(name, map(_storable, keys)):
        texts = [text for each in keys_in(name, bundle) for text in column(db, sql, log, *each)]
        edits: list[Edit] = json.loads("[" + ",".join(texts) + "]")
        receipts = [each for each in new_receipts(name, edits) if insert_edit(db, log, each)]
        for edit in needless(edits + receipts):
            _drop_edit(db, log, edit["id"])


def _drop_edit(db: Database, log: int, edit_id: str) -> None:
    sql = "DELETE FROM log_edits WHERE log = ? AND id = ? RETURNING length(edit)"
    (size,) = one(db, sql, log, edit_id)
    sql = "UPDATE logs SET edits = edits - 1, bytes = bytes - ? WHERE number = ?"
    db.execute(sql, [size, log])


def _storable(key: str) -> str:
    return key.encode(errors="replace").decode()


def review_log(db: Database, log: int, _: None) -> bool:
    """The move that has a log's policy look at it afresh, as after a migration."""
    if one(db, "SELECT 1 FROM logs WHERE number = ?", log):
        policy_of(db, log).added(db, log, [])
    return False


def held_log(db: Database, name: str, account: str | None) -> int | None:
    """The number of the log that an account holds under a name."""
    row = one(db, "SELECT log FROM log_holders WHERE account = ? AND name = ?", account, name)
    return row and row[0]


def logs_reached(db: Database, name: str, keys: list[str]) -> list[int | None]:
    """The log that each key leads to, or led to before it was ended."""
    found = key_grants(db, policy_for(db, name), name, keys)
    return [grant.log if grant else None for grant in found]


def find_log(db: Database, name: str, key: str | None = None) -> int | None:
    """The log that a key leads to. A global log needs none."""
    return next(iter(logs_reached(db, name, [key] if key else [])), None)


def let_in(db: Database, log: int, account: str, given_by: str = "") -> None:
    """Makes an account a holder on the server's own word, so that its devices get the log."""
    name = name_of(db, log)
    if not tokens_on(db, account, name)["live"]:
        change_holds(db, account, name, fresh_hold())
    hold(db, _bring_into(db, log, held_log(db, name, account), [account]), account, [], given_by)


def join_up(db: Database, name: str, keys: list[str], account: str | None, device: str) -> int:
    """Unites the logs that some usable keys and an account lead to, and returns the one left.

    If they lead to none, it is made.
    """
    held = held_log(db, name, account)
    found = list(dict.fromkeys(filter(None, logs_reached(db, name, keys))))
    if not found and held is None:
        sql = "INSERT INTO logs (name, change) VALUES (?, ?)"
        found = [db.execute(sql, [name, new_change(db)]).lastrowid or 0]
    if held is not None and (held in found or not found or is_guarded(db, held)):
        found, held = [held, *[each for each in found if each != held]], None
    log = found[0]
    for other in found[1:]:
        log = _unite(db, log, other)
    log = _bring_into(db, log, held, [account or ""])
    give_keys(db, policy_for(db, name), name, keys, log, device)
    return log


def _bring_into(db: Database, log: int, copy: int | None, accounts: list[str]) -> int:
    """Unites some accounts' copy with a log. A guarded log takes in no other holder or key."""
    if copy is None or copy == log:
        return log
    if is_guarded(db, log):
        if any(holder not in accounts for holder in holders(db, copy)):
            return log  # the devices send their edits again
        grants.end(db, "log_key", log=copy)
    return _unite(db, log, copy)


def hold(db: Database, log: int, account: str, keys: list[str], given_by: str = "") -> None:
    """Notes that an account holds a log, with these keys, let in by the device `given_by`."""
    name = name_of(db, log)
    before = held_log(db, name, account), keys_held(db, account, name)
    ended = ended_keys(db, policy_for(db, name), name, before[1] + keys)
    keys = sorted(dict.fromkeys(before[1] + keys), key=lambda key: key in ended)[:MOST_KEYS]
    if (log, keys) != before:
        db.execute(
            """INSERT INTO log_holders VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT DO UPDATE
            SET given_by = iif(log IS ?3, given_by, ?6), log = ?3, keys = ?4, change = ?5""",
            [account, name, log, json.dumps(keys), new_change(db, account), given_by],
        )
    if log != before[0]:
        policy_of(db, log).added(db, log, [])


def release(db: Database, log: int, account: str) -> None:
    """Ends an account's holds on a log, so that its devices delete their copies."""
    name = name_of(db, log)
    change_holds(db, account, name, end_all(tokens_on(db, account, name)))


def set_apart(db: Database, log: int, account: str) -> None:
    """Takes a log from an account whose devices keep their copies, as a log of their own."""
    sql = """UPDATE log_holders SET log = NULL, keys = '[]', given_by = '', change = ?
        WHERE account = ? AND log = ?"""
    db.execute(sql, [new_change(db, account), account, log])


def note_let_go(db: Database, account: str, name: str) -> None:
    """Leaves a row that tells the account's devices of a deletion, even of a log that is lost."""
    sql = "INSERT OR IGNORE INTO log_holders (account, name, keys, change) VALUES (?, ?, '[]', ?)"
    db.execute(sql, [account, name, new_change(db, account)])


def _unite(db: Database, log: int, other: int) -> int:
    """Moves the smaller of two logs into the larger, whose number it returns."""
    sql = "SELECT number FROM logs WHERE number IN (?, ?) ORDER BY edits, number DESC"
    (old,), (new,) = db.execute(sql, [log, other]).fetchall()
    db.execute("UPDATE grants SET log = ? WHERE log = ?", [new, old])
    db.execute("UPDATE log_holders SET log = ? WHERE log = ?", [new, old])
    touch(db, new)
    policy = policy_of(db, new)
    policy.united(db, old, new)
    start_move(db, "edits", old, new)
    policy.added(db, new, [])
    return new


def edits_after(
    db: Database, log: int, seq: int, most: int, bytes_left: int
) -> tuple[list[Edit], int, bool]:
    """A page of at least one edit, the `seq` of its last, and whether more follow."""
    sql = "SELECT seq, edit FROM log_edits WHERE log = ? AND seq > ? ORDER BY seq"
    rows = db.execute(sql, [log, seq])
    texts: list[str] = []
    while len(texts) < most and bytes_left > 0 and (row := rows.fetchone()):
        seq, bytes_left = row[0], bytes_left - len(row[1])
        texts.append(row[1])
    more = rows.fetchone() is not None
    rows.close()
    return json.loads("[" + ",".join(texts) + "]"), seq, more


def move_edits(db: Database, old: int, new: int | None) -> bool:
    """Moves some edits to another log, or deletes them, and returns whether any are left."""
    edits, last, more = edits_after(db, old, 0, _MOVED_AT_ONCE, _MOVED_BYTES)
    db.execute("DELETE FROM log_edits WHERE log = ? AND seq <= ?", [old, last])
    if new is not None:
        add_edits(db, new, edits)
    if not more:
        db.execute("DELETE FROM logs WHERE number = ?", [old])
    return more


def adopt_log(db: Database, old: str, new: str, name: str, holds: TokenSet) -> None:
    """Passes one account's hold on a log to another. `holds` are those of both."""
    grants.pass_on(db, "match_link", old, new, name)
    change_holds(db, new, name, holds)
    sql = "SELECT log, keys, given_by FROM log_holders WHERE account = ? AND name = ?"
    log, keys, given_by = one(db, sql, old, name) or (None, "[]", "")
    db.execute("DELETE FROM log_holders WHERE account = ? AND name = ?", [old, name])
    if log is not None and tokens_on(db, new, name)["live"]:
        theirs = held_log(db, name, new)
        if theirs is not None and is_guarded(db, theirs):
            log, theirs = theirs, log
        hold(db, _bring_into(db, log, theirs, [new]), new, json.loads(keys), given_by)
        touch_holder(db, new, name)
        return
    note_let_go(db, new, name)
    if log is not None:
        drop_if_abandoned(db, log)


def change_holds(db: Database, account: str, name: str, holds: TokenSet) -> None:
    """Adds to an account's holds on a log. With no live one left, it no longer has the log."""
    after, log = add_tokens(db, account, name, holds), held_log(db, name, account)
    if after is None:
        return
    touch_holder(db, account, name)
    if not after["live"] and log is not None:
        sql = "UPDATE log_holders SET log = NULL, keys = '[]' WHERE account = ? AND name = ?"
        db.execute(sql, [account, name])
        grants.end(db, "match_link", account=account, subject=name)
        drop_if_abandoned(db, log)


def touch_holder(db: Database, account: str, name: str) -> None:
    """Has one account's devices ask about a log again."""
    sql = "UPDATE log_holders SET change = ? WHERE account = ? AND name = ?"
    db.execute(sql, [new_change(db, account), account, name])


def drop_if_abandoned(db: Database, log: int) -> None:
    """Deletes a log that nobody holds, unless its policy keeps it."""
    is_held = one(db, "SELECT 1 FROM log_holders WHERE log = ? LIMIT 1", log)
    if not is_held and policy_of(db, log).abandoned(db, log):
        db.execute("DELETE FROM grants WHERE log = ?", [log])
        start_move(db, "edits", log, None)
