"""Each account's matches, and the feed of changes that its devices follow.

A cursor names a change and the random token it was given. A database that has lost that change,
by loss or by a restore, cannot show the token again, which is how a device notices.
"""

import json
import secrets

from sqlite_utils import Database

from engine.records.record import compare_matches, split_record, write_record
from engine.types import Json
from server.refusal import Refusal
from server.store.database import one

PAGE_MATCHES = 25
PAGE_BYTES = 400_000


def _new_change(db: Database, account: str) -> int:
    sql = "INSERT INTO changes (account, token) VALUES (?, ?)"
    return db.execute(sql, [account, secrets.token_hex(6)]).lastrowid or 0


def cursor_at(db: Database, change: int) -> str:
    return f"{change}.{one(db, 'SELECT token FROM changes WHERE id = ?', change)[0]}"


def change_of(db: Database, account: str | None, cursor: str) -> int | None:
    """None if this account's feed never had that cursor."""
    if not cursor:
        return 0
    change, _, token = cursor.partition(".")
    sql = "SELECT id FROM changes WHERE id = ? AND token = ? AND account = ?"
    row = one(db, sql, change, token, account)
    return row and row[0]


def _row(db: Database, account: str | None, match_id: str) -> Json | None:
    rows = list(db.query("SELECT * FROM history WHERE account = ? AND id = ?", [account, match_id]))
    return rows[0] if rows else None


def put_match(
    db: Database, account: str, head: Json, summary: Json, position: int, record: Json | None
) -> int:
    """With no record, it is an online match in progress, read from `actions` up to `position`."""
    change = _new_change(db, account)
    db.execute(
        """INSERT INTO history
            (account, id, change, deleted, rules, started, seat, winner, position, summary, record)
        VALUES (?, ?, ?, 0, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET change = excluded.change, winner = excluded.winner,
            position = excluded.position, summary = excluded.summary, record = excluded.record
        WHERE NOT deleted""",
        [
            *(account, head["id"], change, head["rules"], head.get("started")),
            *(head.get("viewpoint"), summary["winner"], position, json.dumps(summary)),
            record and json.dumps(record),
        ],
    )
    return change


def online_record(db: Database, match_id: str, position: int) -> Json:
    head = json.loads(one(db, "SELECT head FROM matches WHERE id = ?", match_id)[0])
    sql = (
        "SELECT action, shuffle FROM actions WHERE match_id = ? AND position < ? ORDER BY position"
    )
    rows = db.execute(sql, [match_id, position]).fetchall()
    shuffles = [{"shuffle": json.loads(shuffle)} for _, shuffle in rows if shuffle]
    return write_record({**head, "hands": shuffles}, [action for action, _ in rows])


def record_of(db: Database, row: Json) -> Json:
    if row["record"]:
        return json.loads(row["record"])
    return {**online_record(db, row["id"], row["position"]), "viewpoint": row["seat"]}


def _entry(db: Database, row: Json) -> Json:
    entry = {"id": row["id"], "change": row["change"]}
    if row["deleted"]:
        return {**entry, "deleted": True}
    head, log = split_record(record_of(db, row))
    summary = json.loads(row["summary"])
    # The log has lost its table talk, so the checkpoint has moved.
    deals = [index for index, action in enumerate(log) if not action[0].isdigit()]
    summary["checkpoint"]["position"] = deals[-1] if deals else 0
    details = {"head": head, "log": "\n".join(log), "position": len(log), "summary": summary}
    return {**entry, **details, "share": row["share"]}


def offer_match(db: Database, account: str, head: Json, log: list[str], summary: Json) -> Json:
    """Store a refereed match if it is new or further on; otherwise answer with our own copy."""
    row = _row(db, account, head["id"])
    if row is not None:
        relation = "behind"
        if not row["deleted"]:
            relation = compare_matches(head, log, *split_record(record_of(db, row)))
        if relation == "same":
            return {"status": "stored", "change": row["change"]}
        if relation != "ahead":
            return {"status": "differs", "theirs": _entry(db, row)}
    change = put_match(db, account, head, summary, len(log), write_record(head, log))
    return {"status": "stored", "change": change}


def delete_match(db: Database, account: str, match_id: str) -> Json:
    """Only the id is kept, so that no device can bring the match back."""
    row = _row(db, account, match_id)
    change = row["change"] if row and row["deleted"] else _new_change(db, account)
    db.execute(
        "INSERT OR REPLACE INTO history (account, id, change, deleted) VALUES (?, ?, ?, 1)",
        [account, match_id, change],
    )
    return {"status": "stored", "change": change}


def changes_since(db: Database, account: str | None, change: int) -> Json:
    sql = "SELECT * FROM history WHERE account = ? AND change > ? ORDER BY change LIMIT ?"
    rows = list(db.query(sql, [account, change, PAGE_MATCHES + 1]))
    entries: list[Json] = []
    size = 0
    while len(entries) < min(len(rows), PAGE_MATCHES) and size < PAGE_BYTES:
        entries.append(_entry(db, rows[len(entries)]))
        size += len(entries[-1].get("log", ""))
    last = entries[-1]["change"] if entries else change
    cursor = cursor_at(db, last) if last else ""
    return {"matches": entries, "cursor": cursor, "more": len(rows) > len(entries)}


def adopt_history(db: Database, old: str, new: str) -> None:
    """Where both have a match and the copies have forked, both are kept."""
    for row in list(db.query("SELECT * FROM history WHERE account = ?", [old])):
        if row["deleted"]:
            delete_match(db, new, row["id"])
        elif _row(db, new, row["id"]) is None:
            sql = "UPDATE history SET account = ?, change = ? WHERE account = ? AND id = ?"
            db.execute(sql, [new, _new_change(db, new), old, row["id"]])
        else:  # the devices that hold it offer it again, and settle any fork as usual
            head, log = split_record(record_of(db, row))
            offer_match(db, new, head, log, json.loads(row["summary"]))
    db.execute("DELETE FROM history WHERE account = ?", [old])


def set_sharing(db: Database, account: str, match_id: str, shared: bool) -> str | None:
    row = _row(db, account, match_id)
    if row is None or row["deleted"]:
        raise Refusal("not_found")
    if shared and row["winner"] is None:
        raise Refusal("not_now")
    token = (row["share"] or secrets.token_hex(12)) if shared else None
    sql = "UPDATE history SET share = ?, change = ? WHERE account = ? AND id = ?"
    db.execute(sql, [token, _new_change(db, account), account, match_id])
    return token


def shared_match(db: Database, token: str) -> Json:
    rows = list(db.query("SELECT * FROM history WHERE share = ?", [token]))
    if not rows:
        raise Refusal("not_found")
    entry = _entry(db, rows[0])
    entry["head"].pop("table_code", None)  # the link is to the match, not a way in to its table
    return entry
