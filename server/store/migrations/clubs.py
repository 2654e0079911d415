"""Changes to the schema of clubs, oldest first."""

from sqlite_utils import Database, Migrations

migrations = Migrations("clubs")


@migrations()
def index_clubs(db: Database) -> None:
    db.execute(
        """CREATE TABLE clubs (
            id TEXT PRIMARY KEY, code TEXT, seal_key TEXT NOT NULL, founder TEXT)"""
    )
    db.execute("CREATE INDEX clubs_by_code ON clubs (code)")
    db.execute(
        """CREATE TABLE club_phones (
            club TEXT NOT NULL, author TEXT NOT NULL, person TEXT NOT NULL,
            members TEXT NOT NULL, footing TEXT NOT NULL, PRIMARY KEY (club, author))"""
    )
    db.execute("CREATE INDEX club_phones_by_author ON club_phones (author)")
