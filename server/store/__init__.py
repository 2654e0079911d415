"""The SQLite database. Its tables are described in docs/hosts/database.md."""
