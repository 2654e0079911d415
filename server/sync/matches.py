"""Each account's matches, and the feed of changes that its devices follow."""

import json
import re
from collections.abc import Callable
from typing import NamedTuple

from engine.play.actions import begins_hand
from engine.records.record import split_record, write_record
from engine.records.types import Head, Record, Summary
from engine.sync.token_sets import fresh
from engine.sync.types import Entered, MatchCopy, ServerCopy, TokenSet
from engine.sync.unseen import furthest
from server.limits import yield_to_tables
from server.refusal import Refusal
from server.store import grants
from server.store.connection import Database, one
from server.sync.cursors import cursor_at, new_change
from server.sync.token_sets import add_tokens, tokens_on

FIRST_PAGE_MATCHES, PAGE_MATCHES = 25, 200
PAGE_BYTES = 800_000
_MOST_WRITERS = 64
_ACTIONS_A_SLICE = 2000


class Row(NamedTuple):
    """A match in an account's history, or its tombstone."""

    account: str
    id: str
    change: int
    deleted: int
    seat: int | None
    winner: int | None
    position: int
    summary: str
    record: str | None
    """None for an online match in progress, which is read from `actions` up to `position`."""
    entered: str
    """Once it is deleted, this is how much its deleters had seen."""


class Page(NamedTuple):
    matches: list[ServerCopy]
    cursor: str
    more: bool


_ROWS = f"SELECT {', '.join(Row._fields)} FROM history"
_STARTED = "coalesce(substr(started, 1, 24), '')"
PLACE_MARK = "~"
_PLACE = re.compile(r"((?:[0-9a-f]{2})*)\.([0-9]{1,15})")
"""A match's start, in hexadecimal, and its change."""
_BEFORE_ALL = "c3bf.0"


def row_of(db: Database, account: str | None, match_id: str) -> Row | None:
    found = one(db, _ROWS + " WHERE account = ? AND id = ?", account, match_id)
    return found and Row(*found)


def change_of(db: Database, account: str, match_id: str) -> int | None:
    row = one(db, "SELECT change FROM history WHERE account = ? AND id = ?", account, match_id)
    return row and row[0]


def is_online(db: Database, match_id: str) -> bool:
    return one(db, "SELECT 1 FROM matches WHERE id = ?", match_id) is not None


def write_row(
    db: Database, account: str, head: Head, summary: Summary, position: int, record: str | None
) -> int:
    change = new_change(db, account)
    db.execute(
        """INSERT INTO history
            (account, id, change, deleted, rules, started, seat, winner, position, summary, record)
        VALUES (?1, ?2, ?3, 0, ?4, ?5, ?6, ?7, ?8, ?9, ?10)
        ON CONFLICT DO UPDATE SET change = ?3, deleted = 0, rules = ?4, started = ?5, seat = ?6,
            winner = ?7, position = ?8, summary = ?9, record = ?10""",
        [
            *(account, head["id"], change, head["rules"], head.get("started")),
            *(head.get("viewpoint"), summary["winner"], position, json.dumps(summary), record),
        ],
    )
    return change


def entered_of(db: Database, account: str, match_id: str) -> Entered:
    row = one(db, "SELECT entered FROM history WHERE account = ? AND id = ?", account, match_id)
    return json.loads(row[0]) if row else {}


def note_entered(db: Database, account: str, match_id: str, entered: Entered) -> None:
    """Adds to the count of what each device has entered in a match."""
    if entered:
        kept = list(furthest(entered_of(db, account, match_id), entered).items())[:_MOST_WRITERS]
        sql = "UPDATE history SET entered = ? WHERE account = ? AND id = ?"
        db.execute(sql, [json.dumps(dict(kept)), account, match_id])


def put_match(
    db: Database, account: str, head: Head, summary: Summary, position: int, record: Record | None
) -> None:
    """Stores the relay's copy of an online match, unless the player has deleted it."""
    holds = tokens_on(db, account, head["id"])
    if not holds["ended"] and not holds["live"]:
        # Always the same hold, so that a deletion still stands when a restore has lost both.
        change_holds(db, account, head["id"], fresh(f"{head['id'][:10]}-{head['viewpoint']}"))
    if holds["live"] or not holds["ended"]:
        write_row(db, account, head, summary, position, record and json.dumps(record))


def online_record(db: Database, match_id: str, position: int) -> Record:
    head: Head = json.loads(one(db, "SELECT head FROM matches WHERE id = ?", match_id)[0])
    sql = (
        "SELECT action, shuffle FROM actions WHERE match_id = ? AND position < ? ORDER BY position"
    )
    rows = db.execute(sql, [match_id, position]).fetchall()
    head["hands"] = [{"shuffle": json.loads(shuffle)} for _, shuffle in rows if shuffle]
    return write_record(head, [action for action, _ in rows])


def keep_online_records(db: Database, match_id: str) -> None:
    """Gives each of a match's players its record, before its table's actions are deleted."""
    sql = _ROWS + " WHERE id = ? AND record IS NULL AND NOT deleted"
    for row in map(Row._make, db.execute(sql, [match_id]).fetchall()):
        sql = "UPDATE history SET record = ? WHERE account = ? AND id = ?"
        db.execute(sql, [record_text(db, row), row.account, match_id])


def record_text(db: Database, row: Row) -> str:
    if row.record:
        return row.record
    return json.dumps({**online_record(db, row.id, row.position), "viewpoint": row.seat})


