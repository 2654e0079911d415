"""The home screen."""

SCREENS = {"": "screen:Home"}
