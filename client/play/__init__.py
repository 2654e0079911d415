"""Matches on this device."""

SCREENS = {"play": "screen:Play", "setup": "setup:Setup"}
