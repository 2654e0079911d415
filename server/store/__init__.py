"""The SQLite database. Its tables are described in docs/server.md."""
