"""Changes to the schema of history, oldest first."""

from sqlite_utils import Database, Migrations

migrations = Migrations("history")


@migrations()
def marks_and_moves(db: Database) -> None:
    for sql in (
        """CREATE TABLE marks (
            account TEXT, subject TEXT, token TEXT, ended INTEGER,
            UNIQUE (account, subject, token)
        )""",
        "CREATE INDEX idx_marks_token ON marks (token)",
        "INSERT INTO marks SELECT account, id, account, deleted FROM history",
        """INSERT INTO marks SELECT account, '/link/' || id, share, 0 FROM history
        WHERE share IS NOT NULL""",
        "INSERT INTO marks SELECT id, '/phrase', recovery, 0 FROM accounts WHERE recovery NOT NULL",
        "CREATE INDEX idx_changes_account ON changes (account)",
        "CREATE TABLE moves (id INTEGER PRIMARY KEY, kind TEXT, old, new)",
        """CREATE TABLE copies (
            id INTEGER PRIMARY KEY, account TEXT, match_id TEXT, digest TEXT, record TEXT,
            UNIQUE (account, match_id, digest)
        )""",
        "ALTER TABLE link_codes ADD COLUMN made_by TEXT",
        "ALTER TABLE link_codes ADD COLUMN used_by TEXT",
        "ALTER TABLE devices ADD COLUMN stint INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE devices ADD COLUMN home TEXT",
        "ALTER TABLE devices ADD COLUMN is_caught_up INTEGER NOT NULL DEFAULT 1",
        "UPDATE devices SET home = account",
    ):
        db.execute(sql)


@migrations()
def stored_bytes(db: Database) -> None:
    """Each row counts 300 bytes besides its record, so that empty ones are not free."""
    db.execute("ALTER TABLE accounts ADD COLUMN stored INTEGER NOT NULL DEFAULT 0")
    for table in ("history", "copies"):
        db.execute(
            f"""UPDATE accounts SET stored = stored + (
                SELECT total(300 + coalesce(length(record), 0)) FROM {table}
                WHERE account = accounts.id)"""
        )
        count = """UPDATE accounts SET stored = stored
            {sign} (300 + coalesce(length({row}.record), 0)) WHERE id = {row}.account;"""
        gain, loss = count.format(sign="+", row="new"), count.format(sign="-", row="old")
        for name, event, steps in (
            ("added", "INSERT", gain),
            ("removed", "DELETE", loss),
            ("changed", "UPDATE OF record, account", loss + gain),
        ):
            db.execute(f"CREATE TRIGGER {table}_{name} AFTER {event} ON {table} BEGIN {steps} END")


@migrations()
def logs_of_edits(db: Database) -> None:
    for sql in (
        """CREATE TABLE logs (
            number INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT, change INTEGER,
            clock INTEGER DEFAULT 0, edits INTEGER DEFAULT 0, bytes INTEGER DEFAULT 0
        )""",
        "CREATE TABLE log_keys (digest TEXT PRIMARY KEY, log INTEGER)",
        "CREATE INDEX idx_log_keys_log ON log_keys (log)",
        """CREATE TABLE log_edits (
            seq INTEGER PRIMARY KEY AUTOINCREMENT, log INTEGER, id TEXT, key TEXT, edit TEXT,
            UNIQUE (log, id)
        )""",
        "CREATE INDEX idx_log_edits_log ON log_edits (log)",
        "CREATE INDEX idx_log_edits_key ON log_edits (log, key)",
        """CREATE TABLE log_holders (
            account TEXT, name TEXT, log INTEGER, keys TEXT, change INTEGER,
            PRIMARY KEY (account, name)
        )""",
        "CREATE INDEX idx_log_holders_log ON log_holders (log)",
    ):
        db.execute(sql)


@migrations()
def what_was_entered(db: Database) -> None:
    db.execute("ALTER TABLE history ADD COLUMN entered TEXT NOT NULL DEFAULT '{}'")


@migrations()
def retired_keys(db: Database) -> None:
    db.execute("ALTER TABLE log_keys ADD COLUMN retired INTEGER NOT NULL DEFAULT 0")
