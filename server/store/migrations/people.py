"""Public ids, who has sat with whom, invitations and standing tables."""

import hashlib
import json
from itertools import permutations

from sqlite_utils import Database, Migrations

from engine.games import GAMES, rules_for

migrations = Migrations("people")


@migrations()
def people_and_invitations(db: Database) -> None:
    for sql in (
        "CREATE TABLE public_ids (id TEXT PRIMARY KEY, device TEXT, epoch INTEGER) WITHOUT ROWID",
        "CREATE INDEX idx_public_ids_device ON public_ids (device)",
        """CREATE VIEW people AS SELECT id, device, coalesce(
            (SELECT account FROM devices WHERE devices.id = device AND stint = epoch),
            (SELECT account FROM marks WHERE token = device || '.' || epoch
                AND +subject = '/removed' ORDER BY rowid),
            (SELECT account FROM marks WHERE token = device || '.r'
                AND +subject = '/removed' ORDER BY rowid)
        ) AS account FROM public_ids""",
        """CREATE TABLE sittings (
            person TEXT, match_id TEXT, other TEXT, started TEXT, seat INTEGER, side INTEGER,
            other_seat INTEGER, other_side INTEGER, looks TEXT,
            PRIMARY KEY (person, other, match_id)
        ) WITHOUT ROWID""",
        """CREATE TABLE invitations (
            table_code TEXT, person TEXT, sender TEXT, standing TEXT, sent REAL, until REAL,
            PRIMARY KEY (table_code, person)
        ) WITHOUT ROWID""",
        "CREATE INDEX idx_invitations_person ON invitations (person)",
        "CREATE INDEX idx_invitations_sender ON invitations (sender)",
        """CREATE TABLE standing_tables (
            log INTEGER, id TEXT, start REAL, PRIMARY KEY (log, id)
        ) WITHOUT ROWID""",
        "CREATE INDEX idx_standing_tables_start ON standing_tables (start)",
        """CREATE TABLE standing_seats (
            log INTEGER, id TEXT, person TEXT, PRIMARY KEY (log, id, person)
        ) WITHOUT ROWID""",
        "CREATE INDEX idx_standing_seats_person ON standing_seats (person)",
        "ALTER TABLE push_subscriptions ADD COLUMN zone TEXT NOT NULL DEFAULT ''",
    ):
        db.execute(sql)


def _id_of(device: str, epoch: int) -> str:
    return hashlib.sha256(f"person {device} {epoch}".encode()).hexdigest()[:20]


@migrations()
def ids_of_known_devices(db: Database) -> None:
    known = db.execute("SELECT id, stint FROM devices").fetchall()
    for (token,) in db.execute("SELECT token FROM marks WHERE subject = '/removed'").fetchall():
        device, _, epoch = token.partition(".")
        known.append((device, int(epoch) if epoch.isdecimal() and len(epoch) < 10 else 0))
    rows = [(_id_of(device, epoch), device, epoch) for device, epoch in known]
    db.conn.executemany("INSERT OR IGNORE INTO public_ids VALUES (?, ?, ?)", rows)


@migrations()
def sittings_of_earlier_matches(db: Database) -> None:
    """Their heads name nobody, so each seat goes to the first account that held the match from it.

    A later one is a removed device's copy, or an imported file.
    """
    sql = "SELECT account, id, stint, min(added) FROM devices GROUP BY account"
    ids = {account: _id_of(device, epoch) for account, device, epoch, _ in db.execute(sql)}
    sql = """SELECT id FROM history WHERE seat NOT NULL AND NOT deleted
        GROUP BY id HAVING count(DISTINCT seat) > 1"""
    for (match_id,) in db.execute(sql).fetchall():
        sql = """SELECT seat, account, json_remove(coalesce(record,
            (SELECT head FROM matches WHERE id = ?1)), '$.hands'), min(rowid)
            FROM history WHERE id = ?1 AND seat NOT NULL AND NOT deleted GROUP BY seat"""
        seated = [
            (seat, ids[account], head)
            for seat, account, text, _ in db.execute(sql, [match_id]).fetchall()
            if (head := json.loads(text or "{}")).get("venue") == "online"
            and head["rules"] in GAMES
            and account in ids
        ]
        for (seat, person, head), (other_seat, other, theirs) in permutations(seated, 2):
            if len(theirs["players"]) != len(head["players"]):
                continue
            sides = rules_for(head["rules"], head.get("options")).sides
            looks = json.dumps({"name": theirs["players"][other_seat]["name"]})
            db.execute(
                "INSERT OR IGNORE INTO sittings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                [
                    *(person, match_id, other, head.get("started", "")),
                    *(seat, sides[seat], other_seat, sides[other_seat], looks),
                ],
            )
