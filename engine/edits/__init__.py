"""Logs of edits and their merge, and the decisions of sync. No I/O."""
