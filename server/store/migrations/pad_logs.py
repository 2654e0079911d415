"""Making every pad a log. Until now each was also, or only, a match in `history`."""

import json

from sqlite_utils import Database, Migrations

from engine.edits.types import Edit
from engine.errors import RuleError
from engine.pad.from_record import edits_of, is_pad, merge_record, second_version
from engine.records.progress import begin
from engine.records.record import split_record
from engine.records.referee import Referee
from engine.sync.migrations import FIRST_HOLD, renamed_club_key
from server.store.connection import column, one
from server.store.migrations.log_edits import add_edits, new_change, read_log

migrations = Migrations("pad_logs")


@migrations()
def holds_and_links_follow_the_log(db: Database) -> None:
    """A pad's holds and links were on its bare id. A tombstone does not say if it was a pad's."""
    sql = "SELECT account, substr(name, 5) FROM log_holders WHERE name GLOB 'pad:*'"
    for account, pad_id in db.execute(sql).fetchall():
        _copy_tokens(db, account, pad_id)
    db.execute(
        """INSERT OR IGNORE INTO marks SELECT account, 'pad:' || subject, token, 1 FROM marks
        JOIN history USING (account) WHERE id = subject AND deleted AND ended"""
    )
    sql = "INSERT OR IGNORE INTO marks SELECT account, 'pad:' || id, ?, 1 FROM history"
    db.execute(sql + " WHERE deleted", [FIRST_HOLD])


@migrations()
def pads_become_logs(db: Database) -> None:
    sql = "SELECT account, id FROM history WHERE json_extract(record, '$.venue') = 'pad'"
    for account, pad_id in db.execute(sql).fetchall():
        text = one(db, "SELECT record FROM history WHERE account = ? AND id = ?", account, pad_id)
        head, actions = split_record(json.loads(text[0]))
        known = read_log(db, _log_held(db, account, pad_id))
        if not is_pad(head, actions) and "is_mirror" not in head:
            continue
        try:
            is_derived = "is_mirror" in head and len(known) > 0
            target, edits = (pad_id, []) if is_derived else merge_record(known, head, actions)
        except RuleError:
            continue
        _copy_tokens(db, account, pad_id)
        _add_to_pad(db, account, pad_id, [])
        _add_to_pad(db, account, target, edits)
        db.execute("DELETE FROM history WHERE account = ? AND id = ?", [account, pad_id])
    db.execute(
        """DELETE FROM marks WHERE NOT EXISTS (
            SELECT 1 FROM history WHERE history.account = marks.account AND id = subject)
        AND (account, 'pad:' || subject) IN (SELECT account, name FROM log_holders)"""
    )


@migrations()
def other_copies_become_matches(db: Database) -> None:
    """Each gets the id that restoring it gave, so one that was restored is not doubled."""
    for number in column(db, "SELECT id FROM copies ORDER BY id"):
        account, text = one(db, "SELECT account, record FROM copies WHERE id = ?", number)
        record = json.loads(text)
        head, actions = split_record(record)
        head = second_version(head, actions)
        sql = "SELECT 1 FROM marks WHERE account = ?1 AND subject IN (?2, 'pad:' || ?2)"
        if one(db, sql, account, head["id"]):
            continue
        if is_pad(head, actions):
            _add_to_pad(db, account, head["id"], edits_of(head, actions))
            continue
        try:
            summary = Referee(record).follow().progress.summary
        except RuleError:  # it is kept all the same, for its owner to export
            summary = begin(head).summary
        record |= {"id": head["id"], "forked_from": head["forked_from"]}
        row = {"account": account, "id": head["id"], "change": new_change(db, account)}
        row |= {"deleted": 0, "rules": head["rules"], "started": head.get("started")}
        row |= {"seat": head.get("viewpoint"), "winner": summary["winner"]}
        row |= {"position": len(actions), "summary": json.dumps(summary)}
        db.table("history").insert({**row, "record": json.dumps(record)})
        db.execute("INSERT INTO marks VALUES (?, ?, ?, 0)", [account, head["id"], FIRST_HOLD])
    db.execute("DELETE FROM copies")  # its trigger gives the accounts their bytes back
    db.execute("DROP TABLE copies")


@migrations()
def clubs_name_pads_without_tokens(db: Database) -> None:
    sql = """SELECT seq, key FROM log_edits JOIN logs ON number = log
        WHERE name GLOB 'club:*' AND key GLOB '*pad/*-*'"""
    for seq, key in db.execute(sql).fetchall():
        sql = "UPDATE log_edits SET key = ?1, edit = json_set(edit, '$.key', ?1) WHERE seq = ?2"
        db.execute(sql, [renamed_club_key(key), seq])


def _copy_tokens(db: Database, account: str, pad_id: str) -> None:
    where = "WHERE account = ? AND subject = ?"
    sql = "INSERT OR IGNORE INTO marks SELECT account, 'pad:' || subject, token, ended FROM marks"
    db.execute(f"{sql} {where}", [account, pad_id])
    sql = f"UPDATE grants SET subject = 'pad:' || subject {where} AND kind = 'match_link'"
    db.execute(sql, [account, pad_id])


def _log_held(db: Database, account: str, pad_id: str) -> int | None:
    sql = "SELECT log FROM log_holders WHERE account = ? AND name = 'pad:' || ?"
    return (one(db, sql, account, pad_id) or [None])[0]


def _add_to_pad(db: Database, account: str, pad_id: str, edits: list[Edit]) -> None:
    """Adds edits to an account's log of a pad, which is made and held if need be."""
    name, log = "pad:" + pad_id, _log_held(db, account, pad_id)
    log = log or db.execute("INSERT INTO logs (name) VALUES (?)", [name]).lastrowid or 0
    add_edits(db, log, edits)
    db.execute(
        """INSERT INTO log_holders (account, name, log, keys, change) VALUES (?1, ?2, ?3, '[]', ?4)
        ON CONFLICT DO UPDATE SET log = ?3, change = ?4""",
        [account, name, log, new_change(db, account)],
    )
    if not one(db, "SELECT 1 FROM marks WHERE account = ? AND subject = ?", account, name):
        db.execute("INSERT INTO marks VALUES (?, ?, ?, 0)", [account, name, FIRST_HOLD])
