"""Stored matches, and the devices and files that hold them."""

SCREENS = {"history": "screen:History", "match": "match:MatchDetails", "devices": "devices:Devices"}
