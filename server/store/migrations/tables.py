"""Changes to the schema of tables, oldest first."""

import base64
import json
import secrets

from sqlite_utils import Database, Migrations

from engine.types import Json

migrations = Migrations("tables")


@migrations()
def seats_and_deadlines(db: Database) -> None:
    for statement in (
        "ALTER TABLE tables ADD COLUMN club TEXT",
        "ALTER TABLE tables ADD COLUMN news TEXT NOT NULL DEFAULT '[]'",
        "CREATE INDEX idx_tables_club ON tables (club) WHERE club IS NOT NULL",
        """CREATE TABLE seats (
            table_code TEXT, device TEXT, seat INTEGER, is_listed INTEGER,
            PRIMARY KEY (table_code, device)
        ) WITHOUT ROWID""",
        "CREATE INDEX idx_seats_device ON seats (device)",
        "CREATE TABLE deadlines (table_code TEXT PRIMARY KEY, due REAL) WITHOUT ROWID",
        "CREATE INDEX idx_deadlines_due ON deadlines (due)",
    ):
        db.execute(statement)
    for (code,) in db.execute("SELECT code FROM tables").fetchall():
        [(text,)] = db.execute("SELECT state FROM tables WHERE code = ?", [code]).fetchall()
        state = _in_parts(json.loads(text))
        db.execute("UPDATE tables SET state = ? WHERE code = ?", [json.dumps(state), code])
        for device, member in state["roster"]["members"].items():
            values = [code, device, member["seat"], not member["dismissed"]]
            db.execute("INSERT INTO seats VALUES (?, ?, ?, ?)", values)


def _in_parts(old: Json) -> Json:
    """Format 1 kept a table as one flat object, with its spectators among its members."""
    members = {
        device: {
            **{key: value for key, value in member.items() if key != "waiting"},
            "sockets": {},
            "dismissed": member.get("left", False),
        }
        for device, member in old["members"].items()
        if member["seat"] is not None or member.get("waiting")
    }
    reservation = old["reserved"] and {
        **{key: old.get(key) for key in ("event", "clock", "stopped")},
        "names": old["reserved"],
        "holders": [None] * 4,
    }
    match = old["head"] and {key: old[key] for key in ("head", "summary", "position", "shuffle")}
    kept = ("rules", "options", "tally", "chat", "seed", "moved", "deadline")
    return {
        **{key: old[key] for key in kept},
        "terms": {key: old[key] for key in ("timer", "cover", "bots", "quick")},
        "reservation": reservation,
        "roster": {
            "members": members,
            "host": None if reservation else old["host"],
            "removed": old["removed"],
        },
        "match": match and {**match, "bot_moves": [0] * 4},
    }


@migrations()
def unlinked_devices(db: Database) -> None:
    db.execute("ALTER TABLE tables ADD COLUMN unlinked TEXT NOT NULL DEFAULT '[]'")


@migrations()
def web_push(db: Database) -> None:
    db.execute("CREATE TABLE push_key (id INTEGER PRIMARY KEY, private_key TEXT)")
    db.execute(
        """CREATE TABLE push_subscriptions (
            device TEXT PRIMARY KEY, endpoint TEXT UNIQUE, p256dh TEXT, auth TEXT,
            language TEXT, site TEXT, renewed REAL
        )"""
    )


@migrations()
def receipts(db: Database) -> None:
    """The key is made now, so that every backup has it."""
    db.execute("CREATE TABLE receipt_key (secret TEXT)")
    secret = base64.urlsafe_b64encode(secrets.token_bytes(32)).decode()
    db.execute("INSERT INTO receipt_key VALUES (?)", [secret])
    db.execute("ALTER TABLE matches ADD COLUMN vouched INTEGER NOT NULL DEFAULT 0")
