"""Changes to the schema of history, oldest first."""

from sqlite_utils import Migrations

migrations = Migrations("history")
