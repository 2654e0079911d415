"""Clubs: the same people, month after month."""

SCREENS = {"clubs": "addresses:screen_at"}
