"""The schema of format 1."""

from sqlite_utils import Database, Migrations

migrations = Migrations("knock")


@migrations()
def first_schema(db: Database) -> None:
    db.table("accounts").create({"id": str, "recovery": str}, pk="id")
    db.table("accounts").create_index(["recovery"])
    db.table("devices").create(
        {"id": str, "account": str, "label": str, "added": float, "vouches": str}, pk="id"
    )
    db.table("devices").create_index(["account"])
    db.table("link_codes").create({"id": str, "account": str, "expires": float}, pk="id")

    db.table("tables").create(
        {"code": str, "version": int, "open_for": str, "changed": float, "state": str}, pk="code"
    )
    db.execute("CREATE INDEX idx_tables_open_for ON tables (open_for) WHERE open_for IS NOT NULL")
    db.table("matches").create({"id": str, "table_code": str, "head": str}, pk="id")
    db.table("matches").create_index(["table_code"])
    db.execute(
        """CREATE TABLE actions (
            match_id TEXT, position INTEGER, action TEXT, action_id TEXT, shuffle TEXT,
            PRIMARY KEY (match_id, position)
        ) WITHOUT ROWID"""
    )
    db.table("processes").create({"id": str, "seen": float}, pk="id")

    db.table("changes").create({"id": int, "account": str, "token": str}, pk="id")
    db.table("history").create(
        {
            "account": str,
            "id": str,
            "change": int,
            "deleted": int,
            "rules": str,
            "started": str,
            "seat": int,
            "winner": int,
            "share": str,
            "position": int,
            "summary": str,
            "record": str,
        },
        pk=("account", "id"),
    )
    db.table("history").create_index(["account", "change"])
    db.table("history").create_index(["id"])
    db.execute("CREATE INDEX idx_history_share ON history (share) WHERE share IS NOT NULL")

    db.table("events").create(
        {"code": str, "desk": str, "key": str, "changed": float, "event": str}, pk="code"
    )
    db.table("event_messages").create({"id": int, "event": str, "slot": str, "body": str}, pk="id")
    db.table("event_messages").create_index(["event", "slot"], unique=True)
