"""The home screen."""

SCREENS = {"": "screen:Home", "install": "carrying:Install", "arrive": "carrying:Arrive"}
