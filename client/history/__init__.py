"""Stored matches, and the files that hold them."""

SCREENS = {"history": "screen:History", "match": "match:MatchDetails"}
