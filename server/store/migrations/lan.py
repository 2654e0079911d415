"""Changes to the schema of the server's name on its local network, oldest first."""

from sqlite_utils import Database, Migrations

migrations = Migrations("lan")


@migrations()
def lasting_name(db: Database) -> None:
    db.execute(
        """CREATE TABLE lan (
            id INTEGER PRIMARY KEY CHECK (id = 1), name TEXT NOT NULL, root TEXT NOT NULL,
            issuer TEXT NOT NULL, issuer_key TEXT NOT NULL,
            was_reached INTEGER NOT NULL DEFAULT 0, choice TEXT NOT NULL DEFAULT ''
        )"""
    )
