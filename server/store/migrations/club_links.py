"""Changes that tie clubs to their invitations, desks and pads, oldest first."""

from sqlite_utils import Database, Migrations

from engine.edits.receipts import bundle_of, needless, new_receipts
from engine.edits.types import Edit
from server.store.migrations.log_edits import add_edits, read_log

migrations = Migrations("club_links")

_CLUB_EDITS = """grants AS own JOIN logs ON number = own.log AND own.kind = 'open_key'
    JOIN clubs ON logs.name GLOB 'club:*' AND clubs.id = substr(logs.name, 6)
    JOIN log_edits AS edits ON edits.log = number"""
_HOLDERS_PHONES = """JOIN devices ON devices.account = held.account
    JOIN club_phones AS phones
        ON phones.club = clubs.id AND phones.author = substr(devices.id, 1, 16)"""


@migrations()
def invitations_are_grants(db: Database) -> None:
    """Records each club's code, and ends those that it had before."""
    for sql in (
        f"""INSERT OR IGNORE INTO grants (kind, token, log, ended)
        SELECT 'invitation', json_extract(edit, '$.value'), number,
            json_extract(edit, '$.value') IS NOT clubs.code FROM {_CLUB_EDITS}
        WHERE key = 'club/code' AND json_extract(edit, '$.value') IS NOT NULL ORDER BY 4""",
        "DROP INDEX clubs_by_code",
        "ALTER TABLE clubs DROP COLUMN code",
    ):
        db.execute(sql)


@migrations()
def link_desks_and_pads(db: Database) -> None:
    """Links a night to the desk that an organiser, past or present, holds, and a counted pad to
    the pad that whoever entered it holds. A move then shares out the desks and recounts."""
    for sql in (
        "ALTER TABLE clubs ADD COLUMN standing TEXT",
        """CREATE TABLE club_links (
            club TEXT NOT NULL, key TEXT NOT NULL, log INTEGER, standing TEXT,
            due INTEGER NOT NULL, is_behind INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (key, club))""",
        "CREATE INDEX club_links_by_club ON club_links (club)",
        "CREATE INDEX club_links_by_log ON club_links (log)",
        "CREATE INDEX club_links_due ON club_links (due) WHERE due",
        f"""INSERT OR IGNORE INTO club_links (club, key, log, due)
        SELECT clubs.id, edits.key, held.log, 2 FROM {_CLUB_EDITS}
        JOIN log_holders AS held ON held.name = 'desk:' || substr(edits.key, 7) {_HOLDERS_PHONES}
        WHERE edits.key GLOB 'night/*' AND held.log IS NOT NULL AND (
            footing = 'organiser' OR EXISTS (
                SELECT 1 FROM json_each(members) AS member JOIN log_edits AS roles
                ON roles.log = number AND roles.key = 'role/' || member.value
                WHERE json_extract(roles.edit, '$.value') = 'organiser'))
        ORDER BY footing != 'organiser', held.log""",
        f"""INSERT OR IGNORE INTO club_links (club, key, log, due)
        SELECT clubs.id, edits.key, held.log, 2 FROM {_CLUB_EDITS}
        JOIN log_holders AS held ON held.name = 'pad:' || substr(edits.key, 5) {_HOLDERS_PHONES}
        WHERE edits.key GLOB 'pad/*' AND held.log IS NOT NULL
            AND json_extract(edit, '$.value.by') IN (SELECT value FROM json_each(members))""",
        f"""INSERT OR IGNORE INTO club_links (club, key, due)
        SELECT clubs.id, key, 0 FROM {_CLUB_EDITS} WHERE key GLOB 'pad/*'""",
        "INSERT INTO moves (kind, old) SELECT 'clubs', '' FROM club_links LIMIT 1",
    ):
        db.execute(sql)


@migrations()
def note_when_nights_were_planned(db: Database) -> None:
    db.execute("ALTER TABLE club_links ADD COLUMN since INTEGER NOT NULL DEFAULT 0")
    db.execute("UPDATE club_links SET since = (SELECT coalesce(max(seq), 0) FROM log_edits)")
    sql = (
        f"SELECT min(seq), clubs.id, key FROM {_CLUB_EDITS} WHERE key GLOB 'night/*' GROUP BY 2, 3"
    )
    firsts = db.execute(sql).fetchall()
    db.conn.executemany("UPDATE club_links SET since = ? WHERE club = ? AND key = ?", firsts)


@migrations()
def shrink_logs(db: Database) -> None:
    """Swaps spent edits for receipts, which have each device drop its own at its next sync."""
    sql = "SELECT number, name FROM logs WHERE name NOT GLOB 'pad:*' AND name NOT GLOB 'desk:*'"
    for log, name in db.execute(sql).fetchall():
        bundles: dict[str, list[Edit]] = {}
        for edit in read_log(db, log).edits():
            if bundle := bundle_of(name, edit["key"]):
                bundles.setdefault(bundle, []).append(edit)
        receipts: list[Edit] = []
        for edits in bundles.values():
            receipts += (new := new_receipts(name, edits))
            gone = [(log, edit["id"]) for edit in needless(edits + new)]
            db.conn.executemany("DELETE FROM log_edits WHERE log = ? AND id = ?", gone)
        if receipts:
            add_edits(db, log, receipts)
