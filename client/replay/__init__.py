"""Playing a stored hand back."""

SCREENS = {"replay": "screen:Replay"}
