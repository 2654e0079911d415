"""The one table, whatever feeds it."""
