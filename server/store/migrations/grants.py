"""Changes to the schema of grants and devices, oldest first."""

from sqlite_utils import Database, Migrations

migrations = Migrations("grants")


@migrations()
def one_table_of_grants(db: Database) -> None:
    """Link codes, recovery phrases, shared links and the keys of logs had a table each."""
    for sql in (
        """CREATE TABLE grants (
            id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, token TEXT NOT NULL,
            account TEXT NOT NULL DEFAULT '', log INTEGER NOT NULL DEFAULT 0,
            subject TEXT NOT NULL DEFAULT '', giver TEXT NOT NULL DEFAULT '',
            used_by TEXT NOT NULL DEFAULT '', until REAL, ended INTEGER NOT NULL DEFAULT 0,
            UNIQUE (kind, token, account, subject)
        )""",
        "CREATE INDEX idx_grants_account ON grants (account, subject, kind)",
        "CREATE INDEX idx_grants_log ON grants (log, kind)",
        "CREATE INDEX idx_grants_until ON grants (until) WHERE until IS NOT NULL",
        """INSERT INTO grants (kind, token, account, giver, used_by, until)
        SELECT 'link_code', id, account, coalesce(made_by, ''), coalesce(used_by, ''), expires
        FROM link_codes""",
        """INSERT INTO grants (kind, token, account, ended)
        SELECT 'phrase', token, account, ended FROM marks
        WHERE subject = '/phrase' ORDER BY rowid""",
        """INSERT INTO grants (kind, token, account, subject, ended)
        SELECT 'match_link', token, account, substr(subject, 7), ended FROM marks
        WHERE subject GLOB '/link/*' ORDER BY rowid""",
        """INSERT INTO grants (kind, token, log, ended)
        SELECT iif(is_open, 'open_key', 'log_key'), digest, log, retired AND NOT is_open FROM (
            SELECT digest, log, retired, name GLOB 'club:*' OR (name GLOB 'pad:*' AND EXISTS (
                SELECT 1 FROM log_edits WHERE log = number AND key = 'game'
                    AND json_extract(edit, '$.value.event') IS NOT NULL)) AS is_open
            FROM log_keys JOIN logs ON number = log)""",
        "DELETE FROM marks WHERE subject = '/phrase' OR subject GLOB '/link/*'",
        "DROP INDEX idx_marks_token",
        "DROP TABLE link_codes",
        "DROP TABLE log_keys",
        "UPDATE moves SET old = (SELECT max(id) FROM grants) WHERE kind = 'keys'",
        "ALTER TABLE log_holders ADD COLUMN given_by TEXT NOT NULL DEFAULT ''",
    ):
        db.execute(sql)


@migrations()
def names_of_devices(db: Database) -> None:
    for column in (
        "name TEXT NOT NULL DEFAULT ''",
        "last_seen REAL NOT NULL DEFAULT 0",
        "is_replaced INTEGER NOT NULL DEFAULT 0",
    ):
        db.execute(f"ALTER TABLE devices ADD COLUMN {column}")


@migrations()
def heirs_of_devices(db: Database) -> None:
    db.execute("ALTER TABLE devices ADD COLUMN heir TEXT")
    db.execute("CREATE INDEX idx_devices_heir ON devices (heir) WHERE heir IS NOT NULL")
