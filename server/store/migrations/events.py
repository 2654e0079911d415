"""Changes to the schema of events, oldest first."""

from sqlite_utils import Migrations

migrations = Migrations("events")
