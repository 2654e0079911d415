"""The daily deal, and challenges."""

SCREENS = {"daily": "addresses:screen_at"}
