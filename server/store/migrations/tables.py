"""Changes to the schema of tables, oldest first."""

from sqlite_utils import Migrations

migrations = Migrations("tables")
