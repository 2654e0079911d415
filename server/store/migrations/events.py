"""Changes to the schema of events, oldest first."""

from sqlite_utils import Database, Migrations

migrations = Migrations("events")


@migrations()
def events_as_logs(db: Database) -> None:
    """`event` becomes what the log adds up to, and `copy` the last that an older app held.

    A row with no `log` is given one, made from its `copy`, when the server starts.
    """
    for column in ("log INTEGER", "ahead_by INTEGER NOT NULL DEFAULT 0", "day TEXT", "copy TEXT"):
        db.execute("ALTER TABLE events ADD COLUMN " + column)
    db.execute(
        "UPDATE events SET copy = event, ahead_by = coalesce(json_extract(event, '$.ahead_by'), 0)"
    )
    db.table("events").create_index(["log"])
    db.table("events").create_index(["key"])
