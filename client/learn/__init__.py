"""Lessons on the real table."""

SCREENS = {"learn": "lesson:Learn"}
