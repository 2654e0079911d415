"""The order in which a new device is sent its matches."""

from sqlite_utils import Database, Migrations

migrations = Migrations("newest_first")


@migrations()
def index_history_by_start(db: Database) -> None:
    db.execute(
        """CREATE INDEX idx_history_started
        ON history (account, coalesce(substr(started, 1, 24), ''), change)"""
    )
