"""Changes to the schema of clubs, oldest first."""

from sqlite_utils import Migrations

migrations = Migrations("clubs")
