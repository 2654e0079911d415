"""Totals and charts."""

SCREENS = {"statistics": "screen:Statistics"}