def record_in_slices(head: Head, log: list[str], pause: Callable[[], None]) -> Record:
    """`write_record`, a few hands at a time."""
    record, first = write_record(head, []), 0
    while first < len(log):
        end = first + _ACTIONS_A_SLICE
        while end < min(len(log), first + 2 * _ACTIONS_A_SLICE) and not begins_hand(log[end]):
            end += 1
        unknown = head.get("hands", [])[len(record["hands"]) :]
        part = write_record({**head, "hands": unknown}, log[first:end])
        record, first = {**record, **part, "hands": record["hands"] + part["hands"]}, end
        pause()
    return record


def copy_of(db: Database, row: Row, pause: Callable[[], None] = lambda: None) -> MatchCopy:
    record = json.loads(record_text(db, row))
    pause()
    (head, log), summary = split_record(record), json.loads(row.summary)
    # A record has no table talk, so the checkpoint has moved.
    starts = (at for at in reversed(range(len(log))) if begins_hand(log[at]))
    summary["checkpoint"]["position"] = next(starts, 0)
    return {"head": head, "log": log, "summary": summary}


def server_copy(db: Database, row: Row) -> ServerCopy:
    """A match as devices are sent it. It yields to the tables, so never call it in a write."""
    links = links_to(db, row.account, row.id)
    holds = tokens_on(db, row.account, row.id)
    copy: ServerCopy = {"id": row.id, "change": row.change, "holds": holds, "links": links}
    copy["entered"] = json.loads(row.entered)
    if row.deleted:
        return {**copy, "deleted": True}
    play = copy_of(db, row, yield_to_tables)
    yield_to_tables()
    return {
        **copy,
        "head": play["head"],
        "log": "\n".join(play["log"]),
        "position": len(play["log"]),
        "summary": play["summary"],
        "share": next(iter(links["live"]), None),
    }


def page_after(db: Database, account: str | None, change: int, place: str) -> Page:
    """The next matches for a device whose cursor names a change, and perhaps a `place`.

    A device that has nothing is sent what there is as of one change, the latest to start first,
    and its cursor has a place in that order. After those, matches come in the order of changing.
    """
    most = PAGE_MATCHES
    if not change:
        change = one(db, "SELECT max(change) FROM history WHERE account = ?", account)[0] or 0
        place, most = _BEFORE_ALL, FIRST_PAGE_MATCHES
    copies: list[ServerCopy] = []
    size = 0
    while True:
        earlier = _started_before(db, account, change, place) if place else None
        place = place if earlier else ""
        row = earlier[0] if earlier else _changed_after(db, account, change)
        if row is None or len(copies) == most or size >= PAGE_BYTES:
            cursor = cursor_at(db, change) + (place and PLACE_MARK + place)
            return Page(copies, cursor, row is not None)
        copies.append(server_copy(db, row))
        size += len(row.record or copies[-1].get("log", ""))
        change, place = (change, earlier[1]) if earlier else (row.change, "")


def _changed_after(db: Database, account: str | None, change: int) -> Row | None:
    sql = _ROWS + " WHERE account = ? AND change > ? ORDER BY change LIMIT 1"
    found = one(db, sql, account, change)
    return found and Row(*found)


def _started_before(
    db: Database, account: str | None, as_of: int, place: str
) -> tuple[Row, str] | None:
    """The next match after a place, of those that have not changed since `as_of`, and its place."""
    if not (parts := _PLACE.fullmatch(place)):
        raise Refusal("bad_message")
    started, change = bytes.fromhex(parts[1]).decode(errors="replace"), int(parts[2])
    sql = f"""SELECT {_STARTED}, {", ".join(Row._fields)} FROM history
        WHERE account = ?1 AND +change <= ?2 AND {{}} ORDER BY {{}} change DESC LIMIT 1"""
    same_start = sql.format(f"{_STARTED} = ?3 AND change < ?4", "")
    earlier_start = sql.format(f"{_STARTED} < ?3", f"{_STARTED} DESC,")
    found = one(db, same_start, account, as_of, started, change)
    if not (found := found or one(db, earlier_start, account, as_of, started)):
        return None
    row = Row(*found[1:])
    return row, f"{found[0].encode().hex()}.{row.change}"


def touch(db: Database, account: str, match_id: str) -> None:
    """Has the account's devices sent a match again."""
    if change_of(db, account, match_id):
        sql = "UPDATE history SET change = ? WHERE account = ? AND id = ?"
        db.execute(sql, [new_change(db, account), account, match_id])


def leave_tombstone(db: Database, account: str, match_id: str) -> None:
    """Deletes a match. Its id and holds stay, so that a device yet to hear cannot restore it."""
    entered = entered_of(db, account, match_id)
    db.execute("DELETE FROM history WHERE account = ? AND id = ?", [account, match_id])
    sql = "INSERT INTO history (account, id, change, deleted) VALUES (?, ?, ?, 1)"
    db.execute(sql, [account, match_id, new_change(db, account)])
    note_entered(db, account, match_id, entered)
    withdraw_links(db, account, match_id)


def change_holds(db: Database, account: str, match_id: str, holds: TokenSet) -> None:
    """Adds to an account's holds on a match. With no live one left, it is deleted."""
    if (after := add_tokens(db, account, match_id, holds)) is None:
        return
    if after["live"]:
        touch(db, account, match_id)
    else:
        leave_tombstone(db, account, match_id)


def links_to(db: Database, account: str, match_id: str) -> TokenSet:
    return grants.token_set(db, "match_link", account, match_id)


def withdraw_links(db: Database, account: str, match_id: str) -> None:
    grants.end(db, "match_link", account=account, subject=match_id)
