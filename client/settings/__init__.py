"""The player's choices."""

SCREENS = {"settings": "screen:SettingsScreen"}
